#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod youtube;

pub use raw_window_handle;
