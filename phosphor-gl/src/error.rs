//! Why a scene could not be drawn.

use phosphor_format::{ImageError, Report};

/// Why a scene could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A shader has errors. The report has them at the author's lines.
    #[error("{0}")]
    Invalid(Report),
    /// There is no OpenGL ES 3.0 or OpenGL 3.3 to draw with.
    #[error("cannot start OpenGL: {reason}. {}", INSTALL)]
    NoGl {
        /// Which step failed, and what the driver said.
        reason: String,
    },
    /// The GPU lacks something that the scene needs.
    #[error("{gpu} cannot {what}")]
    Unsupported {
        /// The GPU's name.
        gpu: String,
        /// What it cannot do.
        what: String,
    },
    /// A picture is empty, or larger than the GPU can hold.
    #[error("cannot draw {}×{} px: this GPU takes 1 to {most} px a side", size[0], size[1])]
    Size {
        /// The width and height that were asked for.
        size: [u32; 2],
        /// The GPU's limit.
        most: u32,
    },
    /// The GPU could not make an object.
    #[error("the GPU is out of memory for {what}")]
    OutOfMemory {
        /// What was being made.
        what: String,
    },
    /// The context is gone: the GPU was reset, or the last window was closed.
    #[error("the OpenGL context was lost, as happens when the driver resets the GPU")]
    ContextLost,
    /// The window system refused to draw to a window.
    #[error("cannot draw to the window: {reason}")]
    Window {
        /// What it said.
        reason: String,
    },
    /// The target belongs to another [`Gpu`](crate::Gpu).
    #[error("the target belongs to another OpenGL context")]
    ForeignTarget,
    /// The target names a monitor that the layout does not have.
    #[error("there is no monitor {index}: the layout has {count}, counted from 0")]
    NoSuchMonitor {
        /// The monitor that was named.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A picture could not be decoded.
    #[error("a picture cannot be used: {0}")]
    Image(#[from] ImageError),
}

const INSTALL: &str = if cfg!(target_os = "linux") {
    "Install your GPU's driver, or Mesa, which needs no GPU (on Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)"
} else {
    "Install or update your GPU's driver"
};
