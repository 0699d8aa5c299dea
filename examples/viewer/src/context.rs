//! A GL context for the commands that show no window.

use phosphor_player::{GlWindow, Gpu};
use winit::event_loop::EventLoop;
use winit::window::Window;

pub(crate) struct Context {
    pub gpu: Gpu,
    _hidden: Option<(GlWindow, EventLoop<()>)>,
}

impl Context {
    /// One with no display where there is EGL; else, as on Windows and macOS, that of a hidden window.
    pub(crate) fn open() -> anyhow::Result<Self> {
        match Gpu::headless() {
            Ok(gpu) => Ok(Self { gpu, _hidden: None }),
            Err(error) => Self::hidden().map_err(|_| error.into()),
        }
    }

    fn hidden() -> anyhow::Result<Self> {
        let events = EventLoop::new()?;
        #[expect(deprecated, reason = "the window is never shown, so its events need not run")]
        let gl =
            GlWindow::new(events.create_window(Window::default_attributes().with_visible(false))?)?;
        Ok(Self { gpu: gl.gpu().clone(), _hidden: Some((gl, events)) })
    }
}
