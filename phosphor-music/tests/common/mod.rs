//! Signals, and frames of them.

#![allow(dead_code, reason = "each test file uses a part")]

use std::f64::consts::TAU;

use phosphor_music::{Analyzer, Frame, SampleMusic};

pub(crate) fn signal(rate: u32, seconds: f64, at: impl Fn(f64) -> f64) -> Vec<f32> {
    (0..(seconds * f64::from(rate)) as u32)
        .map(|index| at(f64::from(index) / f64::from(rate)) as f32)
        .collect()
}

/// A tone that starts at 0 s, over 2 ms.
pub(crate) fn tone(hz: f64, t: f64) -> f64 {
    libm::sin(TAU * hz * t) * (t / 0.002).clamp(0.0, 1.0)
}

pub(crate) fn noise(count: usize, level: f32) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(|_| (random.f32() * 2.0 - 1.0) * level).collect()
}

pub(crate) fn sample(rate: u32, seconds: usize) -> Vec<f32> {
    SampleMusic::new(rate).unwrap().take(seconds * rate as usize).collect()
}

/// The frame after each tick of mono audio: frame `n` is at `(n + 1) / 240` s.
pub(crate) fn ticks(rate: u32, samples: &[f32]) -> Vec<Frame> {
    let (mut analyzer, end) = (Analyzer::new(rate, 1).unwrap(), |tick| tick * rate as usize / 240);
    let tick = |tick| {
        analyzer.push(&samples[end(tick)..end(tick + 1)]);
        *analyzer.frame()
    };
    (0..samples.len() * 240 / rate as usize).map(tick).collect()
}

/// The times at which an envelope fires.
pub(crate) fn hits(frames: &[Frame], envelope: impl Fn(&Frame) -> f32) -> Vec<f32> {
    let (mut times, mut before) = (Vec::<f32>::new(), 0.0);
    for (tick, frame) in (1..).zip(frames) {
        let t = tick as f32 / 240.0;
        if envelope(frame) > before + 0.01 && times.last().is_none_or(|last| t - last > 0.04) {
            times.push(t);
        }
        before = envelope(frame);
    }
    times
}

pub(crate) fn values(frame: &Frame) -> &[f32] {
    frame.as_vec4s().as_flattened()
}
