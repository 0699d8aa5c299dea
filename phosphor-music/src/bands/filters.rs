//! A fourth-order Butterworth band-pass for each named band, and the power that comes through.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use fearless_simd::{Level, dispatch};
use realfft::num_complex::Complex64;

use super::{LANES, Lanes};
use crate::Band;
use crate::math::max;

/// A band's upper edge is at most this share of the sample rate.
const HIGHEST_SHARE: f64 = 0.45;

/// A state-variable filter for each band. Unlike a biquad, it stays exact in `f32` at 20 Hz.
#[derive(Clone, Copy, Default)]
struct Section {
    damping: Lanes,
    coupling: Lanes,
    feed: Lanes,
    band: Lanes,
    low: Lanes,
}

impl Section {
    /// `w` is the tangent of half its angular frequency, and `k` is 1 over its Q.
    fn tune(&mut self, lane: usize, w: f64, k: f64) {
        let a = 2.0 / (1.0 + w * (w + k));
        (self.damping[lane], self.coupling[lane], self.feed[lane]) =
            ((a - 2.0) as f32, (a * w) as f32, (a * w * w) as f32);
    }

    /// Gives twice the band-pass output, and the area that the two states swept.
    #[inline(always)]
    fn step(&mut self, lane: usize, input: f32) -> (f32, f32) {
        let (band, low) = (self.band[lane], self.low[lane]);
        let drive = input - low;
        let band_change = self.damping[lane] * band + self.coupling[lane] * drive;
        let low_change = self.coupling[lane] * band + self.feed[lane] * drive;
        (self.band[lane], self.low[lane]) = (band + band_change, low + low_change);
        (band + self.band[lane], band * low_change - low * band_change)
    }
}

pub(super) struct Filters {
    sections: [Section; 2],
    /// From swept area to squared amplitude; 0 for a band that the sample rate has no room for.
    scale: Lanes,
    /// How much of a tone in the middle of each band comes through each filter.
    pub leakage: [Lanes; LANES],
    /// How many bands there is room for.
    pub count: usize,
    noise: u32,
}

impl Filters {
    pub(super) fn new(rate: u32) -> Self {
        let rate = f64::from(rate);
        let warp = |hz: f32| libm::tan(PI * (f64::from(hz) / rate).min(HIGHEST_SHARE));
        let edges = Band::ALL.map(|band| (warp(band.hz().start), warp(band.hz().end)));
        let edges = &edges[..edges.iter().filter(|(low, high)| low < high).count()];

        let mut filters = Self {
            sections: Default::default(),
            scale: [0.0; LANES],
            leakage: Default::default(),
            count: edges.len(),
            noise: 0,
        };
        for (lane, &(low, high)) in edges.iter().enumerate() {
            // The prototype's pole p becomes the two roots of s² - p·width·s + low·high.
            let half = Complex64::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2) * (high - low) / 2.0;
            let square = half * half - low * high;
            let length = square.norm_sqr().sqrt();
            let root = Complex64::new(
                ((length + square.re) / 2.0).sqrt(),
                ((length - square.re) / 2.0).sqrt().copysign(square.im),
            );
            let poles = [half + root, half - root].map(|pole| (pole.norm_sqr().sqrt(), pole.re));
            for (section, (w, real)) in filters.sections.iter_mut().zip(poles) {
                section.tune(lane, w, -2.0 * real / w);
            }
            let gain = (high - low) * (high - low) / (low * high) / 2.0;
            filters.scale[lane] = (gain * gain / (2.0 * poles[1].0)) as f32;

            for (leakage, (other_low, other_high)) in filters.leakage.iter_mut().zip(edges) {
                let centre = (other_low * other_high).sqrt();
                let away = (centre * centre - low * high) / (centre * (high - low));
                leakage[lane] = (1.0 / (1.0 + away * away * away * away).sqrt()) as f32;
            }
        }
        filters
    }

    pub(super) fn reset(&mut self) {
        for section in &mut self.sections {
            (section.band, section.low) = Default::default();
        }
        self.noise = 0;
    }

    /// The squared amplitude in each band over these samples.
    ///
    /// A filter's two states go round a circle, and sweep the same area at each sample of a steady
    /// tone. So a bass note reads as level even over a fraction of its period.
    pub(super) fn power(&mut self, samples: &[f32]) -> Lanes {
        dispatch!(Level::new(), _ => self.run(samples))
    }

    /// It is compiled for each width of SIMD. Each lane does the same sums in all, so the bits agree.
    #[inline(always)]
    fn run(&mut self, samples: &[f32]) -> Lanes {
        let ([mut first, mut second], mut area) = (self.sections, [0.0; LANES]);
        for sample in samples {
            // Noise at -150 dB keeps the states from decaying into slow subnormal numbers.
            self.noise = self.noise.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let input = sample + self.noise.cast_signed() as f32 * 2e-17;
            for (lane, area) in area.iter_mut().enumerate() {
                *area += second.step(lane, first.step(lane, input).0).1;
            }
        }
        self.sections = [first, second];
        std::array::from_fn(|lane| max(area[lane] * self.scale[lane] / samples.len() as f32, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_reads_as_a_butterworth_filter_passes_it_with_no_ripple() {
        for rate in [8_000, 44_100, 192_000] {
            for hz in [20.0, 41.2, 150.0, 900.0, 3_000.0] {
                let mut filters = Filters::new(rate);
                let tone: Vec<_> = (0..rate)
                    .map(|n| 0.5 * libm::sin(2.0 * PI * hz * f64::from(n) / f64::from(rate)) as f32)
                    .collect();
                let powers: Vec<_> = tone
                    .chunks_exact(rate as usize / 240)
                    .map(|tick| filters.power(tick))
                    .collect();
                for (lane, band) in Band::ALL.iter().enumerate().take(filters.count) {
                    let [low, high, w] = [band.hz().start.into(), band.hz().end.into(), hz]
                        .map(|hz| libm::tan(PI * (hz / f64::from(rate)).min(0.45)));
                    let expected = 0.5
                        / (1.0 + libm::pow((w * w - low * high) / (w * (high - low)), 4.0)).sqrt();
                    let worst = powers[200..]
                        .iter()
                        .map(|power| (f64::from(power[lane].sqrt()) - expected).abs())
                        .fold(0.0, f64::max);
                    assert!(worst < 0.002, "{hz} Hz in {band:?} at {rate} is {worst} off");
                }
            }
        }
    }
}
