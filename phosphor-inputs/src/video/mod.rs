//! A video file, decoded by the `ffmpeg` program and looped without a gap. Its sound is never read.
//!
//! ```no_run
//! use phosphor_inputs::video::Playback;
//!
//! let mut video = Playback::start("waves.mp4");
//! // Then, once a frame. It never waits.
//! let frame = video.frame_at(0.25);
//! ```

mod decoder;
mod playback;
mod probe;
mod process;
mod program;

pub use self::decoder::Decoder;
pub use self::playback::Playback;

/// Why a video cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VideoError {
    /// `ffmpeg` or `ffprobe` is not on the `PATH`.
    #[error(
        "it takes the program `{program}`, which is not installed ({})",
        program::HOW_TO_INSTALL
    )]
    NotInstalled {
        /// Which of them.
        program: &'static str,
    },
    /// The file cannot be opened.
    #[error("{reason}")]
    Unreadable {
        /// What the system said.
        reason: String,
    },
    /// It is a playlist, a picture or something else that is not a video file.
    #[error("it is not a video in MP4, MOV, MKV, WebM, AVI, MPEG, Ogg, FLV, WMV or GIF")]
    NotAVideo,
    /// It has no pictures that can be decoded.
    #[error("it cannot be decoded: {reason}")]
    Undecodable {
        /// What `ffmpeg` said.
        reason: String,
    },
}

impl VideoError {
    fn undecodable(reason: impl ToString) -> Self {
        Self::Undecodable { reason: reason.to_string() }
    }
}
