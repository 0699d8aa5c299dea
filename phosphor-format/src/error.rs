//! Why a scene could not be loaded or written.

use std::io;
use std::path::PathBuf;

use crate::{Diagnostic, Report};

/// Why a scene could not be loaded or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene has errors, or does not fit the form that it was to be written in.
    #[error("{0}")]
    Invalid(Report),
    /// The path could not be opened or read.
    #[error("cannot read {}", path.display())]
    Read {
        /// The path, as it was given.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The path could not be written. What was there before is untouched.
    #[error("cannot write {}", path.display())]
    Write {
        /// The path, as it was given.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(diagnostic.into())
    }
}
