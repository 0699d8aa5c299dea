//! A made-up song, mixed, heard by the analyzer, and labelled with the times that its drums were placed at.

use phosphor_music::Analyzer;
use phosphor_music::training::{FEATURES, OUTPUTS};

use crate::bank::Bank;
use crate::dice::Dice;
use crate::effects::*;
use crate::groove::{self, Grid};
use crate::{band, kit, synth};

pub(crate) const STEPS_PER_S: usize = 120;
pub(crate) const STEPS: usize = 10 * STEPS_PER_S;

/// For each output, the ages of a hit in seconds between which it should be on. On either side of
/// those is a margin in which it is not judged.
const WINDOWS: [[f32; 4]; OUTPUTS] = [
    [-0.002, 0.004, 0.032, 0.046],
    [-0.002, 0.004, 0.032, 0.046],
    [-0.002, 0.004, 0.028, 0.042],
    [0.0, 0.04, 0.11, 0.14],
    [-0.002, 0.003, 0.028, 0.042],
    [-0.008, 0.004, 0.04, 0.056],
];

const ONSET: usize = 4;
const BEAT: usize = 5;

pub(crate) struct Song {
    pub features: Vec<[i16; FEATURES]>,
    /// Whether each output should be on, where that is judged.
    pub targets: Vec<[Option<bool>; OUTPUTS]>,
    /// For each output, in seconds.
    pub labels: [Vec<f32>; OUTPUTS],
}

impl Song {
    pub(crate) fn new(seed: u64, bank: &Bank) -> anyhow::Result<Self> {
        let dice = &mut Dice::new(seed);
        // Calling the same samples 48 kHz makes them a little higher and quicker.
        let (rate, stride) = *dice.pick(
            &[[(44_100, 1), (48_000, 1)].repeat(14), vec![(22_050, 2), (16_000, 3)]].concat(),
        );
        let slowing = RATE / (rate * stride) as f32;
        let Performance { track: mut sound, mut labels, has_voice } =
            perform(dice, bank, STEPS / STEPS_PER_S * rate * stride);
        labels.iter_mut().flatten().for_each(|time_s| *time_s *= slowing);
        if stride > 1 {
            (0..3).for_each(|_| filter(&mut sound, 0.42 * RATE / stride as f32, 0.8, LOW_PASS));
            sound = sound.into_iter().step_by(stride).collect();
        }

        let mut analyzer = Analyzer::new(rate as u32, 1)?;
        let hear = |step| {
            analyzer.push(&sound[step * rate / STEPS_PER_S..(step + 1) * rate / STEPS_PER_S]);
            *analyzer.features()
        };
        let features = (0..STEPS).map(hear).collect();
        let target = |step: usize, output: usize| {
            // Nothing says when a syllable starts.
            if output == ONSET && has_voice {
                return None;
            }
            let (now_s, [early, from, to, late]) =
                ((step + 1) as f32 / STEPS_PER_S as f32, WINDOWS[output]);
            let has_age = |least, most| {
                labels[output].iter().any(|time_s| (least..most).contains(&(now_s - time_s)))
            };
            if has_age(from, to) { Some(true) } else { (!has_age(early, late)).then_some(false) }
        };
        let targets =
            (0..STEPS).map(|step| std::array::from_fn(|output| target(step, output))).collect();
        Ok(Self { features, targets, labels })
    }
}

pub(crate) struct Performance {
    pub track: Sound,
    pub labels: [Vec<f32>; OUTPUTS],
    pub has_voice: bool,
}

impl Performance {
    pub(crate) fn note(&mut self, time_s: f32) {
        self.labels[ONSET].push(time_s);
    }
}

fn perform(dice: &mut Dice, bank: &Bank, length: usize) -> Performance {
    let mut song =
        Performance { track: vec![0.0; length], labels: Default::default(), has_voice: false };
    match dice.between(0.0..1.0) {
        ..0.05 => {
            let start_s = dice.between(0.0..1.0);
            mix(&mut song.track, samples(start_s), &band::drone(dice, length), 1.0);
            song.note(start_s);
        }
        ..0.07 => (song.track, song.has_voice) = (band::speak(dice, bank, length), true),
        roll => {
            let grid = Grid::new(dice, length as f32 / RATE);
            song.labels[BEAT] = grid.times.iter().step_by(4).copied().collect();
            let (mut hits, kick) = groove::play(dice, &grid);
            // Drums that never come, or come in late, or play alone.
            let start_s = if roll < 0.19 {
                f32::MAX
            } else if dice.chance(0.1) {
                dice.between(0.0..6.0)
            } else {
                0.0
            };
            // Or a stroke now and then, with little or nothing before it to go by.
            let kept = if roll > 0.84 && dice.chance(0.4) { dice.log(0.06..0.3) } else { 1.0 };
            hits.retain(|hit| hit.time_s >= start_s && dice.chance(kept));
            for hit in &hits {
                song.note(hit.time_s);
                hit.piece.class().into_iter().for_each(|class| song.labels[class].push(hit.time_s));
            }
            if roll < 0.87 {
                band::render(dice, bank, &grid, kick, &mut song);
            }
            if let Some(first) = hits.first().filter(|first| samples(first.time_s) < length) {
                let drums = kit::render(dice, bank, &hits, grid.is_live(), length);
                let gain = rms(&song.track).max(0.1) / rms(&drums[samples(first.time_s)..])
                    * dice.gain(-10.0..6.0);
                mix(&mut song.track, 0, &drums, gain);
            }
        }
    }
    master(dice, &mut song.track);
    // What starts within 30 ms is heard as one.
    song.labels[ONSET].sort_by(f32::total_cmp);
    song.labels[ONSET].dedup_by(|later, earlier| *later - *earlier < 0.03);
    song
}

fn master(dice: &mut Dice, track: &mut Sound) {
    equalise(dice, track, 1, 5.0);
    if dice.chance(0.35) {
        compress(dice, track);
    }
    if dice.chance(0.2) {
        saturate(track, dice.log(0.7..2.5));
    }
    // Lossy codecs and small speakers.
    if dice.chance(0.15) {
        filter(track, dice.log(6_000.0..17_000.0), 0.8, LOW_PASS);
    }
    if dice.chance(0.2) {
        filter(track, dice.log(25.0..80.0), 0.7, HIGH_PASS);
    }
    let gain = dice.gain(-24.0..0.0) / peak(track).max(1e-3);
    amplify(track, gain);
    if dice.chance(0.4) {
        let (hiss, gain) = (synth::noise(dice, 11.0), rms(track) * dice.gain(-65.0..-35.0));
        mix(track, 0, &hiss, gain);
    }
}
