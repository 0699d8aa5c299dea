//! The frames of a video and their times, pass after pass.
//!
//! ffmpeg can loop by itself, but then holds the last frame of a trimmed file for seconds, and in
//! some containers loses frames or spins. So the first pass is a plain run, which tells how many
//! frames there are. The next run is started before that ends. It loops only where that is known to
//! lose nothing, and its seams are timed here.

use std::fmt;
use std::path::{Path, PathBuf};

use phosphor_format::values::{VideoFormat, VideoFrame};

use super::VideoError;
use super::probe::{Plan, probe};
use super::process::{Next, Process};

/// How long before the end of a pass the next run is started.
const LEAD_S: f64 = 1.5;
const LEAST_FRAME_S: f64 = 1e-4;
const USUAL_FRAME_S: f64 = 1.0 / 30.0;

/// The frames of a video, in order and without end: after the last comes the first again.
///
/// They are upright, with square pixels. Use it on the thread that opened it: on Linux, `ffmpeg` is
/// killed when that thread ends. For a frame loop, use a [`Playback`](super::Playback).
pub struct Decoder {
    file: PathBuf,
    plan: Plan,
    is_wanted: Box<dyn Fn() -> bool>,
    process: Process,
    successor: Option<Process>,
    /// How many frames a pass has, once one has ended well; and how many of this one have been read.
    pass_frames: Option<u64>,
    frames: u64,
    /// Whether the file had no damage, so that the length that it states is true.
    is_whole: bool,
    pass_start_s: f64,
    /// What to add to the times that ffmpeg gives.
    shift_s: f64,
    next_s: f64,
    /// How long the last frame lasted. It is the best guess for one whose end is not told.
    frame_s: f64,
}

impl Decoder {
    /// Waits until the first frame is decoded. A video with a side over `most_side` is scaled down.
    ///
    /// # Errors
    /// Each [`VideoError`].
    pub fn open(file: &Path, most_side: u32) -> Result<Self, VideoError> {
        Self::open_while(file, most_side, Box::new(|| true))
    }

    /// It stops waiting for ffmpeg once it is no longer wanted.
    pub(super) fn open_while(
        file: &Path,
        most_side: u32,
        is_wanted: Box<dyn Fn() -> bool>,
    ) -> Result<Self, VideoError> {
        let plan = probe(file, most_side)?;
        let mut process = Process::start(file, &plan, false)?;
        let shift_s = -process.first(&is_wanted)?.unwrap_or(0.0);
        Ok(Self {
            file: file.into(),
            plan,
            is_wanted,
            process,
            successor: None,
            pass_frames: None,
            frames: 0,
            is_whole: false,
            pass_start_s: 0.0,
            shift_s,
            next_s: 0.0,
            frame_s: USUAL_FRAME_S,
        })
    }

    /// That of each frame.
    pub fn format(&self) -> VideoFormat {
        self.plan.format
    }

    /// When the frame that will be read next is due, in seconds from the first.
    pub fn next_s(&self) -> f64 {
        self.next_s
    }

    /// Reads the next frame into `frame`, which is replaced if it is of another format.
    ///
    /// # Errors
    /// `ffmpeg` has stalled, or has ended and cannot start again.
    pub fn read(&mut self, frame: &mut VideoFrame) -> Result<(), VideoError> {
        if *frame.format() != self.plan.format {
            *frame = VideoFrame::new(self.plan.format);
        }
        if self.process.read(frame.bytes_mut()).is_err() {
            let first_s = self.start_again(false)?;
            self.begin_pass(self.next_s, first_s);
            self.process.read(frame.bytes_mut())?;
        }
        self.frames += 1;
        let is_near_end = self.next_s - self.pass_start_s > self.plan.about_s - LEAD_S;
        if is_near_end && !self.process.loops && self.successor.is_none() {
            self.successor = Some(Process::start(&self.file, &self.plan, self.plan.can_loop)?);
        }

        let (time_s, is_seam) = match self.process.next(&self.is_wanted)? {
            Next::Frame(time_s) => {
                (time_s, self.process.loops && Some(self.frames) == self.pass_frames)
            }
            Next::End { is_success, error } => {
                self.is_whole = is_success && error.is_none();
                (self.start_again(is_success && !self.process.loops)?, true)
            }
        };
        let (least_s, usual_s) = (self.next_s + LEAST_FRAME_S, self.next_s + self.frame_s);
        let next_s = match time_s.map(|time_s| time_s + self.shift_s) {
            _ if is_seam => {
                let stated_s = self
                    .plan
                    .length_s
                    .filter(|_| self.is_whole)
                    .map(|length_s| self.pass_start_s + length_s);
                self.begin_pass(
                    stated_s.filter(|end_s| *end_s >= least_s).unwrap_or(usual_s),
                    time_s,
                );
                self.pass_start_s
            }
            // Times stand still or go back in files that were joined.
            Some(next_s) if next_s < least_s => {
                self.shift_s += usual_s - next_s;
                usual_s
            }
            next_s => next_s.unwrap_or(usual_s),
        };
        (self.frame_s, self.next_s) = (next_s - self.next_s, next_s);
        Ok(())
    }

    /// Goes over to another run of ffmpeg, and gives the time of its first frame.
    fn start_again(&mut self, was_a_pass: bool) -> Result<Option<f64>, VideoError> {
        self.pass_frames = was_a_pass.then_some(self.frames);
        self.process = match self.successor.take().filter(|_| was_a_pass) {
            Some(successor) => successor,
            None => Process::start(&self.file, &self.plan, self.plan.can_loop && was_a_pass)?,
        };
        self.process.first(&self.is_wanted)
    }

    fn begin_pass(&mut self, start_s: f64, first_s: Option<f64>) {
        (self.pass_start_s, self.shift_s, self.frames) =
            (start_s, start_s - first_s.unwrap_or(0.0), 0);
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("file", &self.file).finish_non_exhaustive()
    }
}
