//! A picture to draw to and read back.

use std::fmt;
use std::rc::Rc;

use glow::HasContext;
use phosphor_format::Image;
use phosphor_format::manifest::BufferFormat;

use crate::device::Device;
use crate::target::Destination;
use crate::texture::{Canvas, Sampling};
use crate::{Error, Gpu, Target};

/// A picture in GPU memory, to draw to and read back: for stills, thumbnails and tests.
///
/// It goes with its context. After that is lost, make a new one.
pub struct Offscreen {
    canvas: Canvas,
    device: Rc<Device>,
}

impl Offscreen {
    /// A picture of exactly this width and height, all zero.
    ///
    /// # Errors
    /// [`Error::Size`] past the GPU's limit, or [`Error::OutOfMemory`].
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, Error> {
        let device = gpu.device();
        let canvas =
            Canvas::new(&device, &device.enter(1)?, size, BufferFormat::Rgba8, Sampling::PLAIN)?;
        Ok(Self { canvas, device })
    }

    /// The whole of it, to draw to.
    pub fn target(&self) -> Target<'_> {
        let mut target = Target::new(self.canvas.texture.size)
            .in_framebuffer(Some(self.canvas.framebuffer.name));
        target.destination = Some(self);
        target
    }

    /// Waits for the GPU, and gives the pixels.
    ///
    /// # Errors
    /// [`Error::ContextLost`].
    pub fn read(&self) -> Result<Image, Error> {
        let size = self.canvas.texture.size;
        let [width, height] = size.map(u32::cast_signed);
        let mut rgba = vec![0; size[0] as usize * size[1] as usize * 4];
        let gl = self.device.enter(0)?;

        // SAFETY: `gl` is entered, so rows are written with no gap, and `rgba` has room for them all.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.canvas.framebuffer.name));
            gl.read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                glow::PixelPackData::Slice(Some(&mut rgba)),
            )
        };
        self.device.check_alive()?;
        Ok(Image::new(size, rgba)?)
    }
}

impl Destination for Offscreen {
    fn activate(&self, device: &Rc<Device>) -> Result<(), Error> {
        if Rc::ptr_eq(device, &self.device) {
            Ok(())
        } else {
            Err(self.device.check_alive().err().unwrap_or(Error::ForeignTarget))
        }
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Offscreen").field(&self.canvas.texture.size).finish()
    }
}
