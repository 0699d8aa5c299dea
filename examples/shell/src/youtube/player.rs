//! When the player is shown, and what it tells its host.

use std::fmt;
use std::time::{Duration, Instant};

use raw_window_handle::HasWindowHandle;
use url::Url;

use super::Link;
use super::view::View;

const REAL_SITE: &str = "https://www.youtube.com";
/// YouTube allows no smaller player, in logical pixels.
const LEAST_SIDE: f64 = 200.0;

/// Who embeds the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// Your app's id, such as `com.example.saver`. YouTube plays nothing for an app that gives none.
    pub app_id: String,
    /// A mock to ask in place of YouTube: a scheme and a host.
    pub site: Option<String>,
    /// How long the video may take to start, and the page to answer. The default is 20 s.
    pub timeout: Duration,
}

impl Config {
    /// For the real YouTube.
    pub fn new(app_id: impl Into<String>) -> Self {
        Self { app_id: app_id.into(), site: None, timeout: Duration::from_secs(20) }
    }
}

/// Why the video does not play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The feature `youtube` is off.
    #[error("this build has no web view; build it with `--features youtube`")]
    NotBuilt,
    /// The system's web view could not be made.
    #[error("the web view cannot be opened: {reason}")]
    NoView {
        /// What the system said.
        reason: String,
    },
    /// The player gave one of its error codes.
    #[error("{} (error {code})", explain(*code))]
    Code {
        /// Such as 150.
        code: u32,
    },
    /// The player shows an error.
    #[error("the player says: {text}")]
    Notice {
        /// Its words.
        text: String,
    },
    /// No player came in time.
    #[error("the player did not load; the machine may be offline")]
    NoPlayer,
    /// The player came, and the video did not start in time.
    #[error("the video did not start")]
    NoStart,
    /// The page has crashed or hangs.
    #[error("the player has stopped answering")]
    Silent,
}

fn explain(code: u32) -> &'static str {
    match code {
        2 => "YouTube does not accept the link",
        5 => "the web view cannot decode the video",
        100 => "the video is private, or has been removed",
        101 | 150 => "the video's owner does not let it play outside YouTube",
        153 => "YouTube does not accept this app's id",
        _ => "the player has failed",
    }
}

/// What has happened in the player. Input over it comes as these, and not to the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The video has started.
    Playing,
    /// The player is gone for good, and the window shows again.
    Failed(Error),
    /// A key went down. It has the web's name for it: `q`, `Escape`, `ArrowLeft`, or a space.
    Key(String),
    /// A button, a finger or the wheel.
    Press,
    /// The pointer is here, in logical pixels from the top left. It may not have moved.
    Pointer([f64; 2]),
}

/// The embedded player, which covers a window once it is ready. It keeps no cookies, opens no other
/// window, and may use no camera or microphone. Drop it before the window.
pub struct WebPlayer {
    view: Option<View>,
    timeout: Duration,
    /// When the present wait for the start began, and when the page last spoke.
    waiting_since: Option<Instant>,
    heard_at: Instant,
    polled_at: Instant,
    is_ready: bool,
    fits: bool,
    is_paused: bool,
}

impl WebPlayer {
    /// Starts to load the player, unseen. `size` is the window's, in logical pixels.
    ///
    /// # Errors
    /// [`Error::NotBuilt`] or [`Error::NoView`].
    pub fn open(
        window: &impl HasWindowHandle,
        size: [f64; 2],
        link: &Link,
        config: &Config,
    ) -> Result<Self, Error> {
        let address = |text: &str| {
            Url::parse(text).map_err(|error| Error::NoView {
                reason: format!("`{text}` is no address: {error}"),
            })
        };
        let page = link.embed(address(config.site.as_deref().unwrap_or(REAL_SITE))?);
        let referer =
            address(&format!("https://{}", config.app_id))?.origin().ascii_serialization();
        let (view, now) = (Some(View::open(window, size, &page, &referer)?), Instant::now());
        let mut player = Self {
            view,
            timeout: config.timeout,
            waiting_since: Some(now),
            heard_at: now,
            polled_at: now,
            is_ready: false,
            fits: false,
            is_paused: false,
        };
        player.resize(size);
        Ok(player)
    }

    /// Whether it covers the window.
    pub fn is_showing(&self) -> bool {
        self.view.is_some() && self.is_ready && self.fits
    }

    /// Follows the window. In one under 200 logical pixels a side it is paused and hidden.
    pub fn resize(&mut self, size: [f64; 2]) {
        self.change(|player| player.fits = size[0].min(size[1]) >= LEAST_SIDE);
        self.view.iter().for_each(|view| view.resize(size));
    }

    /// Stops or resumes the video.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        let action = if is_paused || !self.is_showing() { "pause" } else { "play" };
        self.view
            .iter()
            .for_each(|view| view.run(&format!("document.querySelector('video')?.{action}()")));
    }

    /// Lets the web view work, and gives the next event.
    pub fn poll(&mut self) -> Option<Event> {
        // Time in which the host stood still, as in sleep, is not the page's fault.
        let now = Instant::now();
        if now - std::mem::replace(&mut self.polled_at, now) > self.timeout / 4
            || !self.fits
            || self.is_paused
        {
            (self.heard_at, self.waiting_since) = (now, self.waiting_since.map(|_| now));
        }
        let event = loop {
            let Some(message) = self.view.as_mut()?.next_message() else {
                break self.overdue(now)?;
            };
            self.heard_at = now;
            if let Some(event) = self.hear(&message) {
                break event;
            }
        };
        self.view.take_if(|_| matches!(event, Event::Failed(_)));
        Some(event)
    }

    fn hear(&mut self, message: &str) -> Option<Event> {
        let (word, rest) = message.split_once(' ').unwrap_or((message, ""));
        if matches!(word, "ready" | "playing") {
            self.change(|player| player.is_ready = true);
        }
        Some(match word {
            "playing" if !self.fits || self.is_paused => {
                self.set_paused(self.is_paused);
                return None;
            }
            "playing" => self.waiting_since.take().map(|_| Event::Playing)?,
            "error" => Event::Failed(Error::Code { code: rest.parse().unwrap_or(0) }),
            "notice" => Event::Failed(Error::Notice { text: rest.into() }),
            "key" => Event::Key(rest.into()),
            "press" => Event::Press,
            "move" => rest
                .split_once(' ')
                .and_then(|(x, y)| Some(Event::Pointer([x.parse().ok()?, y.parse().ok()?])))?,
            _ => return None,
        })
    }

    fn overdue(&self, now: Instant) -> Option<Event> {
        let error = match self.waiting_since {
            None => Error::Silent,
            Some(_) if self.is_ready => Error::NoStart,
            Some(_) => Error::NoPlayer,
        };
        (now - self.waiting_since.unwrap_or(self.heard_at) > self.timeout)
            .then_some(Event::Failed(error))
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        let was_showing = self.is_showing();
        change(self);
        if self.is_showing() != was_showing {
            self.view.iter().for_each(|view| view.set_visible(!was_showing));
            self.set_paused(self.is_paused);
        }
    }
}

impl fmt::Debug for WebPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebPlayer").field("is_showing", &self.is_showing()).finish_non_exhaustive()
    }
}
