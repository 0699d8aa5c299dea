//! The system's web view, as a child of a window.

use std::sync::mpsc::{self, Receiver};

use raw_window_handle::HasWindowHandle;
use url::Url;
use wry::dpi::{LogicalPosition, LogicalSize};
use wry::http::header::REFERER;
use wry::http::{HeaderMap, HeaderValue};
use wry::{NewWindowResponse, PermissionResponse, Rect, WebView, WebViewBuilder};

use super::Error;

pub(super) struct View {
    /// It is only taken on drop.
    view: Option<WebView>,
    messages: Receiver<String>,
}

fn no_view(reason: impl ToString) -> Error {
    Error::NoView { reason: reason.to_string() }
}

fn bounds([width, height]: [f64; 2]) -> Rect {
    let size = LogicalSize::new(width.max(1.0), height.max(1.0));
    Rect { position: LogicalPosition::new(0, 0).into(), size: size.into() }
}

impl View {
    pub(super) fn open(
        window: &impl HasWindowHandle,
        size: [f64; 2],
        page: &Url,
        referer: &str,
    ) -> Result<Self, Error> {
        toolkit::start(window)?;
        let headers =
            HeaderMap::from_iter([(REFERER, HeaderValue::from_str(referer).map_err(no_view)?)]);
        let ((sender, messages), site) = (mpsc::channel(), page.origin());
        let view = WebViewBuilder::new()
            .with_url_and_headers(page.as_str(), headers)
            .with_bounds(bounds(size))
            .with_background_color((0, 0, 0, 255))
            .with_visible(false)
            .with_focused(false)
            .with_incognito(true)
            .with_autoplay(true)
            .with_initialization_script(include_str!("watch.js"))
            .with_new_window_req_handler(|_, _| NewWindowResponse::Deny)
            .with_download_started_handler(|_, _| false)
            .with_permission_handler(|_| PermissionResponse::Deny)
            .with_ipc_handler(move |request| {
                // A network's sign-in page may have taken the player's place.
                if Url::parse(&request.uri().to_string()).is_ok_and(|url| url.origin() == site) {
                    sender.send(request.into_body()).ok();
                }
            })
            .build_as_child(window)
            .map_err(no_view)?;
        let view = Self { view: Some(view), messages };
        view.set_visible(false);
        Ok(view)
    }

    pub(super) fn next_message(&mut self) -> Option<String> {
        toolkit::run();
        self.messages.try_recv().ok()
    }

    // A view that fails at one of these soon falls silent too, and that is reported.

    pub(super) fn resize(&self, size: [f64; 2]) {
        self.view.as_ref().map(|view| view.set_bounds(bounds(size)));
    }

    pub(super) fn set_visible(&self, is_visible: bool) {
        self.view.as_ref().map(|view| view.set_visible(is_visible));
    }

    pub(super) fn run(&self, script: &str) {
        self.view.as_ref().map(|view| view.evaluate_script(script));
    }
}

impl Drop for View {
    fn drop(&mut self) {
        self.set_visible(false);
        self.view = None;
        // Until the toolkit has run, the window is still on the screen.
        toolkit::run();
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
mod toolkit {
    use raw_window_handle::{HasWindowHandle, RawWindowHandle};

    use super::{Error, no_view};

    pub(super) fn start(window: &impl HasWindowHandle) -> Result<(), Error> {
        if !matches!(window.window_handle().map_err(no_view)?.as_raw(), RawWindowHandle::Xlib(_)) {
            return Err(no_view("it needs an X11 window, which on Wayland takes XWayland"));
        }
        if !gtk::is_initialized() {
            gtk::disable_setlocale();
            gtk::gdk::set_allowed_backends("x11");
        }
        gtk::init().map_err(no_view)
    }

    pub(super) fn run() {
        // A video never lets the queue stay empty for long.
        const MOST_TURNS: usize = 100;
        for _ in (0..MOST_TURNS).take_while(|_| gtk::events_pending()) {
            gtk::main_iteration_do(false);
        }
    }
}

/// Here the window's own event loop serves the view.
#[cfg(any(windows, target_vendor = "apple"))]
mod toolkit {
    pub(super) fn start<W>(_: &W) -> Result<(), super::Error> {
        Ok(())
    }

    pub(super) fn run() {}
}
