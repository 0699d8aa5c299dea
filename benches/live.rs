//! Plays a scene live at 60 frames a second, and times the frames on which a picture changes beside
//! the others. Criterion cannot do this, as it runs flat out.
//!
//! `cargo bench -p phosphor-benches --bench live -- SCENE WIDTH HEIGHT SECONDS [ID=VALUE…]`

#![allow(clippy::print_stdout, reason = "it prints its figures")]

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use phosphor_player::{FrameValues, Gpu, Offscreen, Player, Scene, Tick};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// It differs whenever a picture does.
fn pictures(values: &FrameValues) -> Vec<usize> {
    let texts = values.texts.iter().flatten().map(|text| Arc::as_ptr(text).addr());
    let photos = values
        .photos
        .iter()
        .flat_map(|photos| [&photos.a, &photos.b].into_iter().chain(&photos.next));
    let video = values.video.iter().map(|frame| frame.serial() as usize);
    texts.chain(photos.map(|photo| Arc::as_ptr(photo).addr())).chain(video).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [scene, width, height, seconds, settings @ ..] = &arguments[..] else {
        println!("give SCENE WIDTH HEIGHT SECONDS [ID=VALUE…]");
        return Ok(());
    };
    let (launched, mut first) = (Instant::now(), None);
    let gpu = Gpu::headless()?;
    let (mut player, picture) =
        (Player::new(&gpu), Offscreen::new(&gpu, [width.parse()?, height.parse()?])?);
    player.play(Scene::open(scene)?)?;
    for (id, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        player.set(id, value)?;
    }

    let (start, mut shown, mut behind) = (Instant::now(), Vec::new(), 0);
    let mut times: [Vec<[Duration; 2]>; 2] = Default::default();
    for frame in 0..60 * seconds.parse::<u32>()? {
        std::thread::sleep((FRAME * frame).saturating_sub(start.elapsed()));
        let begun = Instant::now();
        player.advance(Tick::now());
        player.draw(picture.target())?;
        let submitted = begun.elapsed();
        gpu.finish()?;
        let time = [submitted, begun.elapsed()];
        let has_changed = std::mem::replace(&mut shown, pictures(player.values())) != shown;
        first = first.or((!player.inputs().is_busy()).then(|| launched.elapsed()));
        // The driver compiles in the first second.
        if frame >= 60 && first.is_some() {
            times[usize::from(has_changed)].push(time);
            behind += u32::from(player.inputs().is_busy());
        }
    }

    println!("{}: whole after {first:.0?}; {behind} frames had an old text", gpu.name());
    for (label, times) in ["Other frames", "Frames with a change"].iter().zip(times) {
        let [submit, done] = [0, 1].map(|figure| {
            let mut sorted: Vec<_> = times.iter().map(|time| time[figure]).collect();
            sorted.sort();
            [sorted.get(sorted.len() / 2), sorted.last()]
                .map(|time| time.copied().unwrap_or_default())
        });
        let late = times.iter().filter(|time| time[1] > FRAME).count();
        println!(
            "{label}: {}, {late} late. Median and worst: submitted {submit:.2?}, done {done:.2?}",
            times.len()
        );
    }
    Ok(())
}
