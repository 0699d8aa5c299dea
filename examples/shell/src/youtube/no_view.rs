//! In a build with no web view, one can never be opened.

use raw_window_handle::HasWindowHandle;
use url::Url;

use super::Error;

pub(super) enum View {}

impl View {
    pub(super) fn open(
        _: &impl HasWindowHandle,
        _: [f64; 2],
        _: &Url,
        _: &str,
    ) -> Result<Self, Error> {
        Err(Error::NotBuilt)
    }

    pub(super) fn next_message(&mut self) -> Option<String> {
        match *self {}
    }

    pub(super) fn resize(&self, _: [f64; 2]) {}

    pub(super) fn set_visible(&self, _: bool) {}

    pub(super) fn run(&self, _: &str) {}
}
