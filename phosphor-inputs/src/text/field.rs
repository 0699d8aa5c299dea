//! Exact distances to an outline, and the two textures that are made of them.
//!
//! Distances from a bitmap would be simpler, but wobble by a fraction of a texel. That shows when
//! text is enlarged, and as streaks in the normals.

use half::f16;
use half::slice::{HalfBitsSliceExt, HalfFloatSliceExt};
use kurbo::Line;
use phosphor_format::values::TextTexture;

use super::edges::boundary;

/// How far from an edge the field reaches 0 or 1, and how far it has normals, in texels.
const REACH: f32 = 32.0;
const NORMAL_REACH: f32 = 7.0;

/// For each texel, bottom row first, how far its centre is outside the ink; negative inside.
struct Field {
    width: usize,
    distances: Vec<f32>,
}

/// White, with the ink's share of each texel in alpha.
pub(super) fn coverage(edges: &[Line], size: [u32; 2]) -> TextTexture {
    let field = Field::new(edges, size, 0.5);
    let texel = |distance: &f32| [255, 255, 255, (covered(*distance) * 255.0 + 0.5) as u8];
    TextTexture::coverage(size, field.distances.iter().map(texel).collect())
}

/// The distance, the normal and the coverage. `scale` is below 1 for a texture that had to shrink.
pub(super) fn distance(edges: &[Line], size: [u32; 2], scale: f32) -> TextTexture {
    let (reach, normal_reach) = ((REACH * scale).max(1.0), NORMAL_REACH * scale);
    let field = Field::new(edges, size, reach);
    let (mut texels, mut row) = (vec![[0; 4]; field.distances.len()], vec![[0.0; 4]; field.width]);
    let rows = field.distances.chunks(field.width).zip(texels.chunks_mut(field.width));
    for (y, (distances, texels)) in rows.enumerate() {
        for (x, (&distance, texel)) in distances.iter().zip(&mut row).enumerate() {
            let [right, up] =
                if distance.abs() <= normal_reach { field.normal(x, y) } else { [0.0; 2] };
            *texel = [0.5 - distance * (0.5 / reach), right, 0.0 - up, covered(distance)];
        }
        let halves: &mut [f16] = texels.as_flattened_mut().reinterpret_cast_mut();
        halves.convert_from_f32_slice(row.as_flattened());
    }
    TextTexture::distance(size, texels)
}

