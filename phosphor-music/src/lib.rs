#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "training"),
    allow(unreachable_pub, reason = "only the trainer reaches them")
)]

mod analyser_node;
mod analyzer;
mod bands;
mod drums;
mod engine;
mod envelope;
mod fft;
mod frame;
mod hits;
mod levels;
mod math;
mod peak;
mod sample;
mod scalar;
mod spectrum;
mod tempo;

pub use analyzer::{Analyzer, Config, Error, RATES};
pub use bytemuck;
pub use frame::{Band, Bands, Beat, Drums, Frame, Level, Peak};
pub use sample::SampleMusic;
pub use tempo::Tempo;

/// What the trainer of the drum network shares with the network.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training {
    pub use crate::drums::features::{FEATURES, ONE};
    pub use crate::drums::network::{DENSE, HEAD, HIDDEN, MOST_ACTIVATION, OUTPUTS, sigmoid, tanh};
}

/// Analysis moves on this many times a second, by the count of samples.
const TICKS_PER_S: u32 = 240;
/// Seconds of a tick, which is how often the named bands run.
const TICK_S: f32 = 1.0 / TICKS_PER_S as f32;
/// Seconds of two ticks, which is how often the FFT and all that reads it run.
const STEP_S: f32 = 2.0 * TICK_S;

// An analyzer is made on one thread and handed to the audio thread.
const _: () = {
    const fn sendable<T: Send + Sync>() {}
    sendable::<Analyzer>();
};
