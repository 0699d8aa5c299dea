//! From a line of text to its texture.

use std::sync::Arc;

use cosmic_text::fontdb::Source;
use kurbo::Affine;
use phosphor_format::Font;
use phosphor_format::values::TextTexture;

use super::field;
use super::fonts::{self, Fonts, NotAFont, Shaped};
use super::glyph::Face;

const CAP_HEIGHT: f64 = 128.0;
/// More than any GPU takes.
const MOST_SIDE: u32 = 1 << 16;

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// A line break or a tab in it is a space. Placeholders are not filled in here.
    pub text: String,
    /// What it is written in.
    pub font: Font,
    /// Whether to make a distance field rather than plain coverage.
    pub distance: bool,
}

/// A line that has been drawn, and what was lacking for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The texture.
    pub texture: TextTexture,
    /// If not, it is drawn in `builtin:sans`.
    pub has_font: bool,
    /// The characters that no font has.
    pub missing: String,
}

/// Shapes and draws lines of text, in any script that some font has.
///
/// The machine's fonts are listed only for a `system:` font, or a character that the built-in fonts
/// lack. It never uses the network.
#[derive(Debug)]
pub struct Typesetter(Fonts);

impl Typesetter {
    /// With the four built-in fonts.
    pub fn new() -> Self {
        Self(Fonts::new())
    }

    /// Makes a TrueType or OpenType file the one that `font` stands for.
    ///
    /// # Errors
    /// It is something else, or cut short.
    pub fn add_font(&mut self, font: &Font, file: Vec<u8>) -> Result<(), NotAFont> {
        fonts::check(&file)?;
        self.0.add(font, Source::Binary(Arc::new(file)));
        self.has_font(font).then_some(()).ok_or(NotAFont)
    }

    /// Whether `font` is built in or has been added.
    pub fn has_font(&self, font: &Font) -> bool {
        self.0.has(font)
    }

    /// Draws a line with capitals 128 texels high. If that would be over `most_side` texels long,
    /// the whole texture is made smaller.
    pub fn draw(&mut self, line: &Line, most_side: u32) -> Drawn {
        let is_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let text = line.text.replace("\r\n", " ").replace(is_break, " ");
        let blank = TextTexture::blank_size(line.distance);
        let Some(Shaped { fonts, face, has_font, line: shaped }) = self.0.shape(&text, &line.font)
        else {
            return Drawn {
                texture: TextTexture::blank(line.distance),
                has_font: false,
                missing: text,
            };
        };

        let cap_height = Face::with(fonts, face.id, face.weight, |face| Some(face.cap_height()));
        let em = CAP_HEIGHT / cap_height.unwrap_or(1.0);
        let advance: f64 = shaped.glyphs.iter().map(|glyph| f64::from(glyph.w)).sum();
        let [padding, height] = blank.map(f64::from);
        // The allowance keeps an advance that is a whole number from rounding up for its last bit.
        let width = (advance * em - 1e-3).ceil().max(0.0) + padding;
        let scale = (f64::from(most_side.clamp(1, MOST_SIDE)) / width.max(height)).min(1.0);
        let size = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
        let to_texels = Affine::scale(em)
            .then_translate((padding / 2.0, (height - CAP_HEIGHT) / 2.0).into())
            .then_scale(scale);

        let (mut edges, mut missing) = (Vec::new(), String::new());
        for glyph in &shaped.glyphs {
            let origin = (f64::from(glyph.x + glyph.x_offset), f64::from(glyph.y_offset - glyph.y));
            let outline =
                |face: &Face| face.edges(glyph.glyph_id, to_texels.pre_translate(origin.into()));
            edges.extend(
                Face::with(fonts, glyph.font_id, glyph.font_weight, outline).unwrap_or_default(),
            );
            let cluster = text.get(glyph.start..glyph.end).unwrap_or_default();
            if glyph.glyph_id == 0 && !missing.contains(cluster) {
                missing.push_str(cluster);
            }
        }
        let texture = match line.distance {
            true => field::distance(&edges, size, scale as f32),
            false => field::coverage(&edges, size),
        };
        Drawn { texture, has_font, missing }
    }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}
