//! The frame of a video that is due, decoded ahead on a thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use phosphor_format::values::VideoFrame;

use super::{Decoder, VideoError};

/// One on show, one that a renderer may still hold, and the rest decoded ahead.
const LEAST_FRAMES: usize = 5;
const FRAMES: usize = 12;
/// Of large frames, fewer are kept.
const MOST_PIXELS: usize = 30_000_000;
const MOST_SIDE: u32 = 4096;
/// A decoder that is behind throws frames away, but shows one this often.
const LONGEST_SKIP: Duration = Duration::from_millis(100);
/// Further behind than this, a video slows down and does not hurry later.
const MOST_LAG_S: f64 = 0.5;
/// Times are rounded to microseconds.
const ROUNDING_S: f64 = 2e-6;

#[derive(Debug)]
struct Timed {
    frame: Arc<VideoFrame>,
    from_s: f64,
    until_s: f64,
}

/// A video that plays by your clock, in a loop. Dropping it ends its threads and its `ffmpeg`.
#[derive(Debug)]
pub struct Playback {
    frames: Receiver<Result<Timed, VideoError>>,
    /// Frames go back to be written over, so that playing allocates nothing.
    returns: SyncSender<Arc<VideoFrame>>,
    /// The bits of the video's time that was last asked for.
    due_s: Arc<AtomicU64>,
    shown: Option<Timed>,
    spent: Option<Arc<VideoFrame>>,
    /// How far the video is behind the caller's clock.
    delay_s: f64,
    has_failed: bool,
    error: Option<VideoError>,
}

impl Playback {
    /// Returns at once. A video with a side over 4096 pixels is scaled down.
    pub fn start(file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        Self::start_with(move || file, MOST_SIDE)
    }

    /// `find` may touch the disk.
    pub(crate) fn start_with(
        find: impl FnOnce() -> PathBuf + Send + 'static,
        most_side: u32,
    ) -> Self {
        let ((sender, frames), (returns, returned)) =
            (mpsc::sync_channel(FRAMES + 1), mpsc::sync_channel(FRAMES));
        let due_s = Arc::new(AtomicU64::new(0));
        let due = due_s.clone();
        let spawned = std::thread::Builder::new().name("video".into()).spawn(move || {
            let shared = Arc::downgrade(&due);
            let is_wanted = Box::new(move || shared.strong_count() > 1);
            let decoded = Decoder::open_while(&find(), most_side.min(MOST_SIDE), is_wanted)
                .and_then(|decoder| decode(decoder, &due, &sender, &returned));
            decoded.or_else(|error| sender.send(Err(error))).ok();
        });
        let error = spawned.err().map(VideoError::undecodable);
        Self {
            frames,
            returns,
            due_s,
            shown: None,
            spent: None,
            delay_s: 0.0,
            has_failed: false,
            error,
        }
    }

    /// The frame for this many seconds in, or the latest that is decoded; nothing before the first
    /// and after a failure. It never waits or allocates. Time must not go back.
    pub fn frame_at(&mut self, seconds: f64) -> Option<&Arc<VideoFrame>> {
        let ready_s = self.shown.as_ref().map_or(0.0, |shown| shown.until_s);
        self.delay_s = self.delay_s.max(seconds - ready_s - MOST_LAG_S);
        self.advance(seconds - self.delay_s, false)
    }

    /// As [`frame_at`](Self::frame_at), but it waits for exactly that frame.
    pub fn wait_for(&mut self, seconds: f64) -> Option<&Arc<VideoFrame>> {
        self.advance(seconds, true)
    }

    /// Why it has stopped, once.
    pub fn take_error(&mut self) -> Option<VideoError> {
        self.error.take()
    }

    pub(crate) fn has_passed(&self, seconds: f64) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.from_s > seconds + ROUNDING_S)
    }

    pub(crate) fn is_starting(&self) -> bool {
        self.shown.is_none() && !self.has_failed
    }

    fn advance(&mut self, seconds: f64, waits: bool) -> Option<&Arc<VideoFrame>> {
        let seconds = seconds + ROUNDING_S;
        self.due_s.store(seconds.to_bits(), Ordering::Relaxed);
        // By now the caller has let go of the frame before the one that it was last given.
        self.spent.take().map(|frame| self.returns.try_send(frame));
        while self.shown.as_ref().is_none_or(|shown| shown.until_s <= seconds) {
            match if waits { self.frames.recv().ok() } else { self.frames.try_recv().ok() } {
                Some(Ok(next)) => match self.shown.replace(next) {
                    Some(old) if self.spent.is_some() => drop(self.returns.try_send(old.frame)),
                    old => self.spent = old.map(|old| old.frame),
                },
                Some(Err(error)) => {
                    (self.shown, self.has_failed, self.error) = (None, true, Some(error))
                }
                None => break,
            }
        }
        self.shown.as_ref().map(|shown| &shown.frame)
    }
}

/// It ends well when the playback is dropped.
fn decode(
    mut decoder: Decoder,
    due_s: &AtomicU64,
    frames: &SyncSender<Result<Timed, VideoError>>,
    returned: &Receiver<Arc<VideoFrame>>,
) -> Result<(), VideoError> {
    let format = decoder.format();
    let count =
        (MOST_PIXELS / (format.size[0] * format.size[1]) as usize).clamp(LEAST_FRAMES, FRAMES);
    let mut free: Vec<_> = (0..count).map(|_| Arc::new(VideoFrame::new(format))).collect();
    while let Some(mut frame) = free.pop().or_else(|| {
        // Several in a row cost less than one at a time, as the caches stay warm.
        free.extend(returned.iter().take(count / 2));
        free.pop()
    }) {
        let (start, mut from_s) = (Instant::now(), decoder.next_s());
        decoder.read(Arc::make_mut(&mut frame))?;
        while decoder.next_s() <= f64::from_bits(due_s.load(Ordering::Relaxed))
            && start.elapsed() < LONGEST_SKIP
        {
            from_s = decoder.next_s();
            decoder.read(Arc::make_mut(&mut frame))?;
        }
        if frames.send(Ok(Timed { frame, from_s, until_s: decoder.next_s() })).is_err() {
            break;
        }
    }
    Ok(())
}
