//! 128 bins on a logarithmic scale: raw, and cleaned so that only what stands out is left.

use crate::STEP_S;
use crate::math::{decay, exp2, flush, follow, largest, log2, max, min};

pub(crate) const BINS: usize = 128;
const LOWEST_HZ: f64 = 140.625;
const HIGHEST_HZ: f64 = 8906.25;

const FLOOR_KEPT: f32 = decay(0.4, STEP_S);
const GAIN_KEPT: f32 = decay(0.3, STEP_S);
const HOLD_KEPT: f32 = decay(6.0, STEP_S);
const LEAST_GAIN: f32 = 0.05;
const BOOST: f32 = 1.3;
const GAMMA: f32 = 1.3;

/// The frequency at a place on the scale, from 0 to 1.
pub(crate) fn hz_at(position: f64) -> f64 {
    LOWEST_HZ * libm::pow(HIGHEST_HZ / LOWEST_HZ, position)
}

/// Reads the FFT's bins at the frequencies of ours.
pub(crate) struct Resampler {
    /// For each bin, an FFT bin and the weights of it and the next.
    taps: [(usize, f32, f32); BINS],
}

impl Resampler {
    pub(crate) fn new(fft_bins: usize, hz_per_bin: f32) -> Self {
        let tap = |bin| {
            let position = (bin as f64 + 0.5) / BINS as f64;
            let (place, tilt) = (hz_at(position) / f64::from(hz_per_bin), 0.9 + 0.4 * position);
            match (place as usize, place % 1.0) {
                (below, part) if below + 1 < fft_bins => {
                    (below, ((1.0 - part) * tilt) as f32, (part * tilt) as f32)
                }
                _ => (0, 0.0, 0.0),
            }
        };
        Self { taps: std::array::from_fn(tap) }
    }

    pub(crate) fn read(&self, fft: &[f32], raw: &mut [f32; BINS]) {
        for (raw, &(below, own, next)) in raw.iter_mut().zip(&self.taps) {
            *raw = min(fft[below] * own + fft[below + 1] * next, 1.0);
        }
    }
}

const TAPS: usize = 13;

/// A Gaussian whose taps are `STRIDE` bins apart. Those off either end do not count.
struct Gaussian<const STRIDE: usize> {
    weights: [f32; TAPS],
    /// For each bin, 1 over the weight of its taps that count.
    scales: [f32; BINS],
}

impl<const STRIDE: usize> Gaussian<STRIDE> {
    fn new(sigma_bins: f32) -> Self {
        let sigmas = |tap| (tap as f32 - (TAPS / 2) as f32) * STRIDE as f32 / sigma_bins;
        let weights = std::array::from_fn(|tap| libm::expf(-0.5 * sigmas(tap) * sigmas(tap)));
        Self {
            weights,
            scales: Self { weights, scales: [1.0; BINS] }.blur(&[1.0; BINS]).map(f32::recip),
        }
    }

    fn blur(&self, bins: &[f32; BINS]) -> [f32; BINS] {
        let mut padded = [0.0; 2 * BINS];
        padded[TAPS / 2 * STRIDE..][..BINS].copy_from_slice(bins);
        let mut blurred = self.scales;
        for (bin, blurred) in blurred.iter_mut().enumerate() {
            *blurred *= (0..TAPS)
                .fold(0.0, |sum, tap| sum + self.weights[tap] * padded[bin + tap * STRIDE]);
        }
        blurred
    }
}

pub(crate) struct Cleaner {
    neighbourhood: Gaussian<3>,
    softening: Gaussian<1>,
    /// The steady wash of the mix.
    floor: [f32; BINS],
    gain: f32,
    pub cleaned: [f32; BINS],
}

impl Cleaner {
    pub(crate) fn new() -> Self {
        Self {
            neighbourhood: Gaussian::new(9.0),
            softening: Gaussian::new(2.0),
            floor: [0.0; BINS],
            gain: 0.0,
            cleaned: [0.0; BINS],
        }
    }

    pub(crate) fn reset(&mut self) {
        (self.floor, self.gain, self.cleaned) = ([0.0; BINS], 0.0, [0.0; BINS]);
    }

    pub(crate) fn step(&mut self, raw: &[f32; BINS]) {
        // What is new in time, and what is above its neighbours.
        let mut contrast = self.neighbourhood.blur(raw);
        for ((contrast, floor), &raw) in contrast.iter_mut().zip(&mut self.floor).zip(raw) {
            *floor = follow(*floor, raw, FLOOR_KEPT);
            *contrast = max(raw - *floor, 0.0) + max(raw - *contrast, 0.0);
        }
        self.gain = max(max(largest(&contrast), self.gain * GAIN_KEPT), LEAST_GAIN);
        let scale = BOOST / self.gain;
        for (cleaned, soft) in self.cleaned.iter_mut().zip(&self.softening.blur(&contrast)) {
            *cleaned = flush(max(min(exp2(GAMMA * log2(soft * scale)), 1.0), *cleaned * HOLD_KEPT));
        }
    }
}
