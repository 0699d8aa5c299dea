//! Each file of a folder once, dealt while the folder is still being scanned.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::scan::{self, Found};

#[derive(Debug)]
pub(super) struct Round {
    /// Until it has ended.
    scan: Option<Receiver<Found>>,
    shuffler: Option<fastrand::Rng>,
    unshown: VecDeque<PathBuf>,
    /// How many files there are of each format that is not shown.
    pub other_formats: BTreeMap<&'static str, usize>,
    pub unreadable: Option<String>,
}

impl Round {
    /// It gives the scan this long to end. If it does, the order depends on `shuffler` alone.
    pub(super) fn start(
        folder: PathBuf,
        mut shuffler: Option<fastrand::Rng>,
        patience: Duration,
    ) -> Self {
        let scan = Some(scan::start(folder, shuffler.as_mut().map(fastrand::Rng::fork)));
        let (unshown, other_formats) = Default::default();
        let mut round = Self { scan, shuffler, unshown, other_formats, unreadable: None };
        let start = Instant::now();
        while patience.checked_sub(start.elapsed()).is_some_and(|left| round.gather(left)) {}
        if round.shuffler.is_some() && round.is_scanned() {
            round
                .unshown
                .make_contiguous()
                .sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        }
        round
    }

    pub(super) fn is_scanned(&self) -> bool {
        self.scan.is_none()
    }

    /// The next file. It waits for the scan only while there is none and `is_wanted`.
    pub(super) fn deal(&mut self, is_wanted: impl Fn() -> bool) -> Option<PathBuf> {
        // A quick disk may find files as fast as they are taken, for longer than a photo should wait.
        const MOST_AT_ONCE: usize = 100_000;
        (0..MOST_AT_ONCE).take_while(|_| self.gather(Duration::ZERO)).count();
        while self.unshown.is_empty() && !self.is_scanned() && is_wanted() {
            self.gather(Duration::from_millis(200));
        }
        match &mut self.shuffler {
            Some(shuffler) if !self.unshown.is_empty() => {
                self.unshown.swap_remove_back(shuffler.u64(..self.unshown.len() as u64) as usize)
            }
            _ => self.unshown.pop_front(),
        }
    }

    pub(super) fn put_back(&mut self, path: PathBuf) {
        self.unshown.push_back(path);
    }

    /// Whether the scan gave one more thing in that time.
    fn gather(&mut self, wait: Duration) -> bool {
        let Some(scan) = &self.scan else { return false };
        match scan.recv_timeout(wait) {
            Ok(Found::Photo(path)) => self.unshown.push_back(path),
            Ok(Found::OtherFormat(ending)) => *self.other_formats.entry(ending).or_default() += 1,
            Ok(Found::Unreadable(reason)) => self.unreadable = Some(reason),
            Ok(Found::Folder) => {}
            Err(error) => {
                self.scan.take_if(|_| error == RecvTimeoutError::Disconnected);
                return false;
            }
        }
        true
    }
}
