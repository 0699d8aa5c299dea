//! Why a scene could not be played.

use phosphor_format::{ParamError, Report};

/// Why a scene could not be played. The errors of the crates below all convert to it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene has errors, in its manifest, files or shaders.
    #[error("{0}")]
    Invalid(Report),
    /// A file could not be read or written.
    #[error(transparent)]
    File(phosphor_format::Error),
    /// GL is missing, or could not do what was asked.
    #[error(transparent)]
    Gl(phosphor_gl::Error),
    /// A param or preset could not be set.
    #[error(transparent)]
    Param(#[from] ParamError),
    /// No scene has been given to the player yet.
    #[error("no scene is playing: call `Player::play` first")]
    NoScene,
}

impl From<phosphor_format::Error> for Error {
    fn from(error: phosphor_format::Error) -> Self {
        match error {
            phosphor_format::Error::Invalid(report) => Self::Invalid(report),
            other => Self::File(other),
        }
    }
}

impl From<phosphor_gl::Error> for Error {
    fn from(error: phosphor_gl::Error) -> Self {
        match error {
            phosphor_gl::Error::Invalid(report) => Self::Invalid(report),
            other => Self::Gl(other),
        }
    }
}
