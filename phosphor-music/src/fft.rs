//! The power spectrum of the latest samples, under a Blackman window.

use std::f64::consts::TAU;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use crate::scalar::Scalar;

/// Keeps what is computed from a bin of 0 finite and normal. It is 100 dB under the faintest byte.
const LEAST_POWER: f32 = 1e-20;

/// Nothing reads a bin above this.
const HIGHEST_HZ: u32 = 18_000;

pub(crate) struct Fft {
    plan: Arc<dyn RealToComplex<Scalar>>,
    /// Divided by its length, so that the bins need not be.
    window: Vec<f32>,
    /// The latest samples, oldest first.
    history: Vec<f32>,
    input: Vec<Scalar>,
    output: Vec<Complex<Scalar>>,
    scratch: Vec<Complex<Scalar>>,
    power: Vec<f32>,
    pub hz_per_bin: f32,
}

impl Fft {
    pub(crate) fn new(rate: u32) -> Self {
        // Higher rates get more points, so that the window lasts about as long.
        let points = match rate {
            0..=50_000 => 1024,
            50_001..=100_000 => 2048,
            _ => 4096,
        };
        let plan = RealFftPlanner::new().plan_fft_forward(points);
        let blackman =
            |turns: f64| 0.42 - 0.5 * libm::cos(TAU * turns) + 0.08 * libm::cos(2.0 * TAU * turns);
        Self {
            window: (0..points)
                .map(|index| (blackman(index as f64 / points as f64) / points as f64) as f32)
                .collect(),
            history: vec![0.0; points],
            input: plan.make_input_vec(),
            output: plan.make_output_vec(),
            scratch: plan.make_scratch_vec(),
            power: vec![0.0; (points / 2).min((HIGHEST_HZ * points as u32 / rate) as usize + 1)],
            hz_per_bin: rate as f32 / points as f32,
            plan,
        }
    }

    /// How many bins `power` gives.
    pub(crate) fn bins(&self) -> usize {
        self.power.len()
    }

    pub(crate) fn reset(&mut self) {
        self.history.fill(0.0);
    }

    /// Takes the next samples, of which there are no more than the window has points.
    pub(crate) fn push(&mut self, samples: &[f32]) {
        let kept = self.history.len() - samples.len();
        self.history.copy_within(samples.len().., 0);
        self.history[kept..].copy_from_slice(samples);
    }

    /// The squared magnitude of each bin.
    pub(crate) fn power(&mut self) -> &[f32] {
        for ((input, sample), weight) in self.input.iter_mut().zip(&self.history).zip(&self.window)
        {
            *input = Scalar(sample * weight);
        }
        // It fails only on buffers of the wrong lengths, and the plan made these.
        self.plan.process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch).ok();
        for (power, Complex { re, im }) in self.power.iter_mut().zip(&self.output) {
            *power = re.0 * re.0 + im.0 * im.0 + LEAST_POWER;
        }
        &self.power
    }
}
