//! Makes `assets/font.png`, the distance fields behind `iFont`. See `assets/README.md`.

use std::error::Error;

use ab_glyph::{Font, FontVec, PxScale, point};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{GrayImage, Luma};
use sdf_glyph_renderer::BitmapGlyph;

const CELLS: u32 = 16;
const CELL_PX: u32 = 64;
const BASELINE_PX: u32 = 16;
const CAP_HEIGHT_PX: f32 = 36.0;
/// How far from an edge the field reaches 0 or 1.
const REACH_PX: u32 = 8;
/// Glyphs are measured this many times larger, so that an edge falls between texels where it should.
const FINE: u32 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, font, atlas_path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: font_atlas VL-Gothic-Regular.ttf font.png".into());
    };
    let font = FontVec::try_from_vec(std::fs::read(font)?)?;
    let capital =
        font.outline(font.glyph_id('H')).ok_or("the font has no H")?.bounds.height().abs();
    let px_per_unit = CAP_HEIGHT_PX * FINE as f32 / capital;

    let mut atlas = GrayImage::new(CELLS * CELL_PX, CELLS * CELL_PX);
    for (code, character) in (33..).zip('!'..='~').chain((128..).zip('\u{ff61}'..='\u{ff9f}')) {
        let cell = cell(&font, character, px_per_unit)?;
        image::imageops::replace(
            &mut atlas,
            &cell,
            (code % CELLS * CELL_PX).into(),
            (code / CELLS * CELL_PX).into(),
        );
    }
    let file = std::fs::File::create(atlas_path)?;
    Ok(atlas.write_with_encoder(PngEncoder::new_with_quality(
        file,
        CompressionType::Best,
        FilterType::Adaptive,
    ))?)
}

fn cell(font: &FontVec, character: char, px_per_unit: f32) -> Result<GrayImage, Box<dyn Error>> {
    let (side, id) = (CELL_PX * FINE, font.glyph_id(character));
    let left = (side as f32 - font.h_advance_unscaled(id) * px_per_unit) / 2.0;
    let glyph = id.with_scale_and_position(
        PxScale::from(px_per_unit * font.height_unscaled()),
        point(left, (side - BASELINE_PX * FINE) as f32),
    );
    let outline = font
        .outline_glyph(glyph)
        .filter(|_| id.0 != 0)
        .ok_or(format!("the font has no {character}"))?;

    let (mut coverage, corner) = (GrayImage::new(side, side), outline.px_bounds().min);
    outline.draw(|x, y, covered| {
        if let Some(pixel) =
            coverage.get_pixel_mut_checked(x + corner.x as u32, y + corner.y as u32)
        {
            *pixel = Luma([(covered * 255.0).round() as u8]);
        }
    });
    // From -1 inside to 1 outside.
    let field = BitmapGlyph::new(coverage.into_raw(), side as usize, side as usize, 0)?
        .render_sdf((REACH_PX * FINE) as usize);
    Ok(GrayImage::from_fn(CELL_PX, CELL_PX, |x, y| {
        let fine = |[dx, dy]: [u32; 2]| {
            field[((y * FINE + FINE / 2 - dy) * side + x * FINE + FINE / 2 - dx) as usize]
        };
        let at_centre = [[0, 0], [0, 1], [1, 0], [1, 1]].map(fine).iter().sum::<f64>() / 4.0;
        Luma([((0.5 - at_centre / 2.0) * 255.0).round() as u8])
    }))
}
