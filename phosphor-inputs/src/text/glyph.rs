//! The shape of one glyph.

use cosmic_text::skrifa::bitmap::{BitmapData, Origin};
use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use cosmic_text::{FontSystem, Weight, fontdb};
use kurbo::{Affine, BezPath, Line, PathEl, Point, Shape};
use phosphor_format::Image;

/// How far a straight edge may stray from its curve, in texels.
const TOLERANCE: f64 = 0.02;
/// For a font that does not say, in ems.
const USUAL_CAP_HEIGHT: f64 = 0.7;
const MOST_PICTURE_SIDE: u32 = 1024;

/// One face at one weight. Its measures are in ems, with y up.
pub(super) struct Face<'a> {
    font: FontRef<'a>,
    location: Location,
    ems_per_unit: f64,
}

impl<'a> Face<'a> {
    pub(super) fn new(font: FontRef<'a>, weight: Weight) -> Option<Self> {
        let location = font.axes().location([("wght", f32::from(weight.0))]);
        let units = font.metrics(Size::unscaled(), &location).units_per_em;
        (units > 0).then(|| Self { font, location, ems_per_unit: f64::from(units).recip() })
    }

    pub(super) fn with<T>(
        fonts: &mut FontSystem,
        id: fontdb::ID,
        weight: Weight,
        read: impl FnOnce(&Face) -> Option<T>,
    ) -> Option<T> {
        let (file, index) = (fonts.get_font(id, weight)?, fonts.db().face(id)?.index);
        read(&Face::new(FontRef::from_index(file.data(), index).ok()?, weight)?)
    }

    /// Whether any of its first characters has an outline.
    pub(super) fn has_ink(&self) -> bool {
        self.font.charmap().mappings().take(256).any(|(_, id)| self.curves(id).is_some())
    }

    /// The top of its H, since what a font declares is often wrong.
    pub(super) fn cap_height(&self) -> f64 {
        let h = self.font.charmap().map('H').and_then(|id| self.curves(id));
        let top = h.map(|curves| curves.bounding_box().y1);
        top.filter(|top| (0.2..2.0).contains(top)).unwrap_or(USUAL_CAP_HEIGHT)
    }

    /// The glyph as straight edges that run anticlockwise around its ink.
    pub(super) fn edges(&self, id: u16, to_texels: Affine) -> Option<Vec<Line>> {
        let Some(curves) = self.curves(id.into()) else {
            return Some(self.traced(id.into())?.map(|edge| to_texels * edge).collect());
        };
        // TrueType goes round one way, and PostScript the other.
        let curves = if curves.area() < 0.0 { curves.reverse_subpaths() } else { curves };
        let mut polygons = BezPath::new();
        kurbo::flatten(to_texels * curves, TOLERANCE, |element| polygons.push(element));
        Some(polygons.segments().filter_map(|segment| segment.as_line()).collect())
    }

    fn curves(&self, id: GlyphId) -> Option<BezPath> {
        let mut pen = Pen(Vec::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), &self.location);
        self.font.outline_glyphs().get(id)?.draw(settings, &mut pen).ok()?;
        let is_path = matches!(pen.0.first(), Some(PathEl::MoveTo(_)));
        is_path.then(|| Affine::scale(self.ems_per_unit) * BezPath::from_vec(pen.0))
    }

    /// A colour emoji is a picture. Its outline is taken to be that of its parts that are neither
    /// clear nor nearly black, so that a face keeps its eyes.
    fn traced(&self, id: GlyphId) -> Option<impl Iterator<Item = Line>> {
        let glyph = self.font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?;
        let BitmapData::Png(png) = glyph.data else { return None };
        let picture = Image::decode(png, MOST_PICTURE_SIDE).ok()?;
        let height = picture.size()[1] as f32;
        let drop = if glyph.placement_origin == Origin::TopLeft { height } else { 0.0 };
        let corner = [glyph.inner_bearing_x, glyph.inner_bearing_y - drop].map(f64::from);
        let to_ems = Affine::translate((corner[0], corner[1]))
            .then_scale(f64::from(glyph.ppem_y.max(1.0)).recip());
        Some(trace(&picture).into_iter().map(move |edge| to_ems * edge))
    }
}

/// Marching squares.
fn trace(picture: &Image) -> Vec<Line> {
    let opacity = |pixel: [u8; 4]| f64::from(pixel[3]) / 255.0;
    let light = |pixel: [u8; 4]| {
        let brightest = f64::from(pixel[0].max(pixel[1]).max(pixel[2])) / 255.0;
        opacity(pixel) * (brightest * 2.0 - 0.5).clamp(0.0, 1.0)
    };
    let total = |ink: &dyn Fn([u8; 4]) -> f64| {
        picture.rgba().as_chunks().0.iter().map(|pixel| ink(*pixel)).sum::<f64>()
    };
    // A black cat keeps all of itself.
    let ink: &dyn Fn(_) -> _ =
        if total(&light) > 0.5 * total(&opacity) { &light } else { &opacity };

    let ([width, height], mut edges) = (picture.size(), Vec::new());
    for (x, y) in (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y))) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)].map(|(x, y)| {
            let pixel = picture.pixel(x.wrapping_sub(1), y.wrapping_sub(1));
            (Point::new(f64::from(x) - 0.5, f64::from(y) - 0.5), pixel.map_or(0.0, ink) - 0.501)
        });
        // Going round the square: each place where the ink ends is joined to one where it starts.
        let crossings = |leaves: bool| {
            corners.windows(2).filter_map(move |side| {
                let [(from, a), (to, b)] = [side[0], side[1]];
                ((a > 0.0) == leaves && (b > 0.0) != leaves).then(|| from.lerp(to, a / (a - b)))
            })
        };
        edges.extend(crossings(true).zip(crossings(false)).map(|(from, to)| Line::new(from, to)));
    }
    edges
}

struct Pen(Vec<PathEl>);

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(PathEl::MoveTo(point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(PathEl::LineTo(point(x, y)));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.push(PathEl::QuadTo(point(ax, ay), point(x, y)));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.push(PathEl::CurveTo(point(ax, ay), point(bx, by), point(x, y)));
    }

    fn close(&mut self) {
        self.0.push(PathEl::ClosePath);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_traced_around_its_light_parts() {
        let area = |pixel: fn(u32, u32) -> [u8; 4]| {
            let pixels = (0..400).flat_map(|index| pixel(index % 20, index / 20)).collect();
            let edges = trace(&Image::new([20, 20], pixels).unwrap());
            edges
                .iter()
                .map(|edge| edge.p0.to_vec2().cross(edge.p1.to_vec2()) / 2.0)
                .sum::<f64>()
                .round()
        };
        let face =
            |x, y| if x / 5 == 1 && y / 5 == 2 { [20, 0, 0, 255] } else { [255, 200, 0, 255] };
        assert_eq!(area(face), 375.0);
        assert_eq!(area(|x, _| [0, 0, 0, if x < 10 { 255 } else { 0 }]), 199.0);
    }
}