fn covered(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

impl Field {
    /// No distance is more than `reach`.
    fn new(edges: &[Line], size: [u32; 2], reach: f32) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let mut field = Self { width, distances: vec![reach * reach; width * height] };
        for edge in boundary(edges, size[0]) {
            field.approach(&edge, reach);
        }

        // Along a row, the ink starts and ends where edges cross it.
        let mut turns = vec![0_i16; width * height];
        for Line { p0, p1 } in edges {
            let [low, high] = [p0.y.min(p1.y), p0.y.max(p1.y)].map(|y| (y - 0.5).ceil() as usize);
            for y in low..high.min(height) {
                let x = p0.x + (p1.x - p0.x) * (y as f64 + 0.5 - p0.y) / (p1.y - p0.y);
                if let Some(turn) = turns[y * width..][..width].get_mut((x - 0.5).ceil() as usize) {
                    *turn = turn.wrapping_add(if p1.y > p0.y { 1 } else { -1 });
                }
            }
        }
        for (distances, turns) in field.distances.chunks_mut(width).zip(turns.chunks(width)) {
            let mut winding = 0_i16;
            for (distance, turn) in distances.iter_mut().zip(turns) {
                winding = winding.wrapping_add(*turn);
                *distance = if winding == 0 { distance.sqrt() } else { -distance.sqrt() };
            }
        }
        field
    }

    /// Lowers the squared distance of each texel within `reach` of `edge`.
    fn approach(&mut self, edge: &Line, reach: f32) {
        let near = |a: f64, b: f64, count: usize| {
            let [low, high] = [a.min(b) - f64::from(reach), a.max(b) + f64::from(reach) + 1.0];
            (low as usize).min(count)..(high as usize).min(count)
        };
        let Line { p0, p1 } = *edge;
        let (columns, rows) =
            (near(p0.x, p1.x, self.width), near(p0.y, p1.y, self.distances.len() / self.width));
        let (dx, dy) = ((p1.x - p0.x) as f32, (p1.y - p0.y) as f32);
        let (left, inverse) =
            ((columns.start as f64 + 0.5 - p0.x) as f32, (dx * dx + dy * dy + 1e-12).recip());
        for row in rows {
            let y = (row as f64 + 0.5 - p0.y) as f32;
            let nearest = &mut self.distances[row * self.width..][columns.clone()];
            for (step, nearest) in nearest.iter_mut().enumerate() {
                let x = left + step as i32 as f32;
                let along = ((x * dx + y * dy) * inverse).clamp(0.0, 1.0);
                let (x, y) = (x - along * dx, y - along * dy);
                let squared = x * x + y * y;
                *nearest = if squared < *nearest { squared } else { *nearest };
            }
        }
    }

    /// The way in which the distance grows, with y up.
    fn normal(&self, x: usize, y: usize) -> [f32; 2] {
        let last_row = self.distances.len() / self.width - 1;
        let at = |x: usize, y: usize| {
            self.distances[y.min(last_row) * self.width + x.min(self.width - 1)]
        };
        let unit = |right: f32, up: f32| {
            let length = (right * right + up * up).sqrt();
            (length > 1e-3).then(|| [right / length, up / length])
        };
        // Half way between two edges the slopes cancel, and either side's will do.
        unit(at(x + 1, y) - at(x.saturating_sub(1), y), at(x, y + 1) - at(x, y.saturating_sub(1)))
            .or_else(|| unit(at(x + 1, y) - at(x, y), at(x, y + 1) - at(x, y)))
            .unwrap_or([1.0, 0.0])
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Rect, Shape};

    use super::*;

    fn edges(shape: impl Shape) -> Vec<Line> {
        let mut polygon = kurbo::BezPath::new();
        kurbo::flatten(shape.path_elements(1e-3), 0.02, |element| polygon.push(element));
        polygon.segments().filter_map(|segment| segment.as_line()).collect()
    }

    #[test]
    fn a_disc_has_its_true_distances_and_normals() {
        let centre = kurbo::Point::new(70.3, 61.8);
        let field = Field::new(&edges(Circle::new(centre, 40.0)), [140, 130], REACH);
        for (index, &found) in field.distances.iter().enumerate() {
            let (x, y) = (index % 140, index / 140);
            let outward = kurbo::Point::new(x as f64 + 0.5, y as f64 + 0.5) - centre;
            let due = (outward.hypot() - 40.0).clamp(-32.0, 32.0);
            assert!((f64::from(found) - due).abs() < 0.03, "{found} for {due} at {x}, {y}");
            let [right, up] = field.normal(x, y).map(f64::from);
            assert!(due.abs() > 7.0 || (outward.normalize() - (right, up).into()).hypot() < 0.03);
        }
    }

    #[test]
    fn shapes_that_overlap_or_touch_have_no_seam() {
        let field = |boxes: &[[f64; 2]]| {
            let boxes =
                boxes.iter().flat_map(|[left, right]| edges(Rect::new(*left, 10.2, *right, 40.0)));
            Field::new(&boxes.collect::<Vec<_>>(), [100, 50], REACH).distances
        };
        let whole = field(&[[5.5, 90.0]]);
        for parts in
            [[[5.5, 60.0], [40.0, 90.0]], [[5.5, 50.5], [50.5, 90.0]], [[5.5, 90.0], [20.0, 30.0]]]
        {
            assert!(
                field(&parts).iter().zip(&whole).all(|(a, b)| (a - b).abs() < 1e-3),
                "{parts:?}"
            );
        }
    }
}
