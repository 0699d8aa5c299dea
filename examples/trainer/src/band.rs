//! Everything in a song that is not a drum, and must not be taken for one.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::bank::{Bank, Instrument};
use crate::dice::Dice;
use crate::effects::*;
use crate::groove::{Grid, draw};
use crate::song::Performance;
use crate::synth::{self, Patch};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Bass,
    Guitar,
    Keys,
    Pad,
    Lead,
}

const CHORD_RHYTHMS: [&[u8; 16]; 9] = [
    b"9090909090909090",
    b"9000909300909092",
    b"0090009000900090",
    b"0093009300930093",
    b"9000900090009000",
    b"0000900000009000",
    b"9777977797779777",
    b"9225225242523242",
    b"9000002090000020",
];
const BASS_RHYTHMS: [&[u8; 16]; 7] = [
    b"0093009300930093",
    b"9090909090909090",
    b"9000900090009000",
    b"9000004090000040",
    b"9235225262525242",
    b"0090009000900090",
    b"9000000030000000",
];

enum Source<'a> {
    Recorded(&'a Instrument),
    Computed(Patch),
}

impl<'a> Source<'a> {
    fn new(dice: &mut Dice, bank: &'a Bank, role: Role, is_live: bool) -> Self {
        let (programs, strings, analogue): (Range<i32>, _, _) = match role {
            Role::Bass => (32..40, 0.15, 0.3),
            Role::Guitar => (24..31, 0.25, 0.0),
            Role::Keys => (0..24, 0.0, 0.25),
            Role::Pad => (40..104, 0.0, 0.4),
            Role::Lead => (0..122, 0.15, 0.3),
        };
        let fitting: Vec<_> = bank
            .instruments
            .iter()
            .filter(|instrument| programs.contains(&instrument.program))
            .collect();
        match dice.between(0.0..1.0) {
            _ if !is_live && dice.chance(0.5) => Self::Computed(Patch::analogue(dice)),
            roll if roll < strings => Self::Computed(Patch::string(dice)),
            roll if roll < strings + analogue || fitting.is_empty() => {
                Self::Computed(Patch::analogue(dice))
            }
            _ => Self::Recorded(dice.pick::<&Instrument>(&fitting)),
        }
    }

    fn note(&self, dice: &mut Dice, note: i32, tuning: f32, seconds: f32) -> Sound {
        let ratio = |semitones: i32| ((semitones as f32 + tuning) / 12.0).exp2();
        let mut sound = match self {
            Self::Computed(patch) => patch.note(dice, 440.0 * ratio(note - 69), seconds),
            Self::Recorded(instrument) => {
                let nearest = instrument.notes.iter().min_by_key(|(other, _)| other.abs_diff(note));
                nearest
                    .map(|(other, sound)| resample(sound, ratio(note - other), seconds))
                    .unwrap_or_default()
            }
        };
        let loudest = peak(&sound);
        amplify(&mut sound, 1.0 / loudest);
        sound
    }
}

/// The chords of a song, and what its players agree on.
struct Chart<'a> {
    grid: &'a Grid,
    /// The root of each bar, as a MIDI note under the bass's lowest.
    roots: [i32; 4],
    tuning: f32,
    kick: [bool; 16],
}

