//! The texture behind a text param.

use std::fmt;

use crate::{Image, Mipmaps};

/// The texture behind a text param, bottom row first.
///
/// ```
/// use phosphor_format::values::TextTexture;
///
/// assert_eq!(TextTexture::blank(false).size(), [64, 256]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextTexture {
    /// White, with the coverage in alpha.
    Coverage(Mipmaps),
    /// The distance, the normal's x and −y, and the coverage.
    Distance(HalfImage),
}

/// Pixels of four half floats, as their bits.
#[derive(Clone, PartialEq, Eq)]
pub struct HalfImage {
    size: [u32; 2],
    pixels: Vec<[u16; 4]>,
}

impl TextTexture {
    /// A side is at least 1. `texels` are cut to the size, or filled up with clear ones.
    pub fn coverage(size: [u32; 2], texels: Vec<[u8; 4]>) -> Self {
        Self::Coverage(Mipmaps::new(Image::from_pixels(size, texels, [255, 255, 255, 0])))
    }

    /// As [`coverage`](Self::coverage), for a param with `distance`.
    pub fn distance(size: [u32; 2], mut texels: Vec<[u16; 4]>) -> Self {
        let size = size.map(|side| side.max(1));
        texels.resize(size[0] as usize * size[1] as usize, [0; 4]);
        Self::Distance(HalfImage { size, pixels: texels })
    }

    /// That of an empty text.
    pub fn blank(distance: bool) -> Self {
        let size = Self::blank_size(distance);
        if distance { Self::distance(size, Vec::new()) } else { Self::coverage(size, Vec::new()) }
    }

    /// The size for an empty text. Any other adds its advance to the width.
    pub const fn blank_size(distance: bool) -> [u32; 2] {
        [64, if distance { 320 } else { 256 }]
    }

    /// `u_<id>_size`.
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Coverage(mipmaps) => mipmaps.image().size(),
            Self::Distance(image) => image.size,
        }
    }
}

impl HalfImage {
    /// Bottom row first.
    pub fn pixels(&self) -> &[[u16; 4]] {
        &self.pixels
    }
}

impl fmt::Debug for HalfImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HalfImage({}×{})", self.size[0], self.size[1])
    }
}
