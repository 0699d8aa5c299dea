//! Sounds made from nothing, so that no two kits or instruments need be alike.

use std::f32::consts::TAU;

use crate::dice::Dice;
use crate::effects::{
    BAND_PASS, Filter, HIGH_PASS, LOW_PASS, RATE, Sound, damp, filter, level_attack, mix, samples,
};
use crate::groove::Piece;

pub(crate) fn noise(dice: &mut Dice, seconds: f32) -> Sound {
    (0..samples(seconds)).map(|_| dice.noise()).collect()
}

fn burst(dice: &mut Dice, time_s: f32, hz: f32, q: f32, kind: [f32; 3]) -> Sound {
    let mut sound = noise(dice, (8.0 * time_s).clamp(0.06, 2.5));
    filter(&mut sound, hz, q, kind);
    damp(&mut sound, time_s);
    level_attack(&mut sound);
    sound
}

/// A skin, whose pitch starts `bend` times higher and settles.
fn skin(hz: f32, bend: f32, bend_s: f32, time_s: f32) -> Sound {
    let at = |t: f32| {
        (TAU * hz * (t + (bend - 1.0) * bend_s * (1.0 - (-t / bend_s).exp()))).sin()
            * (-t / time_s).exp()
    };
    let mut sound: Sound =
        (0..samples((8.0 * time_s).min(2.0))).map(|index| at(index as f32 / RATE)).collect();
    level_attack(&mut sound);
    sound
}

fn metal(dice: &mut Dice, time_s: f32, hz: f32) -> Sound {
    // Six square waves out of tune, as in drum machines; or noise, rung through narrow resonances.
    let (mut sound, base) =
        (noise(dice, (7.0 * time_s).clamp(0.06, 2.5)), dice.between(200.0..420.0));
    if dice.chance(0.4) {
        let (steps, hiss) = (
            [1.0, 1.48, 1.8, 2.55, 2.63, 3.9]
                .map(|ratio| base * ratio * dice.between(0.95..1.05) / RATE),
            dice.between(0.0..2.0),
        );
        for (index, sample) in sound.iter_mut().enumerate() {
            *sample = *sample * hiss
                + steps
                    .iter()
                    .map(
                        |step| if (step * index as f32 * 2.0) as u32 & 1 == 0 { 1.0 } else { -1.0 },
                    )
                    .sum::<f32>();
        }
        filter(&mut sound, hz, 0.9, HIGH_PASS);
    } else {
        (0..3).for_each(|_| {
            filter(
                &mut sound,
                dice.log(2_500.0..13_000.0),
                dice.log(2.0..40.0),
                [1.0, dice.between(1.0..5.0), 1.0],
            )
        });
    }
    filter(&mut sound, hz, dice.between(0.5..1.3), [dice.gain(-40.0..-16.0), 0.2, 1.0]);
    damp(&mut sound, time_s);
    level_attack(&mut sound);
    sound
}

fn layered(parts: &[(Sound, f32)]) -> Sound {
    let mut sum = vec![0.0; parts.iter().map(|(sound, _)| sound.len()).max().unwrap_or(0)];
    parts.iter().for_each(|(sound, gain)| mix(&mut sum, 0, sound, *gain));
    sum
}

/// The wires under a snare, which other drums set off too.
pub(crate) fn wires(dice: &mut Dice) -> Sound {
    let (time_s, hz) = (dice.log(0.025..0.11), dice.log(1_200.0..6_000.0));
    let kind = [dice.between(0.0..0.7), 1.0, dice.between(0.0..0.8)];
    burst(dice, time_s, hz, 0.6, kind)
}

/// The sound of a stick, a beater or a pick.
pub(crate) fn click(dice: &mut Dice) -> Sound {
    let (time_s, hz) = (dice.log(0.001..0.008), dice.log(800.0..6_000.0));
    burst(dice, time_s, hz, 0.8, [0.3, 1.0, 0.1])
}