impl Chart<'_> {
    fn part(&self, dice: &mut Dice, bank: &Bank, role: Role, song: &mut Performance) -> Sound {
        let (grid, length) = (self.grid, song.track.len());
        let source = Source::new(dice, bank, role, grid.is_live());
        let odds = match role {
            Role::Bass => dice.pick(&BASS_RHYTHMS),
            Role::Guitar | Role::Keys => dice.pick(&CHORD_RHYTHMS),
            Role::Pad => b"9000000020000000",
            Role::Lead => b"6242524262425242",
        };
        let usual = if role == Role::Bass && dice.chance(0.25) {
            self.kick
        } else {
            draw(dice, odds, grid)
        };
        let mut steps = Vec::new();
        for bar in 0..grid.times.len() / 16 {
            let rhythm = if dice.chance(0.08) {
                [false; 16]
            } else if role == Role::Lead || dice.chance(0.2) {
                draw(dice, odds, grid)
            } else {
                usual
            };
            steps.extend((0..16).filter(|&step| rhythm[step]).map(|step| bar * 16 + step));
        }

        let (mut track, mut notes) = (vec![0.0; length], BTreeMap::new());
        let (legato, release) = (
            if role == Role::Pad || dice.chance(0.5) { 1.0 } else { dice.log(0.15..0.9) },
            samples(dice.log(0.006..0.15)),
        );
        let (strum_s, octave) = (
            if role == Role::Guitar { dice.log(0.0008..0.009) } else { 0.0 },
            12 * dice.0.i32(1..=2),
        );
        let is_plucked =
            matches!(role, Role::Guitar | Role::Bass) && grid.is_live() && dice.chance(0.6);
        let has_mutes = !bank.mutes.is_empty() && dice.chance(0.6);
        let (mut scrape, scrape_gain) =
            (synth::click(dice), if is_plucked { dice.gain(-42.0..-18.0) } else { 0.0 });
        filter(&mut scrape, dice.log(1_500.0..7_000.0), 0.7, LOW_PASS);
        for (index, &step) in steps.iter().enumerate() {
            let (time_s, root) = (
                grid.times[step] + 1.4 * grid.looseness_s * dice.bell(),
                self.roots[step / 16 % 4],
            );
            if time_s > 0.0 {
                song.note(time_s);
            }
            let gap_s =
                steps.get(index + 1).map_or(1.0, |&next| grid.times[next] - grid.times[step]);
            let intervals: &[i32] = match role {
                Role::Bass => &[*dice.pick(&[0, 0, 0, 0, 7, 12, 5])],
                Role::Lead => &[octave + 12 + dice.pick(&[0, 3, 5, 7, 10, 12])],
                Role::Guitar => &[0, 7, 12, 16, 19].map(|interval| octave + interval),
                Role::Keys | Role::Pad => &[12, 15, 19].map(|interval| octave + interval),
            };
            // A guitarist's dead strum is the nearest thing to a drum in a band.
            let is_dead = role == Role::Guitar && is_plucked && dice.chance(0.2);
            let held_s = if is_dead { 0.015 } else { gap_s * legato };

            let gain = dice.gain(-4.0..0.0) * if step % 4 == 0 { 1.0 } else { 0.8 };
            for (string, interval) in intervals.iter().enumerate().filter(|_| time_s > 0.0) {
                let seconds = if role == Role::Pad { 2.3 } else { 1.1 };
                let sound = notes
                    .entry(root + interval)
                    .or_insert_with(|| source.note(dice, root + interval, self.tuning, seconds));
                let at = samples(
                    time_s
                        + strum_s
                            * if step % 4 == 0 { string } else { intervals.len() - 1 - string }
                                as f32,
                );
                if is_dead && has_mutes {
                    let mute: &Sound = dice.pick(&bank.mutes);
                    mix(&mut track, at, mute, gain * dice.gain(-12.0..-3.0) / peak(mute));
                } else {
                    mix_held(&mut track, at, sound, gain, samples(held_s), release);
                }

                mix(&mut track, at, &scrape, gain * scrape_gain * dice.gain(-6.0..3.0));
            }
        }

        if dice.chance(if role == Role::Guitar { 0.45 } else { 0.12 }) {
            saturate(&mut track, dice.log(2.0..60.0));
            filter(&mut track, dice.log(2_000.0..6_500.0), dice.between(0.7..1.8), LOW_PASS);
        }
        equalise(dice, &mut track, 1, 8.0);
        track
    }
}

pub(crate) fn render(
    dice: &mut Dice,
    bank: &Bank,
    grid: &Grid,
    kick: [bool; 16],
    song: &mut Performance,
) {
    let key = dice.0.i32(28..37);
    let chart = Chart {
        grid,
        roots: [0; 4].map(|_| key + dice.pick(&[0, 0, 5, 7, 3])),
        tuning: dice.between(-0.5..0.5),
        kick,
    };
    for (role, share) in [
        (Role::Bass, 0.85),
        (Role::Guitar, 0.6),
        (Role::Guitar, 0.25),
        (Role::Keys, 0.35),
        (Role::Pad, 0.3),
        (Role::Lead, 0.4),
    ] {
        if dice.chance(share) {
            let part = chart.part(dice, bank, role, song);
            mix(
                &mut song.track,
                0,
                &part,
                dice.gain(if role == Role::Bass {
                    -5.0..if grid.is_live() { 4.0 } else { 10.0 }
                } else {
                    -9.0..2.0
                }) / rms(&part),
            );
        }
    }
    song.has_voice = dice.chance(0.35);
    if song.has_voice {
        let voice = speak(dice, bank, song.track.len());
        mix(&mut song.track, 0, &voice, dice.gain(-6.0..5.0) / rms(&voice));
    }
    if dice.chance(0.4) {
        reverberate(dice, &mut song.track);
    }
}

pub(crate) fn speak(dice: &mut Dice, bank: &Bank, length: usize) -> Sound {
    let (voice, speed) = (dice.pick(&bank.voices), dice.log(0.8..1.25));
    let mut track =
        resample(&voice[dice.0.usize(..voice.len() / 4)..], speed, length as f32 / RATE);
    track.resize(length, 0.0);
    track
}

/// Noise, a held note or a held chord, with nothing happening in it.
pub(crate) fn drone(dice: &mut Dice, length: usize) -> Sound {
    let seconds = length as f32 / RATE + 0.01;
    let mut track = synth::noise(dice, seconds);
    if dice.chance(0.55) {
        amplify(&mut track, dice.gain(-110.0..-40.0));
        let (root, detune) =
            (dice.log(28.0..300.0), if dice.chance(0.5) { dice.between(0.0..0.012) } else { 0.0 });
        for ratio in &[1.0, 1.5, 1.26, 2.0][..*dice.pick(&[1, 1, 3, 4])] {
            let cutoff = dice.log(0.5..60.0);
            let patch = Patch::Analogue {
                is_square: dice.chance(0.3),
                detune,
                cutoff,
                sweep: 0.0,
                sweep_s: 1.0,
                q: 0.7,
                attack_s: dice.log(0.002..0.3),
                decay_s: 1e3,
            };
            mix(&mut track, 0, &patch.note(dice, root * ratio, seconds), 1.0);
        }
    } else if dice.chance(0.75) {
        filter(&mut track, dice.log(40.0..3_000.0), 0.3, [1.0, 0.5, dice.gain(-40.0..-6.0)]);
        equalise(dice, &mut track, 2, 8.0);
    }
    track.truncate(length);
    track
}
