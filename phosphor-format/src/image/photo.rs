//! Decoding a user's photo, which may be far larger than any screen.

use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use super::{Image, ImageError, check_whole, corrupt, decoder, jpeg_segments};

/// It holds a phone's 200 megapixels, or 68 of a progressive JPEG.
const MOST_DECODED_BYTES: u64 = 620_000_000;

impl Image {
    /// As [`decode`](Self::decode), for WebP too, and a photo with a side over `most_side` pixels is
    /// scaled down to that. It also gives the photo's EXIF block.
    ///
    /// # Errors
    /// It is another format or damaged, or would take over 620 MB, which is found before decoding.
    pub fn decode_photo(
        file: &[u8],
        most_side: u32,
    ) -> Result<(Self, Option<Vec<u8>>), ImageError> {
        let formats = [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP];
        let (mut decoder, format) = decoder(file, &formats)?;
        let size: [u32; 2] = decoder.dimensions().into();
        // A progressive JPEG is first held whole, at up to two bytes a value.
        let is_progressive = format == ImageFormat::Jpeg
            && jpeg_segments(file).any(|rest| rest.starts_with(&[0xff, 0xc2]));
        let copies = if is_progressive || format == ImageFormat::WebP { 3 } else { 1 };
        if decoder.total_bytes().saturating_mul(copies) > MOST_DECODED_BYTES {
            return Err(ImageError::TooManyPixels { size });
        }
        check_whole(file, format)?;
        // A photo whose notes are damaged is still a photo.
        let mut exif = decoder.exif_metadata().ok().flatten();
        if let Some(block) = exif.as_mut().filter(|block| block.starts_with(b"Exif\0\0")) {
            block.drain(..6);
        }
        let orientation = exif.as_deref().and_then(Orientation::from_exif_chunk);
        let mut image = DynamicImage::from_decoder(decoder).map_err(corrupt)?;

        // Scaling comes before turning and widening to RGBA, so that the whole is never copied.
        let scale = f64::from(most_side.max(1)) / f64::from(size[0].max(size[1]));
        if scale < 1.0 {
            let [width, height] =
                size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
            let mut small = DynamicImage::new(width, height, image.color());
            let filter = ResizeAlg::Convolution(FilterType::CatmullRom);
            let options = ResizeOptions::new().resize_alg(filter).use_alpha(false);
            Resizer::new().resize(&image, &mut small, &options).map_err(corrupt)?;
            image = small;
        }
        Ok((Self::upright(image, orientation.unwrap_or(Orientation::NoTransforms))?, exif))
    }
}
