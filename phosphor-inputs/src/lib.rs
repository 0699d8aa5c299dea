#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod config;
mod event;
mod inputs;
mod listener;
#[cfg(feature = "audio")]
mod loopback;
mod moment;
pub mod place;
mod recording;
#[cfg(any(feature = "weather", feature = "google-fonts"))]
mod service;
#[cfg(feature = "system")]
pub mod system;
#[cfg(feature = "text")]
pub mod text;
pub mod weather;
#[cfg(any(feature = "system", feature = "text", feature = "weather"))]
mod worker;

pub use config::{Audio, Config, System, Units, Weather};
pub use event::Event;
pub use inputs::Inputs;
pub use jiff;
#[cfg(feature = "audio")]
pub use loopback::{Format, Loopback};
pub use moment::Moment;
pub use phosphor_format as format;
pub use phosphor_music as music;
pub use recording::Recording;
#[cfg(any(feature = "weather", feature = "google-fonts"))]
pub use service::{Service, ServiceError};
