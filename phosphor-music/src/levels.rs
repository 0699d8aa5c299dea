//! Smoothed loudness of bass, mids and treble, with no automatic gain.

use std::ops::Range;

use crate::math::{decay, follow, min, sum};
use crate::{Level, STEP_S};

const EDGES_HZ: [f32; 4] = [20.0, 250.0, 4_000.0, 16_000.0];
const RISING_KEPT: f32 = decay(30.0, STEP_S);
const FALLING_KEPT: f32 = decay(6.0, STEP_S);

/// The FFT bins of each of the three.
pub(crate) struct Levels([Range<usize>; 3]);

impl Levels {
    pub(crate) fn new(fft_bins: usize, hz_per_bin: f32) -> Self {
        let edges = EDGES_HZ.map(|hz| (libm::ceilf(hz / hz_per_bin) as usize).min(fft_bins));
        Self(std::array::from_fn(|range| edges[range]..edges[range + 1]))
    }

    pub(crate) fn step(&self, fft: &[f32], level: &mut Level) {
        let [bass, mids, treble] =
            self.0.clone().map(|bins| sum(&fft[bins.clone()]) / bins.len().max(1) as f32);
        let levels: &mut [f32; 4] = bytemuck::cast_mut(level);
        for (level, target) in
            levels.iter_mut().zip([bass, mids, treble, (bass + mids + treble) / 3.0])
        {
            *level = min(
                follow(*level, target, if target > *level { RISING_KEPT } else { FALLING_KEPT }),
                1.0,
            );
        }
    }
}
