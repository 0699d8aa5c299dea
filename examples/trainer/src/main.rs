//! Makes up music, and fits the drum network of phosphor-music to it. See `README.md`.

#![allow(clippy::print_stderr, reason = "it tells how it is getting on")]

mod band;
mod bank;
mod dice;
mod effects;
mod fit;
mod groove;
mod kit;
mod model;
mod samples;
mod score;
mod song;
mod synth;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use rayon::prelude::*;

use crate::bank::Bank;
use crate::dice::Dice;
use crate::song::Song;

const VOICES: u64 = 120;
const HELD_OUT_SONGS: u64 = 300;

/// Fits the drum network, and writes the file that phosphor-music embeds.
#[derive(Parser)]
struct Cli {
    /// General MIDI SoundFonts, and folders of samples, to take drums and instruments from
    #[arg(required = true)]
    sounds: Vec<PathBuf>,

    /// Where to write the weights
    #[arg(short, long)]
    output: PathBuf,

    /// Songs of 10 s to fit to. Each takes half a megabyte
    #[arg(long, default_value_t = 24_000)]
    songs: u64,

    /// Steps of Adam
    #[arg(long, default_value_t = 150_000)]
    updates: usize,

    /// The same seed gives the same weights on the same machine
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

fn main() -> Result<()> {
    let (cli, start) = (Cli::parse(), Instant::now());
    let say = |text: String| eprintln!("[{:4} s] {text}", start.elapsed().as_secs());
    let seed = u64::from(cli.seed) << 32;

    let mut bank = Bank::default();
    cli.sounds.iter().try_for_each(|path| bank.add(path))?;
    bank.voices = (0..VOICES)
        .into_par_iter()
        .map(|index| synth::voice(&mut Dice::new(!seed - index), 16.0))
        .collect();
    say(format!("{} drums and {} instruments", bank.drums.len(), bank.instruments.len()));

    // Every tenth recorded drum is heard only in the songs that the model is scored on.
    let songs = |bank: &Bank, numbers: std::ops::Range<u64>| {
        numbers
            .into_par_iter()
            .map(|number| Song::new(seed + number, bank))
            .collect::<Result<Vec<_>>>()
    };
    let mut index = 0..;
    let (held_out, fitted) = std::mem::take(&mut bank.drums)
        .into_iter()
        .partition(|_| index.next().is_some_and(|index| index % 10 == 0));
    bank.drums = held_out;
    let unseen = songs(&bank, 0..HELD_OUT_SONGS)?;
    bank.drums = fitted;
    let seen = songs(&bank, HELD_OUT_SONGS..HELD_OUT_SONGS + cli.songs)?;
    say(format!("{} songs", seen.len()));

    let mut mean_loss = 0.0;
    let model = fit::fit(seed, &seen, cli.updates, |update, loss| {
        mean_loss += (loss - mean_loss) / (update + 1).min(300) as f32;
        if (update + 1) % 2_000 == 0 {
            say(format!("update {}: squared error {mean_loss:.4}", update + 1));
        }
    });
    std::fs::write(&cli.output, model.to_bytes())?;

    say(format!("F on held-out drums, at the thresholds {:?}", score::THRESHOLDS));
    for (drum, measures) in ["kick", "snare", "hi-hat", "cymbal", "onset"]
        .iter()
        .zip(score::f_measures(&model, &unseen))
    {
        say(format!("{drum:7}{measures:.3?}"));
    }
    Ok(())
}
