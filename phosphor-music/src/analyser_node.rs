//! The bytes that Web Audio's `AnalyserNode` gives, from -100 to -30 dB.

use std::f32::consts::LOG10_2;

use crate::math::{clamp, log2, round};

const LOWEST_DB: f32 = -100.0;
const BYTES_PER_DB: f32 = 255.0 / 70.0;

pub(crate) struct AnalyserNode {
    /// The share of a magnitude that is kept from one step to the next.
    smoothing: f32,
    magnitudes: Vec<f32>,
    bytes: Vec<f32>,
}

impl AnalyserNode {
    pub(crate) fn new(bins: usize, smoothing: f32) -> Self {
        Self { smoothing, magnitudes: vec![0.0; bins], bytes: vec![0.0; bins] }
    }

    pub(crate) fn reset(&mut self) {
        self.magnitudes.fill(0.0);
    }

    /// The byte of each bin, over 255.
    pub(crate) fn step(&mut self, power: &[f32]) -> &[f32] {
        let smoothing = self.smoothing;
        for ((byte, magnitude), power) in self.bytes.iter_mut().zip(&mut self.magnitudes).zip(power)
        {
            *magnitude = smoothing * *magnitude + (1.0 - smoothing) * power.sqrt();
            let exact = (20.0 * LOG10_2 * log2(*magnitude) - LOWEST_DB) * BYTES_PER_DB;
            *byte = clamp(round(exact - 0.5), 0.0, 255.0) * (1.0 / 255.0);
        }
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fft::Fft;

    /// The text is what the page `tools/chromium_bytes.html` shows in Chromium.
    #[test]
    fn the_bytes_are_chromiums() {
        let (mut fft, mut seed) = (Fft::new(48_000), 1_u32);
        let (mut node, mut wrong, mut all) = (AnalyserNode::new(fft.bins(), 0.8), 0, 0);
        for (read, line) in include_str!("../tools/chromium_bytes.txt").lines().enumerate() {
            fft.push(&Vec::from_iter((read * 768..(read + 1) * 768).map(|index| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                ((f64::from(seed) / 4_294_967_296.0 - 0.5) * libm::exp(index as f64 / -700.0)
                    + 0.03 * libm::sin(0.2 * index as f64)) as f32
            })));
            for (ours, theirs) in node.step(fft.power()).iter().zip(line.split(' ')) {
                let off = (round(ours * 255.0) - theirs.parse::<f32>().unwrap()).abs();
                assert!(off <= 1.0);
                (wrong, all) = (wrong + usize::from(off > 0.0), all + 1);
            }
        }
        assert!(all > 4_000 && wrong <= all / 1_000, "{wrong} of {all} are one off");
    }
}