pub(crate) fn drum(dice: &mut Dice, piece: Piece) -> Sound {
    let mut log = |range| dice.log(range);
    match piece {
        Piece::Kick => {
            let body = skin(log(40.0..72.0), log(1.3..7.0), log(0.006..0.04), log(0.03..0.3));
            let (time_s, hz) = (log(0.01..0.05), log(100.0..500.0));
            layered(&[
                (body, 1.0),
                (burst(dice, time_s, hz, 0.7, LOW_PASS), dice.gain(-30.0..-4.0)),
                (click(dice), dice.gain(-40.0..-10.0)),
            ])
        }
        Piece::Snare => {
            let (hz, bend) = (log(125.0..360.0), log(1.0..1.8));
            let [head, ring, high] = [1.0, log(1.5..1.9), log(2.1..4.5)]
                .map(|ratio| skin(hz * ratio, bend, 0.012, log(0.02..0.12)));
            layered(&[
                (head, 1.0),
                (ring, dice.gain(-18.0..0.0)),
                (high, dice.gain(-24.0..-4.0)),
                (wires(dice), dice.gain(-12.0..9.0)),
                (click(dice), dice.gain(-20.0..-4.0)),
            ])
        }
        Piece::Stick => {
            let [low, middle, high] = [250.0..600.0, 700.0..1_400.0, 1_500.0..2_800.0]
                .map(|hz| skin(log(hz), 1.0, 0.01, log(0.005..0.025)));
            layered(&[
                (low, dice.gain(-12.0..0.0)),
                (middle, dice.gain(-12.0..0.0)),
                (high, dice.gain(-12.0..0.0)),
                (click(dice), 0.7),
                (wires(dice), dice.gain(-34.0..-12.0)),
            ])
        }
        Piece::Clap => {
            let (hz, q, gap_s, tail_s) =
                (log(800.0..2_400.0), log(0.8..2.5), log(0.006..0.013), log(0.025..0.12));
            let mut sum = vec![0.0; samples(1.0)];
            for (slap, time_s) in [0.004, 0.004, 0.004, tail_s].into_iter().enumerate() {
                mix(
                    &mut sum,
                    samples(gap_s * slap as f32),
                    &burst(dice, time_s, hz, q, [0.0, 1.0, 0.15]),
                    if slap < 3 { 0.55 } else { 1.0 },
                );
            }
            sum
        }
        Piece::Tom | Piece::Hand => {
            let (hz, time_s) = if piece == Piece::Tom {
                (log(85.0..220.0), log(0.09..0.3))
            } else {
                (log(190.0..700.0), log(0.03..0.1))
            };
            let [head, ring] =
                [1.0, 1.6].map(|ratio| skin(hz * ratio, log(1.05..1.4), 0.06, time_s / ratio));
            layered(&[
                (head, 1.0),
                (ring, dice.gain(-20.0..-5.0)),
                (click(dice), dice.gain(-28.0..-12.0)),
            ])
        }
        Piece::ClosedHat | Piece::OpenHat => {
            let (time_s, hz) = (
                log(if piece == Piece::OpenHat { 0.06..0.32 } else { 0.005..0.08 }),
                log(2_200.0..12_000.0),
            );
            layered(&[(metal(dice, time_s, hz), 1.0), (click(dice), dice.gain(-34.0..-8.0))])
        }
        Piece::Ride | Piece::Crash => {
            let (time_s, hz) = (log(0.45..1.1), log(1_800.0..5_000.0));
            metal(dice, time_s, hz)
        }
    }
}

/// An instrument that is played by computing each note.
#[derive(Clone, Copy)]
pub(crate) enum Patch {
    /// A plucked string.
    String { brightness: f32, pick: f32, sustain: f32 },
    /// A sawtooth or a square, through a filter that closes.
    Analogue {
        is_square: bool,
        detune: f32,
        cutoff: f32,
        sweep: f32,
        sweep_s: f32,
        q: f32,
        attack_s: f32,
        decay_s: f32,
    },
}

impl Patch {
    pub(crate) fn string(dice: &mut Dice) -> Self {
        Self::String {
            brightness: dice.log(600.0..12_000.0),
            pick: dice.gain(-36.0..-8.0),
            sustain: dice.between(0.985..0.999),
        }
    }

    pub(crate) fn analogue(dice: &mut Dice) -> Self {
        let (is_square, detune, attack_s) = (
            dice.chance(0.35),
            if dice.chance(0.5) { dice.between(0.001..0.012) } else { 0.0 },
            dice.log(0.0005..0.04),
        );
        let (cutoff, sweep, sweep_s) = (
            dice.log(0.7..40.0),
            if dice.chance(0.5) { dice.log(1.0..12.0) } else { 0.0 },
            dice.log(0.02..0.3),
        );
        Self::Analogue {
            is_square,
            detune,
            cutoff,
            sweep,
            sweep_s,
            q: dice.log(0.6..3.0),
            attack_s,
            decay_s: dice.log(0.08..20.0),
        }
    }

