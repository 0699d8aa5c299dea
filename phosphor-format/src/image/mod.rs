//! The one image decoder: limits, EXIF orientation and row order.

mod mipmaps;
#[cfg(feature = "photo")]
mod photo;

use std::fmt;
use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

pub use self::mipmaps::Mipmaps;

/// What a scene may ship.
const SCENE_FORMATS: [ImageFormat; 2] = [ImageFormat::Png, ImageFormat::Jpeg];

/// The most memory that decoding takes.
const MOST_DECODED_BYTES: u64 = 1 << 30;

/// Pixels as GL takes them: RGBA8 with straight alpha, bottom row first.
///
/// ```
/// use phosphor_format::Image;
///
/// let red_under_blue = Image::new([1, 2], vec![255, 0, 0, 255, 0, 0, 255, 255])?;
/// let read_back = Image::decode(&red_under_blue.to_png()?, 4096)?;
/// assert_eq!(read_back.pixel(0, 1), Some([0, 0, 255, 255]));
/// # Ok::<(), phosphor_format::ImageError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    rgba: Vec<u8>,
}

/// Why bytes are not an image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The content is neither PNG nor JPEG.
    #[error("it is not a PNG or JPEG image")]
    UnknownFormat,
    /// A side is over the limit.
    #[error("it is {}×{} px, and the limit is {most} px a side", size[0], size[1])]
    TooLarge {
        /// Its width and height.
        size: [u32; 2],
        /// The limit.
        most: u32,
    },
    /// A photo would take too much memory.
    #[error("at {}×{} px it is too large to decode", size[0], size[1])]
    TooManyPixels {
        /// Its width and height.
        size: [u32; 2],
    },
    /// It starts as an image but cannot be decoded.
    #[error("it is cut short or corrupt: {reason}")]
    Corrupt {
        /// What the decoder said.
        reason: String,
    },
    /// The pixels do not fill the size exactly, or a side is 0.
    #[error("{bytes} bytes are not an RGBA image of {}×{} px", size[0], size[1])]
    WrongLength {
        /// The width and height that were given.
        size: [u32; 2],
        /// The length of the pixels.
        bytes: usize,
    },
}

fn corrupt(reason: impl ToString) -> ImageError {
    ImageError::Corrupt { reason: reason.to_string() }
}

impl Image {
    /// Takes pixels that are already RGBA8, bottom row first.
    ///
    /// # Errors
    /// There are not four bytes for each pixel, or no pixels.
    pub fn new(size: [u32; 2], rgba: Vec<u8>) -> Result<Self, ImageError> {
        let fits =
            !rgba.is_empty() && u128::from(size[0]) * u128::from(size[1]) * 4 == rgba.len() as u128;
        if fits {
            Ok(Self { size, rgba })
        } else {
            Err(ImageError::WrongLength { size, bytes: rgba.len() })
        }
    }

    /// As [`new`](Self::new), but it cannot fail: a side is at least 1, and `pixels` are cut to the
    /// size or filled up with `blank`.
    pub fn from_pixels(size: [u32; 2], mut pixels: Vec<[u8; 4]>, blank: [u8; 4]) -> Self {
        let size = size.map(|side| side.max(1));
        pixels.resize(size[0] as usize * size[1] as usize, blank);
        Self { size, rgba: pixels.into_flattened() }
    }

    /// Decodes a PNG or JPEG, turned as its EXIF orientation says. Values are the file's own: gamma
    /// and colour profiles are ignored.
    ///
    /// # Errors
    /// It is another format or damaged, or a side is over `most_side` pixels, which is found before
    /// decoding.
    pub fn decode(file: &[u8], most_side: u32) -> Result<Self, ImageError> {
        let (mut decoder, format) = decoder(file, &SCENE_FORMATS)?;
        let size = decoder.dimensions().into();
        if decoder.dimensions().0.max(decoder.dimensions().1) > most_side {
            return Err(ImageError::TooLarge { size, most: most_side });
        }
        if decoder.total_bytes() > MOST_DECODED_BYTES {
            return Err(ImageError::TooLarge {
                size,
                most: (MOST_DECODED_BYTES / 8).isqrt() as u32,
            });
        }
        check_whole(file, format)?;
        let orientation = decoder.orientation().map_err(corrupt)?;
        Self::upright(DynamicImage::from_decoder(decoder).map_err(corrupt)?, orientation)
    }

    fn upright(mut image: DynamicImage, orientation: Orientation) -> Result<Self, ImageError> {
        image.apply_orientation(orientation);
        let image = image.into_rgba8();
        let size: [u32; 2] = image.dimensions().into();
        let mut rgba = image.into_raw();
        flip(&mut rgba, size[0] as usize * 4);
        Self::new(size, rgba)
    }

    /// The width and height that a file's header gives.
    pub(crate) fn stored_size(file: &[u8]) -> Result<[u32; 2], ImageError> {
        Ok(decoder(file, &SCENE_FORMATS)?.0.dimensions().into())
    }

    /// The width and height in pixels, neither of them 0.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes a pixel, bottom row first.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// One pixel, counted from the bottom left as `fragCoord` is.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let [width, height] = self.size;
        (x < width && y < height)
            .then(|| self.rgba.as_chunks().0[y as usize * width as usize + x as usize])
    }

    /// An opaque 8-bit PNG of it. Alpha is dropped.
    ///
    /// # Errors
    /// The encoder refuses the size.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let [width, height] = self.size;
        let mut rgb: Vec<[u8; 3]> = Vec::with_capacity(self.rgba.len() / 4);
        for row in self.rgba.as_chunks().0.rchunks(width as usize) {
            rgb.extend(row.iter().map(|&[r, g, b, _]| [r, g, b]));
        }
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(rgb.as_flattened(), width, height, ExtendedColorType::Rgb8)
            .map_err(corrupt)?;
        Ok(png)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size[0], self.size[1])
    }
}

/// The JPEG decoder fills what is missing with grey, and says nothing.
fn check_whole(file: &[u8], format: ImageFormat) -> Result<(), ImageError> {
    if format == ImageFormat::Jpeg && !jpeg_has_end(file) {
        Err(corrupt("the JPEG has no end marker"))
    } else {
        Ok(())
    }
}

fn decoder(
    file: &[u8],
    formats: &[ImageFormat],
) -> Result<(impl ImageDecoder, ImageFormat), ImageError> {
    let format = image::guess_format(file).ok().filter(|format| formats.contains(format));
    let format = format.ok_or(ImageError::UnknownFormat)?;
    let reader = ImageReader::with_format(Cursor::new(file), format);
    Ok((reader.into_decoder().map_err(corrupt)?, format))
}

/// Swaps whole rows, which is several times faster than the pixel by pixel flip in `image`.
fn flip(pixels: &mut [u8], row_bytes: usize) {
    let mut rows = pixels.chunks_exact_mut(row_bytes.max(1));
    while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
        top.swap_with_slice(bottom);
    }
}

/// A JPEG from each of the segments at its start on, up to the one that its pixels follow.
fn jpeg_segments(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    const START_OF_SCAN: u8 = 0xda;
    std::iter::successors(file.get(2..), |rest| match **rest {
        [0xff, kind @ 0xc0..=0xfe, high, low, ..] if kind != START_OF_SCAN => {
            Some(rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default())
        }
        _ => None,
    })
}

/// Whether an end marker follows the segments at the start, one of which may hold a whole thumbnail.
fn jpeg_has_end(file: &[u8]) -> bool {
    jpeg_segments(file).last().unwrap_or_default().windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}
