#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod inputs;
#[cfg(feature = "audio")]
mod loopback;
mod recording;

pub use inputs::{Audio, Config, Event, Inputs};
#[cfg(feature = "audio")]
pub use loopback::{Format, Loopback};
pub use phosphor_music as music;
pub use recording::Recording;
