//! What the machine is playing, as meters in a terminal. With `--sample`, the engine's own music.
//!
//! `cargo run --release -p phosphor-inputs --example meter`

use std::error::Error;
use std::io::Write;
use std::time::{Duration, Instant};

use phosphor_inputs::music::{Analyzer, Band, Config};
use phosphor_inputs::{Loopback, Recording};

const SPECTRUM_ROWS: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let mut music = Analyzer::with_config(48_000, 2, Config { tempo: true, ..Config::default() })?;
    let mut loopback =
        std::env::args().all(|argument| argument != "--sample").then(Loopback::start);
    let (mut sample, mut status, start) =
        (Recording::sample(), String::from("the sample music"), Instant::now());
    let mut out = std::io::stdout().lock();
    write!(out, "\x1b[2J")?;
    loop {
        if let Some(loopback) = &mut loopback {
            loopback.feed(&mut music);
            status = loopback
                .take_event()
                .map_or(status, |event| event.to_string().replace(char::is_control, " "));
        } else {
            sample.play_to(start.elapsed().as_secs_f64(), &mut music);
        }
        write!(
            out,
            "\x1b[H{}\x1b[K\n\n {status}. Ctrl-C leaves.\x1b[K\n",
            picture(&music).join("\x1b[K\n")
        )?;
        out.flush()?;
        std::thread::sleep(Duration::from_millis(16));
    }
}

fn picture(music: &Analyzer) -> Vec<String> {
    let (frame, tempo) = (music.frame(), music.tempo().unwrap_or_default());
    let eighths = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let cell = |pair: &[f32], row: usize| {
        eighths[(((pair[0] + pair[1]) / 2.0 * SPECTRUM_ROWS as f32 - row as f32) * 8.0)
            .clamp(0.0, 8.0) as usize]
    };
    let spectrum = (0..SPECTRUM_ROWS).rev().map(|row| {
        format!(
            " \x1b[36m{}\x1b[0m",
            String::from_iter(frame.spectrum.chunks(2).map(|pair| cell(pair, row)))
        )
    });
    let bar = |name: &str, value: f32, color: u8| {
        format!(" {name:9}\x1b[{color}m{:·<22}\x1b[0m", "█".repeat((value * 22.0).round() as usize))
    };

    let drums = frame.drums;
    let right = [
        bar("Kick", drums.kick, 31),
        bar("Snare", drums.snare, 33),
        bar("Hi-hat", drums.hihat, 35),
        bar("Cymbal", drums.cymbal, 34),
        String::new(),
        bar(&format!("{:.0} BPM", tempo.bpm), tempo.phase, 37),
        bar("Sure", tempo.confidence, 37),
    ];
    let rows = Band::ALL
        .iter()
        .zip(right)
        .map(|(&band, right)| bar(&format!("{band:?}"), frame.bands[band], 32) + " " + &right);
    spectrum
        .chain([format!(" {:<29}{:<28}8.9 kHz", "141 Hz", "1.1 kHz"), String::new()])
        .chain(rows)
        .collect()
}
