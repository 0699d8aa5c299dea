//! Kick, snare, hi-hat and cymbal: the network says when, and the named bands say how hard.

pub(crate) mod features;
pub(crate) mod network;

use std::ops::RangeInclusive;

use self::features::Features;
use self::network::Network;
use crate::bands::Lanes;
use crate::envelope::{Envelope, strength};
use crate::math::{decay, flush, max, sum};
use crate::{Band, Drums, STEP_S, TICKS_PER_S};

struct Drum {
    /// The log-odds at which it fires.
    threshold: f32,
    /// The same, in the first sound after a silence. With nothing to compare that to, the network hedges.
    opening_threshold: f32,
    gap_s: f32,
    /// The bands that tell how hard it was hit.
    bands: RangeInclusive<usize>,
}

const fn drum(
    [threshold, opening_threshold]: [f32; 2],
    gap_s: f32,
    lowest: Band,
    highest: Band,
) -> Drum {
    Drum { threshold, opening_threshold, gap_s, bands: lowest as usize..=highest as usize }
}

const DRUMS: [Drum; 4] = [
    drum([1.0, 1.0], 0.06, Band::Sub, Band::Punch),
    drum([0.0, 0.0], 0.06, Band::LowMid, Band::Presence),
    drum([0.0, 0.0], 0.05, Band::High, Band::Air),
    drum([0.0, -0.75], 0.12, Band::Presence, Band::Air),
];

/// A sound opens a piece if its power is this many times that of anything recent.
const OPENING_RISE: f32 = 1_000.0;
const OPENING_STEPS: u8 = 18;
/// How far the log-odds must fall below the threshold before a drum can fire again.
const HYSTERESIS: f32 = 0.5;
const HARDEST_KEPT: f32 = decay(0.2, STEP_S);
/// The share of the hardest recent hit that counts as the usual one.
const USUAL_SHARE: f32 = 0.75;

#[derive(Clone, Copy, Default)]
struct State {
    envelope: Envelope<TICKS_PER_S>,
    is_spent: bool,
    hardest: f32,
}

pub(crate) struct Kit {
    pub features: Features,
    network: Network,
    states: [State; 4],
    opening_steps_left: u8,
}

impl Kit {
    pub(crate) fn new(fft_bins: usize, hz_per_bin: f32) -> Self {
        Self {
            features: Features::new(fft_bins, hz_per_bin),
            network: Network::new(),
            states: Default::default(),
            opening_steps_left: 0,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.features.reset();
        self.network.reset();
        (self.states, self.opening_steps_left) = Default::default();
    }

    /// Starts a tick.
    pub(crate) fn decay(&mut self) {
        self.states.iter_mut().for_each(|state| state.envelope.decay());
    }

    /// Listens, on every other tick. Gives the log-odds that anything has just started, and that a
    /// beat has just fallen.
    pub(crate) fn step(&mut self, fft_power: &[f32], band_power: &[Lanes; 2]) -> (f32, f32) {
        let loudest = self.features.loudest;
        self.features.step(fft_power, band_power);
        let opens = self.features.loudest > OPENING_RISE * loudest;
        self.opening_steps_left =
            if opens { OPENING_STEPS } else { self.opening_steps_left.saturating_sub(1) };
        let [drums @ .., onset, beat] = self.network.step(&self.features.values);
        for ((state, drum), odds) in self.states.iter_mut().zip(&DRUMS).zip(drums) {
            let threshold =
                if self.opening_steps_left > 0 { drum.opening_threshold } else { drum.threshold };
            if odds > threshold && !state.is_spent && state.envelope.has_rested(drum.gap_s) {
                state.envelope.fire_visibly();
            }
            state.is_spent = odds > threshold - if state.is_spent { HYSTERESIS } else { 0.0 };
            state.hardest = flush(state.hardest * HARDEST_KEPT);
            if state.envelope.is_in_attack() {
                let amplitude = band_power
                    .iter()
                    .map(|power| sum(&power[drum.bands.clone()]))
                    .fold(1e-20, max)
                    .sqrt();
                state.hardest = max(state.hardest, amplitude);
                state.envelope.raise(strength(amplitude / (USUAL_SHARE * state.hardest)));
            }
        }
        (onset, beat)
    }

    pub(crate) fn envelopes(&self) -> Drums {
        bytemuck::cast(self.states.map(|state| state.envelope.value))
    }
}
