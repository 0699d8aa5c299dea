//! What all of a user's programs know together about one weather service.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use phosphor_format::write_atomically;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ServiceError;

/// A forecast runs for ten days. After that, all that its file tells is where the user was.
const FORGET_AFTER: Duration = Duration::from_secs(11 * 24 * 3600);

/// A time in which nothing is asked.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Pause {
    pub from: Timestamp,
    pub until: Timestamp,
}

impl Pause {
    pub(super) fn new(from: Timestamp, length: SignedDuration) -> Self {
        Self { from, until: from.checked_add(length).unwrap_or(Timestamp::MAX) }
    }

    /// One that starts far ahead was set by a wrong clock, and might never end.
    pub(super) fn holds(&self, now: Timestamp) -> bool {
        now < self.until && self.from.duration_since(now) < SignedDuration::from_hours(24)
    }
}

/// The last good reply for one place.
#[derive(Deserialize, Serialize)]
pub(super) struct Reply {
    pub fresh: Pause,
    /// Exactly as it came.
    pub last_modified: Option<String>,
    pub body: String,
}

/// How the last request went, for whatever place.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Backoff {
    pub pause: Pause,
    pub reason: String,
    /// Since the last success: the requests that got no further than the network, and the others.
    pub unsent: u32,
    pub failed: u32,
    /// Pauses that are for one `User-Agent` alone.
    pub refusals: BTreeMap<String, Pause>,
}

pub(super) struct Cache(pub PathBuf);

impl Cache {
    /// A file that is missing or damaged holds nothing.
    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.0.join(name)).ok()?).ok()
    }

    pub(super) fn write(&self, name: &str, content: &impl Serialize) -> Result<(), ServiceError> {
        let bytes = serde_json::to_vec(content).map_err(|error| self.error(error))?;
        write_atomically(self.0.join(name), &bytes).map_err(|error| self.error(error))
    }

    /// The right to ask, for as long as the file is open; nothing while another has it.
    pub(super) fn lock(&self) -> Result<Option<File>, ServiceError> {
        let mut folder = fs::DirBuilder::new();
        // The names of its files say where the user lives.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.0).map_err(|error| self.error(error))?;
        let file = File::create(self.0.join("lock")).map_err(|error| self.error(error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(self.error(error)),
        }
    }

    pub(super) fn forget_old_places(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let age = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
            if age > Some(FORGET_AFTER) && entry.file_name().to_string_lossy().contains(',') {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    fn error(&self, reason: impl ToString) -> ServiceError {
        ServiceError::cache(&self.0, reason)
    }
}
