//! Drums and strings from folders of sample files. `samples.txt` says which file is what.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex::Regex;

use crate::bank::{Bank, Instrument, trimmed};
use crate::dice::Dice;
use crate::effects::{RATE, Sound, mix, resample, rms};
use crate::groove::Piece;

/// How many ways the microphones of a drum are mixed. Each counts as a drum.
const MIXES: usize = 4;
/// General MIDI's steel guitar and fingered bass.
const GUITAR: i32 = 25;
const BASS: i32 = 33;

/// The files of one drum by stroke, or those of one instrument by note.
type Group = BTreeMap<String, Vec<PathBuf>>;

pub(crate) fn add(bank: &mut Bank, folder: &Path) -> Result<()> {
    for (seed, ((kind, name), group)) in sort(folder)?.into_iter().enumerate() {
        let takes = |files: &[PathBuf]| files.iter().map(|file| read(file)).collect::<Result<_>>();
        let mut sounds: Vec<(&String, Vec<Sound>)> =
            group.iter().map(|(key, files)| Ok((key, takes(files)?))).collect::<Result<_>>()?;
        match kind {
            "Guitar" | "Bass" => {
                // A bass is named an octave above where it sounds.
                let (program, shift) = if kind == "Bass" { (BASS, -12) } else { (GUITAR, 0) };
                let notes = sounds.into_iter().filter_map(|(note, mut takes)| {
                    Some((midi_note(note)? + shift, trimmed(takes.pop()?, 0.02)?))
                });
                bank.instruments.push(Instrument { program, notes: notes.collect() });
            }
            "Mute" => bank.mutes.extend(sounds.pop().and_then(|(_, mut s)| trimmed(s.pop()?, 0.1))),
            _ => {
                let piece = Piece::named(kind).with_context(|| format!("{kind} is not a drum"))?;
                let strokes = sounds.into_iter().map(|(_, microphones)| microphones).collect();
                let drums = mixes(&mut Dice::new(seed as u64), strokes);
                anyhow::ensure!(!drums.is_empty(), "{name} is silent");
                bank.drums.extend(drums.into_iter().map(|layers| (piece, layers)));
            }
        }
    }
    Ok(())
}

/// The files under `folder`, by their kind and the name of their drum or instrument.
fn sort(folder: &Path) -> Result<BTreeMap<(&'static str, String), Group>> {
    let rules = include_str!("samples.txt")
        .lines()
        .filter_map(|line| line.split_once(' ').filter(|_| !line.starts_with('#')))
        .map(|(kind, pattern)| Ok((kind, Regex::new(pattern.trim())?)))
        .collect::<Result<Vec<_>>>()?;
    let mut groups = BTreeMap::<_, Group>::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let text = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        let found =
            rules.iter().find_map(|(kind, rule)| Some((*kind, rule, rule.captures(&text)?)));
        let is_sound = [".wav", ".flac"].iter().any(|end| text.to_lowercase().ends_with(end));
        let Some((kind, rule, parts)) = found.filter(|_| is_sound) else { continue };
        let without = |part| match parts.name(part) {
            Some(part) => [&text[..part.start()], &text[part.end()..]].concat(),
            None => text.clone(),
        };
        let (name, key) = match (parts.name("drum"), parts.name("note")) {
            (Some(drum), _) => (format!("{} of {rule}", drum.as_str()), without("mic")),
            (_, note) => (without("note"), note.map_or("", |note| note.as_str()).to_owned()),
        };
        groups.entry((kind, name)).or_default().entry(key).or_default().push(path);
    }
    Ok(groups)
}

/// A hard and a soft stroke, for each of a few balances of the microphones.
fn mixes(dice: &mut Dice, mut strokes: Vec<Vec<Sound>>) -> Vec<[Sound; 2]> {
    strokes.sort_by_cached_key(|heard| heard.iter().map(|sound| rms(sound)).sum::<f32>().to_bits());
    let balance = |_| {
        let gains: Vec<_> = (0..16).map(|_| dice.gain(-24.0..0.0)).collect();
        let [hard, soft] = [0.7..1.0, 0.3..0.7].map(|force| {
            let heard = &strokes[(dice.between(force) * strokes.len() as f32) as usize];
            let mut sum = vec![0.0; heard.iter().map(Vec::len).max()?];
            heard.iter().zip(&gains).for_each(|(sound, gain)| mix(&mut sum, 0, sound, *gain));
            trimmed(sum, 0.06)
        });
        Some([hard?, soft?])
    };
    (0..if strokes.len() > 1 { MIXES } else { 1 }).filter_map(balance).collect()
}

/// Of a name such as `eb3`.
fn midi_note(name: &str) -> Option<i32> {
    let (letters, octave) = name.split_at(name.len() - 1);
    let step = "c d ef g a b".find(&letters[..1])? as i32 - i32::from(letters.len() > 1);
    Some(12 * (octave.parse::<i32>().ok()? + 1) + step)
}

/// The first seconds of a WAV or FLAC file, in mono.
fn read(path: &Path) -> Result<Sound> {
    const MOST_SAMPLES: usize = 500_000;
    let decode = || -> Result<(u32, usize, Sound)> {
        let scale = |bits: u32| move |sample: i32| sample as f32 / (1_u64 << bits) as f32 * 2.0;
        if path.extension().is_some_and(|extension| extension == "flac") {
            let mut flac = claxon::FlacReader::open(path)?;
            let info = flac.streaminfo();
            let samples = flac.samples().map(|sample| sample.map(scale(info.bits_per_sample)));
            let samples = samples.take(MOST_SAMPLES).collect::<Result<_, _>>()?;
            return Ok((info.sample_rate, info.channels as usize, samples));
        }
        let wav = hound::WavReader::open(path)?;
        let spec = wav.spec();
        let samples: Result<_, _> = match spec.sample_format {
            hound::SampleFormat::Float => wav.into_samples().take(MOST_SAMPLES).collect(),
            hound::SampleFormat::Int => (wav.into_samples().take(MOST_SAMPLES))
                .map(|sample| sample.map(scale(spec.bits_per_sample.into())))
                .collect(),
        };
        Ok((spec.sample_rate, spec.channels.into(), samples?))
    };
    let (rate, channels, samples) =
        decode().with_context(|| format!("cannot read {}", path.display()))?;
    let mono: Sound = samples.chunks(channels).map(|frame| frame.iter().sum()).collect();
    Ok(resample(&mono, rate as f32 / RATE, 2.5))
}

#[cfg(test)]
mod tests {
    #[test]
    fn notes_are_named_as_in_midi() {
        let notes = ["e2", "eb3", "c4", "b3", "bb3"].map(super::midi_note);
        assert_eq!(notes, [40, 51, 60, 59, 58].map(Some));
    }
}
