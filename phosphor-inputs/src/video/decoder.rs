//! A running ffmpeg, and the frames that it gives.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use phosphor_format::values::{VideoFormat, VideoFrame};

use super::probe::{Plan, STREAM, probe};
use super::{VideoError, program};

/// Raw frames have no times, so each one's is printed among the errors, in microseconds. Then they
/// are given even times, so that no version of ffmpeg adds or drops one to keep a rate.
const TIMING: &str = "settb=1/1000000,metadata=add:key=k:value=1,\
    metadata=print:direct=1:file='pipe\\:2',settb=1/25,setpts=N";
const PATIENCE: Duration = Duration::from_secs(20);
/// A file of which nothing decodes would be looped over for ever.
const MOST_ERRORS_IN_A_ROW: u32 = 2_000;
const LEAST_FRAME_S: f64 = 1e-4;
const USUAL_FRAME_S: f64 = 1.0 / 30.0;

/// The frames of a video, in order and without end: after the last comes the first again.
///
/// They are upright, with square pixels. Use it on the thread that opened it: on Linux, `ffmpeg` is
/// killed when that thread ends. For a frame loop, use a [`Playback`](super::Playback).
pub struct Decoder {
    file: PathBuf,
    plan: Plan,
    process: Process,
    /// What to add to the times of this process.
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
        let plan = probe(file, most_side)?;
        let (process, first_s) = Process::start(file, &plan)?;
        Ok(Self {
            file: file.into(),
            plan,
            process,
            shift_s: -first_s,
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
        let read = self.process.pixels.read_exact(frame.bytes_mut());
        read.map_err(|_| VideoError::undecodable("ffmpeg ended in the middle of a frame"))?;
        let usual_s = self.next_s + self.frame_s;
        let time_s = match self.process.next_time() {
            Err(End::Stalled(error)) => return Err(error),
            // It cannot go back to the start of every file by itself.
            Err(End::Ended(_)) => {
                let first_s;
                (self.process, first_s) = Process::start(&self.file, &self.plan)?;
                self.shift_s = usual_s - first_s;
                Some(first_s)
            }
            Ok(time_s) => time_s,
        };
        // Times stand still or go back in files that were joined, and where some containers loop.
        if let Some(time_s) =
            time_s.filter(|time_s| time_s + self.shift_s < self.next_s + LEAST_FRAME_S)
        {
            self.shift_s = usual_s - time_s;
        }
        let next_s = time_s.map_or(usual_s, |time_s| time_s + self.shift_s);
        (self.frame_s, self.next_s) = (next_s - self.next_s, next_s);
        Ok(())
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("file", &self.file).finish_non_exhaustive()
    }
}

/// Why no more frames come.
enum End {
    Ended(VideoError),
    Stalled(VideoError),
}

/// A frame's time, if it has one; or the last word of the log.
type Told = Result<Option<f64>, End>;

/// Kills it on drop.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Process {
    _running: Running,
    pixels: ChildStdout,
    times: Receiver<Told>,
}

impl Process {
    /// Also gives the time of its first frame.
    fn start(file: &Path, plan: &Plan) -> Result<(Self, f64), VideoError> {
        let (stream, filters) = (format!("0:{STREAM}"), format!("{},{TIMING}", plan.filters));
        let before = ["-nostdin", "-an", "-stream_loop", "-1"];
        let after = [
            "-map",
            &stream,
            "-vf",
            &filters,
            "-r",
            "25",
            "-threads",
            "1",
            "-avioflags",
            "direct",
            "-f",
            "rawvideo",
            "pipe:1",
        ];
        let mut running = Running(program::start("ffmpeg", &before, file, &after)?);
        let pipes = running.0.stdout.take().zip(running.0.stderr.take());
        let (pixels, log) = pipes.ok_or_else(|| VideoError::undecodable("ffmpeg has no pipes"))?;
        // A frame then crosses in a few turns rather than fifty.
        #[cfg(target_os = "linux")]
        rustix::pipe::fcntl_setpipe_size(&pixels, 1 << 20).ok();

        let (sender, times) = mpsc::sync_channel(256);
        let thread = std::thread::Builder::new().name("video log".into());
        thread
            .spawn(move || read_log(BufReader::new(log), &sender))
            .map_err(VideoError::undecodable)?;
        let process = Self { _running: running, pixels, times };
        let first_s =
            process.next_time().map_err(|(End::Ended(error) | End::Stalled(error))| error)?;
        Ok((process, first_s.unwrap_or(0.0)))
    }

    fn next_time(&self) -> Told {
        self.times.recv_timeout(PATIENCE).unwrap_or_else(|_: RecvTimeoutError| {
            Err(End::Stalled(VideoError::undecodable(format!(
                "ffmpeg gave no frame in {PATIENCE:?}"
            ))))
        })
    }
}

fn read_log(mut log: impl BufRead, times: &SyncSender<Told>) -> Option<()> {
    let (mut bytes, mut errors, mut first_error) = (Vec::new(), 0, String::new());
    while errors < MOST_ERRORS_IN_A_ROW
        && log.read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0)
    {
        let line = String::from_utf8_lossy(&bytes);
        // A decoder's thread may have begun an error on the same line.
        if let Some((_, rest)) = line.split_once(" pts:").filter(|_| line.contains(" pts_time:")) {
            let microseconds = rest.split(' ').next().and_then(|number| number.parse::<f64>().ok());
            times.send(Ok(microseconds.map(|count| count / 1e6))).ok()?;
            errors = 0;
        } else if line.trim() != "k=1" {
            if errors == 0 {
                program::reason(&line).clone_into(&mut first_error);
            }
            errors += 1;
        }
        bytes.clear();
    }
    let reason = if errors == 0 { "ffmpeg found no frame" } else { &first_error };
    times.send(Err(End::Ended(VideoError::undecodable(reason)))).ok()
}
