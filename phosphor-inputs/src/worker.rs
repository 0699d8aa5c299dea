//! A thread that does one job at a time for a caller that must not wait.

use std::fmt;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};

/// It works only when it is asked to, so a host that stops drawing stops it too. Dropping it ends
/// the thread, once the job in hand is done. Handing over a job or a result allocates nothing.
pub(crate) struct Worker<Job, Done> {
    jobs: SyncSender<Job>,
    done: Receiver<Done>,
    is_busy: bool,
    /// A browser has no threads, so there a job is done as it is given.
    #[cfg(target_family = "wasm")]
    step: Box<dyn FnMut() -> Option<()> + Send>,
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    /// If the system has no thread to spare, no job is ever done.
    #[cfg_attr(target_family = "wasm", expect(unused_variables, unused_mut))]
    pub(crate) fn start(name: &str, mut work: impl FnMut(Job) -> Done + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, done)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        let mut step = move || outbox.send(work(inbox.recv().ok()?)).ok();
        #[cfg(not(target_family = "wasm"))]
        std::thread::Builder::new().name(name.into()).spawn(move || while step().is_some() {}).ok();
        Self {
            jobs,
            done,
            is_busy: false,
            #[cfg(target_family = "wasm")]
            step: Box::new(step),
        }
    }

    /// Whether there is a job whose result has not been taken.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Does nothing while it is busy.
    pub(crate) fn give(&mut self, job: Job) {
        if !self.is_busy {
            self.is_busy = self.jobs.try_send(job).is_ok();
            #[cfg(target_family = "wasm")]
            (self.step)();
        }
    }

    /// The result of the job, if it is done or the caller `waits`.
    pub(crate) fn take(&mut self, waits: bool) -> Option<Done> {
        let done = match self.is_busy {
            false => return None,
            true if waits => self.done.recv().map_err(TryRecvError::from),
            true => self.done.try_recv(),
        };
        self.is_busy = matches!(done, Err(TryRecvError::Empty));
        done.ok()
    }
}

impl<Job, Done> fmt::Debug for Worker<Job, Done> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").field("is_busy", &self.is_busy).finish_non_exhaustive()
    }
}
