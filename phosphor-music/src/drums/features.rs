//! What the network hears: 64 channels of power, each seen three ways, none of them by loudness.

use crate::STEP_S;
use crate::bands::Lanes;
use crate::math::{clamp, decay, largest, log2, max, to_i16};

/// Triangles on the mel scale, over the FFT's bins.
const MEL_CHANNELS: usize = 50;
const HIGHEST_HZ: f32 = 18_000.0;
/// Those, and the seven named bands on each of two ticks. The bands hear an attack before the FFT does.
const CHANNELS: usize = MEL_CHANNELS + 2 * 7;
/// Inputs of the network.
pub const FEATURES: usize = 3 * CHANNELS;
/// The integer that stands for 1 between layers.
pub const ONE: f32 = 1024.0;

/// A sine's squared amplitude, over the power that it leaves in the FFT's bins.
const FFT_POWER_SCALE: f32 = 13.13;
const LOUDEST_KEPT: f32 = decay(0.3, STEP_S);
const PEAK_KEPT: f32 = decay(0.8, STEP_S);
const AVERAGE_KEPT: f32 = decay(1.0 / 0.04, STEP_S);
/// Nothing is heard this far under the loudest channel (65 dB), nor under the noise of 16 bits.
const DEPTH: f32 = 3e-7;
const LEAST_POWER: f32 = 1e-10;

pub(crate) struct Features {
    /// For each channel, the FFT bins on its falling side, as the share of each in the next channel.
    slopes: [Vec<f32>; MEL_CHANNELS + 1],
    pub loudest: f32,
    peaks: [f32; CHANNELS],
    averages: [f32; CHANNELS],
    pub values: [i16; FEATURES],
}

impl Features {
    pub(crate) fn new(fft_bins: usize, hz_per_bin: f32) -> Self {
        let mel = |hz: f32| libm::log1pf(hz / 700.0);
        let places = (0..fft_bins)
            .map(|bin| mel(bin as f32 * hz_per_bin) / mel(HIGHEST_HZ) * (MEL_CHANNELS + 1) as f32);
        let mut slopes = [const { Vec::new() }; MEL_CHANNELS + 1];
        for place in places.take_while(|&place| place as usize <= MEL_CHANNELS) {
            slopes[place as usize].push(place % 1.0);
        }
        Self {
            slopes,
            loudest: 0.0,
            peaks: [0.0; CHANNELS],
            averages: [0.0; CHANNELS],
            values: [0; FEATURES],
        }
    }

    pub(crate) fn reset(&mut self) {
        (self.loudest, self.peaks, self.averages, self.values) =
            (0.0, [0.0; CHANNELS], [0.0; CHANNELS], [0; FEATURES]);
    }

    pub(crate) fn step(&mut self, fft_power: &[f32], band_power: &[Lanes; 2]) {
        // There is a spare channel at each end, for the outer sides of the outer triangles.
        let mut mel = [0.0; MEL_CHANNELS + 2];
        let mut rest = fft_power;
        for (channel, shares) in self.slopes.iter().enumerate() {
            let (mut falling, mut rising) = (mel[channel], 0.0);
            for (share, power) in shares.iter().zip(rest) {
                falling += power * (1.0 - share);
                rising += power * share;
            }
            (mel[channel], mel[channel + 1]) = (falling, rising);
            rest = rest.get(shares.len()..).unwrap_or_default();
        }
        let mut power: [f32; CHANNELS] = std::array::from_fn(|channel| {
            mel.get(channel + 1).map_or(0.0, |power| power * FFT_POWER_SCALE)
        });
        for (slots, tick) in power[MEL_CHANNELS..].chunks_exact_mut(7).zip(band_power) {
            slots.copy_from_slice(&tick[..7]);
        }

        self.loudest = max(largest(&power), self.loudest * LOUDEST_KEPT);
        let floor = self.loudest * DEPTH + LEAST_POWER;
        let loudest = log2(self.loudest + floor);
        let quantise = |value: f32| to_i16(clamp(value, -4.0, 4.0) * ONE);
        for (channel, power) in power.iter().enumerate() {
            let (power, average) = (power + floor, max(self.averages[channel], floor));
            self.peaks[channel] = max(power, self.peaks[channel] * PEAK_KEPT);
            self.averages[channel] = power + (average - power) * AVERAGE_KEPT;
            let level = log2(power);
            self.values[channel] = quantise((level - loudest) / 5.0 + 2.0);
            self.values[CHANNELS + channel] =
                quantise((level - log2(self.peaks[channel])) / 4.0 + 1.0);
            self.values[2 * CHANNELS + channel] = quantise((level - log2(average)) / 2.0);
        }
    }
}
