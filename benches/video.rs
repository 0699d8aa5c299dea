//! The CPU time of playing a video at its own pace, beside ffmpeg decoding the same to nowhere.
//! Nothing is drawn. It needs Linux.
//!
//! `cargo bench -p phosphor-benches --bench video -- FILE SECONDS`

#![allow(clippy::print_stdout, reason = "it prints its figures")]

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use phosphor_player::inputs::video::Playback;

const ROUNDS: usize = 3;

/// That of this process, and of its children that have ended.
fn cpu_s() -> Result<f64, Box<dyn Error>> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let ticks = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(4);
    Ok(ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}

/// Gives how many frames were shown.
fn play(file: &str, seconds: f64) -> usize {
    let (mut video, mut serials) = (Playback::start(file), Vec::new());
    video.wait_for(0.0);
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < seconds {
        serials.extend(video.frame_at(start.elapsed().as_secs_f64()).map(|frame| frame.serial()));
        std::thread::sleep(Duration::from_secs(1) / 60);
    }
    drop(video);
    // Its thread ends ffmpeg, whose time only then counts.
    std::thread::sleep(Duration::from_millis(300));
    serials.dedup();
    serials.len()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [file, seconds] = &arguments[..] else {
        println!("give FILE SECONDS");
        return Ok(());
    };
    for _ in 0..ROUNDS {
        let before = cpu_s()?;
        let options = [
            "-v",
            "error",
            "-nostdin",
            "-an",
            "-stream_loop",
            "-1",
            "-i",
            file,
            "-t",
            seconds,
            "-f",
            "null",
            "-",
        ];
        Command::new("ffmpeg").args(options).status()?;
        let between = cpu_s()?;
        let frames = play(file, seconds.parse()?);
        let (theirs, ours) = (between - before, cpu_s()? - between);
        println!(
            "ffmpeg alone {theirs:.2} s, playing {ours:.2} s: {:.2} times. {frames} frames shown",
            ours / theirs
        );
    }
    Ok(())
}
