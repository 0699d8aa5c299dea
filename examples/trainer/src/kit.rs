//! A drum kit put together by chance, and played.

use crate::bank::Bank;
use crate::dice::Dice;
use crate::effects::*;
use crate::groove::{Hit, Piece};
use crate::synth;

/// One drum: a few takes of it played hard, then as many played softly.
struct Drum {
    takes: Vec<Sound>,
    gain: f32,
}

impl Drum {
    fn new(
        dice: &mut Dice,
        bank: &Bank,
        piece: Piece,
        is_live: bool,
        synthetic_share: f32,
    ) -> Self {
        let recorded: Vec<_> = bank
            .drums
            .iter()
            .filter(|(other, _)| *other == piece)
            .map(|(_, layers)| layers)
            .collect();
        // Half of all drums sound much as they were recorded, so that the odd ones do not outvote them.
        let is_plain = dice.chance(0.5);
        let source = |dice: &mut Dice| {
            if recorded.is_empty() || dice.chance(synthetic_share) {
                let sound = synth::drum(dice, piece);
                return [sound.clone(), sound];
            }
            let speed = (if is_plain { 0.08 } else { 0.18 } * dice.bell()).exp();
            dice.pick(&recorded).each_ref().map(|sound| resample(sound, speed, 2.5))
        };
        let mut layers = source(dice);
        if !is_plain && dice.chance(0.35) {
            let gain = dice.gain(-12.0..0.0);
            layers
                .iter_mut()
                .zip(source(dice))
                .for_each(|(layer, other)| mix(layer, 0, &other, gain));
        }
        // In a room, the kick and the toms set off the snare's wires.
        if is_live && matches!(piece, Piece::Kick | Piece::Tom) && dice.chance(0.4) {
            let (wires, at, gain) =
                (synth::wires(dice), samples(dice.between(0.002..0.012)), dice.gain(-42.0..-20.0));
            layers.iter_mut().for_each(|layer| mix(layer, at, &wires, gain));
        }

        // And the snare sets off the kick's heads.
        if is_live && piece == Piece::Snare && dice.chance(0.5) {
            let mut boom = synth::drum(dice, Piece::Kick);
            (0..2).for_each(|_| filter(&mut boom, 120.0, 0.7, LOW_PASS));
            let gain = dice.gain(-30.0..-11.0) / peak(&boom).max(1e-3);
            for layer in &mut layers {
                let gain = gain * peak(layer);
                mix(layer, samples(0.002), &boom, gain);
            }
        }

        let treatment = dice.0.u64(..);
        let mut takes = Vec::new();
        for (softness, mut layer) in layers.into_iter().enumerate() {
            treat(&mut Dice::new(treatment), &mut layer, piece, is_plain);
            if softness > 0 && is_live {
                filter(&mut layer, 2_000.0, 0.5, [1.0, 0.8, dice.between(0.4..1.0)]);
            }
            for _ in 0..if is_live && layer.len() < samples(1.2) { 3 } else { 1 } {
                let mut take =
                    resample(&layer, 1.0 + if is_live { 0.012 * dice.bell() } else { 0.0 }, 2.5);
                equalise(dice, &mut take, usize::from(is_live), 2.5);
                level_attack(&mut take);
                takes.push(take);
            }
        }
        let db = match piece {
            Piece::Kick => -6.0..5.0,
            Piece::Snare | Piece::Tom => -10.0..2.0,
            Piece::Clap | Piece::Crash => -19.0..-3.0,
            Piece::Stick | Piece::Hand => -18.0..-6.0,
            Piece::ClosedHat | Piece::OpenHat => -28.0..if is_live { -8.0 } else { -4.0 },
            Piece::Ride => -29.0..-13.0,
        };
        Self { takes, gain: dice.gain(db) }
    }
}

/// Microphones, damping and a channel strip.
fn treat(dice: &mut Dice, sound: &mut Sound, piece: Piece, is_plain: bool) {
    equalise(dice, sound, 2, if is_plain { 4.0 } else { 8.0 });
    if is_plain {
        return;
    }
    if !matches!(piece, Piece::Ride | Piece::Crash | Piece::Tom) && dice.chance(0.35) {
        damp(sound, dice.log(if piece == Piece::OpenHat { 0.1..0.4 } else { 0.03..0.25 }));
    }
    match piece {
        Piece::Kick if dice.chance(0.35) => {
            filter(sound, dice.log(150.0..3_000.0), 0.6, [1.0, 0.4, 0.05])
        }
        Piece::Snare if dice.chance(0.2) => {
            filter(sound, dice.log(90.0..200.0), 0.8, [dice.log(2.0..8.0), 2.5, 1.0])
        }
        Piece::Snare | Piece::Clap if dice.chance(0.15) => {
            filter(sound, dice.log(300.0..1_500.0), 0.7, HIGH_PASS)
        }
        Piece::Snare if dice.chance(0.4) => {
            filter(sound, dice.log(1_000.0..7_000.0), 0.6, [1.0, 0.6, 0.12])
        }
        Piece::ClosedHat | Piece::OpenHat if dice.chance(0.3) => {
            filter(sound, dice.log(1_000.0..7_000.0), 0.6, [dice.log(1.5..12.0), 1.5, 1.0])
        }
        _ => {}
    }
    if dice.chance(0.2) {
        saturate(sound, dice.log(1.0..5.0));
    }
}

pub(crate) fn render(
    dice: &mut Dice,
    bank: &Bank,
    hits: &[Hit],
    is_live: bool,
    length: usize,
) -> Sound {
    let (mut track, mut drums) = (vec![0.0; length], Vec::<((Piece, u8), Drum)>::new());
    let is_hat = |hit: &&Hit| matches!(hit.piece, Piece::ClosedHat | Piece::OpenHat);
    for (index, hit) in hits.iter().enumerate() {
        let which = (
            hit.piece,
            if matches!(hit.piece, Piece::Tom | Piece::Hand) { dice.0.u8(..3) } else { 0 },
        );
        let place = drums.iter().position(|(other, _)| *other == which).unwrap_or_else(|| {
            drums.push((
                which,
                Drum::new(dice, bank, hit.piece, is_live, if is_live { 0.08 } else { 0.45 }),
            ));
            drums.len() - 1
        });
        let Drum { takes, gain } = &drums[place].1;
        let (hard, soft) = takes.split_at(takes.len().div_ceil(2));
        let is_soft = hit.force < 0.7 || (is_live && dice.chance(0.3));
        let take = dice.pick(if is_soft { soft } else { hard });
        // The next stroke on a hi-hat stops the last.
        let next = hits[index + 1..].iter().find(is_hat).filter(|_| is_hat(&hit));
        mix_held(
            &mut track,
            samples(hit.time_s),
            take,
            gain * hit.force,
            next.map_or(length, |next| samples(next.time_s - hit.time_s)),
            samples(0.02),
        );
    }
    if dice.chance(if is_live { 0.8 } else { 0.3 }) {
        reverberate(dice, &mut track);
    }
    if dice.chance(0.3) {
        compress(dice, &mut track);
    }
    track
}
