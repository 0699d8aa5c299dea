//! A buffer pass, and the size of its buffer.

use serde::Serialize;

use super::{Filter, Wrap, keywords};
use crate::limits;

/// A shader that draws to a buffer before the image is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pass {
    /// Shaders read the buffer as `iBuffer_<id>`.
    pub id: String,
    /// The path of its shader.
    pub shader: String,
    /// The output's own size by default.
    #[serde(flatten)]
    pub size: BufferSize,
    /// `rgba8` by default.
    pub format: BufferFormat,
    /// `linear` by default.
    pub filter: Filter,
    /// `clamp` by default.
    pub wrap: Wrap,
    /// How many times it runs in a frame; 1 by default.
    pub iterations: u32,
}

keywords! {
    /// What a buffer's texels hold.
    BufferFormat {
        /// Four bytes, each 0 to 1.
        Rgba8 = "rgba8",
        /// Four signed half floats.
        Rgba16f = "rgba16f",
    }
}

/// How large a pass's buffer is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BufferSize {
    /// This share of each side of the output. A resize clears the buffer.
    Scale(f64),
    /// This many pixels on the shorter side, in the output's shape. A resize keeps the buffer.
    Resolution(u32),
}

impl BufferSize {
    /// The buffer's width and height under an output of this size.
    ///
    /// ```
    /// use phosphor_format::manifest::BufferSize;
    ///
    /// assert_eq!(BufferSize::Scale(0.3).pixels([1920, 1080]), [576, 324]);
    /// assert_eq!(BufferSize::Resolution(16).pixels([1080, 1920]), [16, 28]);
    /// assert_eq!(BufferSize::Scale(1.0).pixels([7680, 4320]), [4096, 2304]);
    /// ```
    pub fn pixels(self, output: [u32; 2]) -> [u32; 2] {
        let scaled = |sides: [f64; 2], times: f64, over: f64| {
            sides.map(|side| (side * times / over + 0.5).floor().max(1.0))
        };
        let output = output.map(|side| f64::from(side.max(1)));
        let sides = match self {
            Self::Scale(scale) => scaled(output, scale, 1.0),
            Self::Resolution(shorter) => scaled(output, shorter.into(), output[0].min(output[1])),
        };
        let longer = sides[0].max(sides[1]);
        scaled(sides, longer.min(limits::BUFFER_SIDE.into()), longer).map(|side| side as u32)
    }
}
