//! What is done about a font or a character that a text lacks.

use std::collections::VecDeque;

use phosphor_format::Font;

use super::{Drawn, Line};
use crate::{Config, Event};
#[cfg(feature = "google-fonts")]
use {super::FontError, super::GoogleFonts, crate::worker::Worker};

#[cfg(feature = "google-fonts")]
type Download = (GoogleFonts, String, bool);

/// It tells of each lack once, and downloads what it may.
#[derive(Debug, Default)]
pub(super) struct Supply {
    pub events: VecDeque<Event>,
    lacking_fonts: Vec<Font>,
    lacking_characters: String,
    #[cfg(feature = "google-fonts")]
    queue: VecDeque<(String, bool)>,
    /// Apart from the typesetter's thread, so that a stalled download stops no clock.
    #[cfg(feature = "google-fonts")]
    downloader: Option<Worker<Download, Result<(), Event>>>,
}

impl Supply {
    /// Lets every font be tried again.
    pub(super) fn forget(&mut self) {
        self.lacking_fonts.clear();
        self.lacking_characters.clear();
        #[cfg(feature = "google-fonts")]
        self.queue.clear();
    }

    #[cfg_attr(not(feature = "google-fonts"), expect(unused_variables))]
    pub(super) fn note(&mut self, line: &Line, drawn: &Drawn, config: &Config) {
        let characters: String =
            drawn.missing.chars().filter(|c| !self.lacking_characters.contains(*c)).collect();
        if !characters.is_empty() {
            self.lacking_characters.push_str(&characters);
            self.tell(Event::NoGlyphs { characters });
        }
        if drawn.has_font || self.lacking_fonts.contains(&line.font) {
            return;
        }
        let font = line.font.clone();
        self.lacking_fonts.push(font.clone());
        let event = match &font {
            #[cfg(feature = "google-fonts")]
            Font::Google { family, bold } if config.google_fonts.may_download => {
                return self.queue.push_back((family.clone(), *bold));
            }
            Font::Google { .. } if cfg!(feature = "google-fonts") => {
                Event::FontNeedsConsent { font }
            }
            Font::Google { .. } => {
                Event::NoFont { font, reason: "this build has no Google Fonts".into() }
            }
            _ => Event::NoFont { font, reason: "it is not installed".into() },
        };
        self.tell(event);
    }

    /// Moves downloads along, and gives whether a font has come.
    #[cfg(feature = "google-fonts")]
    pub(super) fn download(&mut self, waits: bool, config: &Config) -> bool {
        let mut has_news = false;
        loop {
            match self.downloader.as_mut().and_then(|downloader| downloader.take(waits)) {
                Some(Ok(())) => has_news = true,
                Some(Err(event)) => self.tell(event),
                None => {}
            }
            if self.downloader.as_ref().is_some_and(Worker::is_busy) {
                return has_news;
            }
            let Some((family, bold)) = self.queue.pop_front() else {
                self.downloader = None;
                return has_news;
            };
            let downloader = self.downloader.get_or_insert_with(|| Worker::start("fonts", fetch));
            downloader.give((config.google_fonts.clone(), family, bold));
        }
    }

    #[cfg(not(feature = "google-fonts"))]
    pub(super) fn download(&mut self, _: bool, _: &Config) -> bool {
        false
    }

    fn tell(&mut self, event: Event) {
        // A host need not take them.
        const MOST_EVENTS: usize = 32;
        if self.events.len() < MOST_EVENTS {
            self.events.push_back(event);
        }
    }
}

#[cfg(feature = "google-fonts")]
fn fetch((google, family, bold): Download) -> Result<(), Event> {
    google.get(&family, bold).map(drop).map_err(|error: FontError| Event::NoFont {
        font: Font::Google { family, bold },
        reason: error.to_string(),
    })
}