    pub(crate) fn note(self, dice: &mut Dice, hz: f32, seconds: f32) -> Sound {
        let mut sound = vec![0.0; samples(seconds)];
        match self {
            Self::String { brightness, pick, sustain } => {
                let (period, mut pluck) = ((RATE / hz) as usize, noise(dice, 1.0 / hz));
                filter(&mut pluck, brightness, 0.6, LOW_PASS);
                let mean = pluck.iter().sum::<f32>() / pluck.len() as f32;
                sound.iter_mut().zip(pluck).for_each(|(sample, pluck)| *sample = pluck - mean);
                for index in period + 1..sound.len() {
                    sound[index] =
                        sustain * 0.5 * (sound[index - period] + sound[index - period - 1]);
                }
                level_attack(&mut sound);
                mix(&mut sound, 0, &click(dice), pick);
            }
            Self::Analogue { is_square, detune, cutoff, sweep, sweep_s, q, attack_s, decay_s } => {
                let (mut phases, mut filter) = (
                    [0.5, if detune > 0.0 { dice.between(0.0..1.0) } else { 0.5 }],
                    Filter::default(),
                );
                for (block, chunk) in sound.chunks_mut(32).enumerate() {
                    let t = block as f32 * 32.0 / RATE;
                    filter.tune(hz * cutoff * (1.0 + sweep * (-t / sweep_s).exp()), q);
                    let gain = (-t / decay_s).exp();
                    for (index, sample) in chunk.iter_mut().enumerate() {
                        phases = [phases[0] + hz / RATE, phases[1] + hz * (1.0 + detune) / RATE]
                            .map(|phase| if phase < 1.0 { phase } else { phase - 1.0 });
                        let wave: f32 = phases
                            .iter()
                            .map(|phase| {
                                if is_square {
                                    (phase - 0.5).signum() / 2.0
                                } else {
                                    2.0 * phase - 1.0
                                }
                            })
                            .sum();
                        *sample = filter.split(wave)[0]
                            * gain
                            * ((t + index as f32 / RATE) / attack_s).min(1.0);
                    }
                }
            }
        }
        sound
    }
}

/// Syllables of hisses, stops and vowels, spoken or sung. Its `s` and `t` are what a hi-hat is mistaken for.
pub(crate) fn voice(dice: &mut Dice, seconds: f32) -> Sound {
    let (mut track, mut t) = (vec![0.0; samples(seconds)], 0.0);
    let (pitch, is_sung, hiss, breath) =
        (dice.log(85.0..330.0), dice.chance(0.5), dice.gain(-20.0..-4.0), dice.gain(-40.0..-16.0));
    while t < seconds {
        if dice.chance(0.65) {
            let is_stop = dice.chance(0.45);
            let (length_s, attack_s) = if is_stop {
                (dice.log(0.01..0.05), dice.log(0.001..0.006))
            } else {
                (dice.log(0.05..0.16), dice.log(0.008..0.05))
            };
            let mut consonant = noise(dice, length_s);
            let hz = dice.log(if is_stop { 700.0..5_500.0 } else { 2_500.0..8_500.0 });
            (0..2).for_each(|_| filter(&mut consonant, hz, dice.log(0.8..3.0), BAND_PASS));
            shape(&mut consonant, attack_s, length_s * 0.4);
            mix(&mut track, samples(t), &consonant, hiss * dice.gain(-10.0..2.0));
            t += length_s * dice.between(0.7..1.2);
        }
        let length_s = dice.log(if is_sung { 0.12..0.9 } else { 0.06..0.25 });
        let (mut hz, mut phase) = (pitch * dice.log(0.8..1.35), 0.0);
        let glide = dice.log(0.88..1.12).powf(1.0 / (length_s * RATE));
        let mut formants =
            [260.0..850.0, 850.0..2_400.0, 2_400.0..3_200.0, 3_300.0..4_600.0].map(|hz| {
                (Filter::new(dice.between(hz), dice.between(4.0..12.0)), dice.gain(-8.0..4.0))
            });
        let sample = |_| {
            (hz, phase) = (hz * glide, (phase + hz / RATE) % 1.0);
            let source = 1.0 - 2.0 * phase + breath * dice.noise();
            0.05 * (TAU * phase).sin()
                + formants
                    .iter_mut()
                    .map(|(formant, gain)| *gain * formant.split(source)[1])
                    .sum::<f32>()
        };
        let mut vowel: Sound = (0..samples(length_s)).map(sample).collect();
        shape(&mut vowel, dice.log(0.003..0.05), dice.log(0.01..0.06));
        level_attack(&mut vowel);
        mix(&mut track, samples(t), &vowel, 0.25 * dice.gain(-6.0..0.0));
        t +=
            length_s + if dice.chance(0.15) { dice.log(0.1..0.8) } else { dice.between(0.0..0.05) };
    }
    track
}

fn shape(sound: &mut [f32], attack_s: f32, release_s: f32) {
    let length = sound.len();
    for (index, sample) in sound.iter_mut().enumerate() {
        *sample *= (index as f32 / RATE / attack_s)
            .min((length - index) as f32 / RATE / release_s)
            .min(1.0);
    }
}
