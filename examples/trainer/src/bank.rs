//! Single hits and notes, from General MIDI SoundFonts and from sample files.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};

use crate::effects::{RATE, Sound, level_attack, peak, samples};
use crate::groove::Piece;

/// The notes at which each instrument is rendered. Others are played from the nearest.
const NOTES: [i32; 6] = [31, 41, 51, 61, 71, 81];

pub(crate) struct Instrument {
    pub program: i32,
    /// With its MIDI note.
    pub notes: Vec<(i32, Sound)>,
}

#[derive(Default)]
pub(crate) struct Bank {
    /// Each drum, played hard and played softly.
    pub drums: Vec<(Piece, [Sound; 2])>,
    pub instruments: Vec<Instrument>,
    /// Guitar strings, struck while they are held still.
    pub mutes: Vec<Sound>,
    /// Made-up speech and singing.
    pub voices: Vec<Sound>,
}

impl Bank {
    /// Takes a SoundFont, or a folder of samples.
    pub(crate) fn add(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() { crate::samples::add(self, path) } else { self.add_soundfont(path) }
    }

    fn add_soundfont(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let font = Arc::new(SoundFont::new(&mut BufReader::new(file))?);
        let mut settings = SynthesizerSettings::new(RATE as i32);
        (settings.enable_reverb_and_chorus, settings.block_size) = (false, 16);
        let mut synth = Synthesizer::new(&font, &settings)?;
        let mut heard = HashSet::new();

        for preset in font.get_presets() {
            let (is_kit, program) = (preset.get_bank_number() == 128, preset.get_patch_number());
            let mut play = |key, velocity, seconds| {
                let channel = if is_kit { 9 } else { 0 };
                synth.reset();
                synth.process_midi_message(channel, 0xc0, program, 0);
                synth.note_on(channel, key, velocity);
                let (mut left, mut right) =
                    (vec![0.0; samples(seconds)], vec![0.0; samples(seconds)]);
                synth.render(&mut left, &mut right);
                trimmed(
                    left.iter().zip(right).map(|(left, right)| left + right).collect(),
                    if is_kit { 0.06 } else { 0.002 },
                )
            };
            // From 48 on, kits are orchestral, marching or effects, and their keys mean other things.
            if is_kit && program < 48 {
                for (key, piece) in (35..=66).filter_map(|key| Some((key, piece(key, program)?))) {
                    let Some((hard, soft)) = play(key, 120, 2.5).zip(play(key, 64, 2.5)) else {
                        continue;
                    };
                    // Kits share many of their drums.
                    if heard.insert(
                        hard.iter()
                            .skip(100)
                            .step_by(37)
                            .take(12)
                            .map(|sample| (sample * 8.0) as i8)
                            .collect::<Vec<_>>(),
                    ) {
                        self.drums.push((piece, [hard, soft]));
                    }
                }
            } else if preset.get_bank_number() == 0
                && (program < 112 || program == 120 || program == 121)
                && program != 47
                && program != 55
            {
                let notes: Vec<_> =
                    NOTES.iter().filter_map(|&note| Some((note, play(note, 105, 2.4)?))).collect();
                self.instruments
                    .extend((!notes.is_empty()).then_some(Instrument { program, notes }));
            }
        }
        Ok(())
    }
}

fn piece(key: i32, program: i32) -> Option<Piece> {
    const BRUSHES: i32 = 40;
    Some(match key {
        35 | 36 => Piece::Kick,
        37 => Piece::Stick,
        // A brush's swirl has no moment of attack.
        40 if program >= BRUSHES => return None,
        38 | 40 => Piece::Snare,
        39 => Piece::Clap,
        42 | 44 => Piece::ClosedHat,
        46 => Piece::OpenHat,
        41 | 43 | 45 | 47 | 48 | 50 => Piece::Tom,
        51 | 53 | 59 => Piece::Ride,
        49 | 52 | 55 | 57 => Piece::Crash,
        56 | 60..=64 => Piece::Hand,
        _ => return None,
    })
}

/// From where it first passes `share` of its peak to where it has died away; nothing if it is silent.
pub(crate) fn trimmed(sound: Sound, share: f32) -> Option<Sound> {
    let loudest = Some(peak(&sound)).filter(|loudest| *loudest > 1e-4)?;
    let start = sound.iter().position(|sample| sample.abs() > share * loudest)?.saturating_sub(8);
    let end = sound.iter().rposition(|sample| sample.abs() > 3e-4 * loudest)?;
    let mut sound = sound.get(start..end).filter(|sound| sound.len() > 500)?.to_vec();
    level_attack(&mut sound);
    Some(sound)
}
