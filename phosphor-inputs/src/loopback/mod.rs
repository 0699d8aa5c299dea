//! Capture of what the machine is playing.

#[cfg(any(windows, target_vendor = "apple"))]
#[path = "cpal.rs"]
mod backend;
#[cfg(all(unix, not(target_vendor = "apple")))]
#[path = "pulse.rs"]
mod backend;
mod stream;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use phosphor_music::Analyzer;

pub use self::stream::Format;
use self::stream::{Stream, Tap};
use crate::Event;

const RETRY_AFTER_FAILURE: Duration = Duration::from_millis(500);
const RETRY_AFTER_CHANGE: Duration = Duration::from_millis(50);

/// Listens to the default output: through PulseAudio or PipeWire, WASAPI, or Core Audio on macOS
/// 14.6 and later. **It never opens a microphone.**
///
/// A thread of its own follows the default output, and comes back after unplugging or a restart of
/// the sound server. Meanwhile it gives silence. The thread ends when this is dropped. Nothing is
/// stored, and playback is not changed.
///
/// ```no_run
/// use phosphor_inputs::Loopback;
/// use phosphor_inputs::music::Analyzer;
///
/// let (mut loopback, mut music) = (Loopback::start(), Analyzer::new(48_000, 2)?);
/// loop {
///     loopback.feed(&mut music);
///     println!("kick {:.2}", music.frame().drums.kick);
///     std::thread::sleep(std::time::Duration::from_millis(16));
/// }
/// # Ok::<(), phosphor_inputs::music::Error>(())
/// ```
#[derive(Debug)]
pub struct Loopback {
    news: Receiver<(Event, Option<Stream>)>,
    stream: Option<Stream>,
    event: Option<Event>,
    /// Never sent on. The thread ends when it finds this gone.
    _alive: Sender<()>,
}

impl Loopback {
    /// Starts listening, and returns at once. What goes wrong is told by [`take_event`](Self::take_event).
    pub fn start() -> Self {
        let ((sender, news), (_alive, alive)) = (mpsc::channel(), mpsc::channel());
        let mut link = Link { news: sender, alive, last: None };
        let spawned = std::thread::Builder::new().name("loopback".into()).spawn(move || link.run());
        Self {
            news,
            stream: None,
            event: spawned.err().map(|error| Event::Deaf { reason: error.to_string() }),
            _alive,
        }
    }

    /// Gives `hear` the interleaved samples that have come since the last call, in a few pieces. It
    /// never waits.
    ///
    /// Only the newest 0.25 s is given, so delay never builds up. An output that has sent nothing for
    /// 0.1 s is taken to be sending zeros.
    pub fn read(&mut self, hear: impl FnMut(Format, &[f32])) {
        for (event, stream) in self.news.try_iter() {
            self.event = Some(event);
            // With no new stream, the old one goes on as the clock for silence.
            self.stream = stream.or(self.stream.take());
        }
        if let Some(stream) = &mut self.stream {
            stream.read(Instant::now(), hear);
        }
    }

    /// As [`read`](Self::read), into an analyzer, whose format is made to follow the output's.
    pub fn feed(&mut self, analyzer: &mut Analyzer) {
        self.read(|format, samples| {
            if analyzer.set_format(format.rate, format.channels).is_ok() {
                analyzer.push(samples);
            }
        });
    }

    /// What has become of capture, as of the last read, if that is news. A failure that goes on is
    /// told once.
    pub fn take_event(&mut self) -> Option<Event> {
        self.event.take()
    }
}

/// Why a backend stopped, for the user.
type Failure = Box<dyn std::error::Error>;

/// The thread's end of a [`Loopback`].
struct Link {
    news: Sender<(Event, Option<Stream>)>,
    alive: Receiver<()>,
    last: Option<Event>,
}

impl Link {
    fn run(&mut self) {
        loop {
            // It returns well when the output has changed.
            let pause = backend::capture(self).map_or_else(
                |failure| {
                    let event = Event::Deaf { reason: failure.to_string() };
                    if !matches!(self.last.replace(event.clone()), Some(Event::Deaf { .. })) {
                        self.news.send((event, None)).ok();
                    }
                    RETRY_AFTER_FAILURE
                },
                |()| RETRY_AFTER_CHANGE,
            );
            if self.alive.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn is_wanted(&self) -> bool {
        self.alive.try_recv() != Err(TryRecvError::Disconnected)
    }

    /// The two ends of a stream, if it can be analysed.
    fn ring(format: Format) -> Result<(Tap, Stream), Failure> {
        Analyzer::check_format(format.rate, format.channels)?;
        Ok(Stream::new(format, Instant::now()))
    }

    /// Hands over a stream that has started.
    fn announce(&mut self, output: String, stream: Stream) {
        self.news.send((self.last.insert(Event::Listening { output }).clone(), Some(stream))).ok();
    }
}
