//! One run of ffmpeg over a video.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::probe::{Plan, STREAM};
use super::{VideoError, program};

/// Raw frames have no times, so each one's is printed among the errors, in microseconds. Then they
/// are given even times, since ffmpeg complains of any that go back.
const TIMING: &str = "settb=1/1000000,metadata=add:key=k:value=1,\
    metadata=print:direct=1:file='pipe\\:2',settb=1/25,setpts=N";
const LOOK_EVERY: Duration = Duration::from_millis(100);
const MOST_LOOKS: u32 = 200;

pub(super) enum Next {
    /// One can be read. It has this time, if it has one.
    Frame(Option<f64>),
    /// With the first error that it met.
    End { is_success: bool, error: Option<String> },
}

/// It is killed on drop.
pub(super) struct Process {
    child: Child,
    pixels: Box<dyn Read>,
    log: Receiver<Next>,
    pub loops: bool,
}

impl Process {
    /// Returns at once. It decodes a few frames, and waits until they are read.
    pub(super) fn start(file: &Path, plan: &Plan, loops: bool) -> Result<Self, VideoError> {
        let (stream, filters) = (format!("0:{STREAM}"), format!("{},{TIMING}", plan.filters));
        let before = [
            "-nostdin",
            "-threads",
            plan.threads,
            "-filter_threads",
            plan.threads,
            "-an",
            "-stream_loop",
            if loops { "-1" } else { "0" },
        ];
        let raw = "-fps_mode passthrough -enc_time_base 1/25 -threads 1 -avioflags direct -f rawvideo pipe:1".split(' ');
        let after: Vec<_> = ["-map", &stream, "-vf", &filters].into_iter().chain(raw).collect();
        let (pixels, output) =
            program::channel(LOOK_EVERY * MOST_LOOKS).map_err(VideoError::undecodable)?;
        let (sender, log) = mpsc::sync_channel(256);
        let child = program::start("ffmpeg", &before, file, &after, output)?;
        let mut process = Self { child, pixels: Box::new(pixels), log, loops };
        let errors = process.child.stderr.take().map(BufReader::new);
        let thread = std::thread::Builder::new().name("video log".into());
        thread.spawn(move || read_log(errors?, &sender)).map_err(VideoError::undecodable)?;
        Ok(process)
    }

    /// The time of its first frame.
    pub(super) fn first(
        &mut self,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<f64>, VideoError> {
        match self.next(is_wanted)? {
            Next::Frame(time_s) => Ok(time_s),
            Next::End { error: Some(error), .. } if error.contains("fps_mode") => {
                Err(VideoError::undecodable("it takes ffmpeg 5.1 or later"))
            }
            Next::End { error, .. } => {
                Err(VideoError::undecodable(error.as_deref().unwrap_or("it has no frames")))
            }
        }
    }

    pub(super) fn next(&mut self, is_wanted: impl Fn() -> bool) -> Result<Next, VideoError> {
        let mut looks =
            (0..MOST_LOOKS).take_while(|_| is_wanted()).map(|_| self.log.recv_timeout(LOOK_EVERY));
        match looks.find(|look| !matches!(look, Err(RecvTimeoutError::Timeout))) {
            Some(Ok(Next::End { error, .. })) => Ok(Next::End {
                is_success: self.child.wait().is_ok_and(|status| status.success()),
                error,
            }),
            Some(Ok(frame)) => Ok(frame),
            _ => Err(VideoError::undecodable(format!(
                "ffmpeg gave no frame in {:?}",
                LOOK_EVERY * MOST_LOOKS
            ))),
        }
    }

    pub(super) fn read(&mut self, frame: &mut [u8]) -> Result<(), VideoError> {
        self.pixels
            .read_exact(frame)
            .map_err(|_| VideoError::undecodable("ffmpeg stopped in the middle of a frame"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn read_log(mut log: impl BufRead, news: &SyncSender<Next>) -> Option<()> {
    let (mut bytes, mut error) = (Vec::new(), None);
    while log.read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        let line = String::from_utf8_lossy(&bytes);
        // A decoder's thread may have begun an error on the same line.
        if let Some((_, rest)) = line.split_once(" pts:").filter(|_| line.contains(" pts_time:")) {
            let microseconds = rest.split(' ').next().and_then(|number| number.parse::<f64>().ok());
            news.send(Next::Frame(microseconds.map(|count| count / 1e6))).ok()?;
        } else if line.trim() != "k=1" {
            error.get_or_insert_with(|| program::reason(&line).to_owned());
        }
        bytes.clear();
    }
    news.send(Next::End { is_success: false, error }).ok()
}
