//! Drawing to any window that has a raw handle.

mod surface;

use std::fmt;
use std::rc::Rc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

pub(crate) use self::surface::Family;
use self::surface::{Handles, Surface};
use crate::device::Device;
use crate::target::Destination;
use crate::{Error, Gpu, Target};

/// A context that is lost again within this many frames is not replaced again: most likely the
/// scene itself hangs the GPU.
const PROBATION_FRAMES: u32 = 600;

/// A window that scenes are drawn to, with a context of its own.
///
/// The window is opaque and shows the same values as an [`Offscreen`](crate::Offscreen). If the
/// driver resets the GPU, the context is replaced once and renderers build themselves again. The
/// context ends with the last window that shares it.
pub struct GlWindow {
    surface: Option<Rc<Surface>>,
    window: Rc<dyn Handles>,

    gpu: Gpu,
    has_vsync: bool,
    /// Whether there is a frame to show.
    is_drawn: bool,
}

impl GlWindow {
    /// Makes a context for `window`, and keeps the window open for as long as it lives. With winit,
    /// pass an `Arc<Window>`.
    ///
    /// # Errors
    /// [`Error::NoGl`], which says what to install, or [`Error::Window`].
    pub fn new(window: impl HasWindowHandle + HasDisplayHandle + 'static) -> Result<Self, Error> {
        let (window, family) = (Rc::new(window), Rc::default());
        let (surface, device) = Surface::first(window.clone(), &family)?;
        surface.set_vsync(true);
        let mut gpu = Gpu::new(device);
        gpu.windows = family;
        Ok(Self { surface: Some(surface), window, gpu, has_vsync: true, is_drawn: false })
    }

    /// One more window on the `gpu` of another, as for a second monitor. It does not wait for vsync,
    /// so that the waits of several windows do not add up. If all the others have closed, the `gpu`
    /// gets a new context, and its players go on.
    ///
    /// # Errors
    /// As for [`new`](Self::new), also if it cannot share the others' pixel format.
    pub fn on(
        gpu: &Gpu,
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
    ) -> Result<Self, Error> {
        let mut added = Self {
            surface: None,
            window: Rc::new(window),
            gpu: gpu.clone(),
            has_vsync: false,
            is_drawn: false,
        };
        added.revive()?;
        Ok(added)
    }

    /// The context, to make a player or a renderer with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Whether [`present`](Self::present) waits for the monitor. A driver may ignore it.
    pub fn set_vsync(&mut self, on: bool) {
        self.has_vsync = on;
        if let Some(surface) = &self.surface {
            surface.set_vsync(on);
        }
    }

    /// The whole window, to draw this frame to. `size` is its inner size in physical pixels.
    ///
    /// # Errors
    /// [`Error::ContextLost`] if the context was lost twice in a row, or [`Error::Window`].
    pub fn target(&mut self, size: [u32; 2]) -> Result<Target<'_>, Error> {
        self.revive()?;
        let mut target = Target::new(size);
        self.is_drawn = !target.is_empty();
        if let Some(surface) = &self.surface {
            surface.resize(size)?;
        }
        target.destination = Some(self);
        Ok(target)
    }

    /// Shows what was drawn since [`target`](Self::target).
    ///
    /// # Errors
    /// [`Error::Window`]. A lost context is no error here: the next `target` deals with it.
    pub fn present(&mut self) -> Result<(), Error> {
        let Some(surface) = self.surface.as_ref().filter(|_| std::mem::take(&mut self.is_drawn))
        else {
            return Ok(());
        };
        self.gpu.windows.probation.update(|frames| frames.saturating_sub(1));
        match surface.swap() {
            Err(Error::ContextLost) => self.gpu.abandon(),
            other => other?,
        }
        Ok(())
    }

    /// Sees to it that the context lives, and that this window has a surface on it.
    fn revive(&mut self) -> Result<(), Error> {
        let family = &self.gpu.windows;
        let is_lost = matches!(self.gpu.device().check_alive(), Err(Error::ContextLost));
        if !is_lost && self.surface.as_ref().is_some_and(|surface| family.has(surface)) {
            return Ok(());
        }
        if is_lost && self.surface.is_some() && family.probation.get() > 0 {
            return Err(Error::ContextLost);
        }
        // A window has one surface at a time.
        let had_surface = self.surface.take().is_some();
        let surface = if is_lost {
            self.gpu.abandon();
            let (surface, device) = Surface::first(self.window.clone(), family)?;
            self.gpu.replace(device);
            family.probation.set(if had_surface { PROBATION_FRAMES } else { 0 });
            surface
        } else {
            Surface::another(self.window.clone(), family)?
        };
        surface.set_vsync(self.has_vsync);
        self.surface = Some(surface);
        Ok(())
    }
}

impl Destination for GlWindow {
    fn activate(&self, device: &Rc<Device>) -> Result<(), Error> {
        let surface = self.surface.as_ref().filter(|_| Rc::ptr_eq(device, &self.gpu.device()));
        surface.ok_or(Error::ForeignTarget)?.make_current()
    }
}

impl fmt::Debug for GlWindow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlWindow")
            .field("gpu", &self.gpu)
            .field("has_vsync", &self.has_vsync)
            .finish_non_exhaustive()
    }
}
