//! Decoding: row order, orientation, depths and damage.

#![cfg(test)]

mod common;

use std::io::Cursor;

use common::{draft, errors, files, png};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageBuffer, ImageEncoder, ImageFormat, LumaA, Rgb, RgbImage};
use phosphor_format::{Image, ImageError};
use serde_json::json;

/// 32×16, black but for a white top left quarter.
fn jpeg(orientation: u8) -> Vec<u8> {
    let picture = RgbImage::from_fn(32, 16, |x, y| Rgb([if x < 16 && y < 8 { 255 } else { 0 }; 3]));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    // One TIFF entry, and then the bytes that would end an embedded thumbnail.
    encoder
        .set_exif_metadata(
            [
                b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
                &[orientation][..],
                b"\0\0\0\0\0\0\xff\xd9",
            ]
            .concat(),
        )
        .unwrap();
    picture.write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn all_eight_orientations_stand_upright_with_row_0_at_the_bottom() {
    let (left, right, bottom, top) = (1, 3, 1, 3);
    let white = [(left, top), (right, top), (right, bottom), (left, bottom)];
    for (orientation, expected) in (1..=8).zip(white.iter().cycle()) {
        let image = Image::decode(&jpeg(orientation), 64).unwrap();
        let [width, height] = image.size();
        assert_eq!(image.size(), if orientation <= 4 { [32, 16] } else { [16, 32] });
        let found: Vec<_> = white
            .iter()
            .filter(|(x, y)| image.pixel(x * width / 4, y * height / 4).unwrap()[0] > 128)
            .collect();
        assert_eq!(found, [expected], "orientation {orientation}");
    }
}

#[test]
fn sixteen_bit_grey_keeps_its_colour_under_alpha_0() {
    let mut file = Cursor::new(Vec::new());
    DynamicImage::from(ImageBuffer::from_pixel(1, 1, LumaA([0x8080_u16, 0])))
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    assert_eq!(Image::decode(file.get_ref(), 1).unwrap().rgba(), [128, 128, 128, 0]);
}

#[test]
fn what_is_cut_short_too_large_or_no_image_is_refused() {
    for file in [jpeg(1), png(64, 64)] {
        assert!(matches!(
            Image::decode(&file[..file.len() - 25], 64),
            Err(ImageError::Corrupt { .. })
        ));
        assert!(Image::decode(&[&file[..], b"trailing data"].concat(), 64).is_ok());
    }
    assert_eq!(
        Image::decode(&png(65, 1), 64),
        Err(ImageError::TooLarge { size: [65, 1], most: 64 })
    );
    assert_eq!(Image::decode(b"GIF89a", 64), Err(ImageError::UnknownFormat));
    assert!(Image::new([2, 2], vec![0; 15]).is_err() && Image::new([0, 2], vec![]).is_err());
}

#[test]
fn a_texture_is_known_by_its_content() {
    let with = |bytes: &[u8]| {
        draft(files(json!({ "textures": [{ "file": "t.png" }] }), &[("t.png", bytes)]))
    };
    assert_eq!(with(&jpeg(6)).scene.unwrap().texture(0).unwrap().unwrap().size(), [16, 32]);
    assert_eq!(errors(&with(&png(4097, 1))), ["limit"]);
    assert_eq!(errors(&with(b"")), ["bad-image"]);
}
