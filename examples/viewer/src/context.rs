//! A GL context for the commands that show no window.

use phosphor_player::{GlWindow, Gpu};
use winit::error::EventLoopError;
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
        let events = event_loop(false)?;
        #[expect(deprecated, reason = "the window is never shown, so its events need not run")]
        let gl =
            GlWindow::new(events.create_window(Window::default_attributes().with_visible(false))?)?;
        Ok(Self { gpu: gl.gpu().clone(), _hidden: Some((gl, events)) })
    }
}

/// Runs `work` with room for Mesa's compiler, which recurses once for each statement of a long shader.
pub(crate) fn with_large_stack<T: Send>(
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    const STACK_BYTES: usize = 512 << 20;
    // Elsewhere there is no Mesa, and windows belong to the main thread.
    if !cfg!(target_os = "linux") {
        return work();
    }
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// An event loop that can run inside [`with_large_stack`]. A web view `needs_x11`, where there is a choice.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(crate) fn event_loop(needs_x11: bool) -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // It holds for Wayland too.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(target_os = "linux")]
    if needs_x11 && std::env::var_os("DISPLAY").is_some() {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    builder.build()
}
