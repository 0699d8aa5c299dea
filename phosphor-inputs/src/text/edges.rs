//! The outer boundary of shapes that overlap.
//!
//! Joined scripts, tight kerning and the strokes of variable fonts all overlap. An edge that is
//! buried in ink would leave a seam in a distance field.

use kurbo::{Line, ParamCurve, Point};

/// Edges are sorted into columns this many texels wide, so that each meets only its neighbours.
const COLUMN: f64 = 4.0;
/// Finer than this, two points are one, and a gap between letters is closed.
const HAIR: f64 = 0.01;

/// The parts of `edges` that have ink on one side alone, as far as they lie from 0 to `width`.
pub(super) fn boundary(edges: &[Line], width: u32) -> Vec<Line> {
    let column = |x: f64| (x.clamp(0.0, width.into()) / COLUMN) as usize;
    let span = |edge: &Line| column(edge.p0.x.min(edge.p1.x))..=column(edge.p0.x.max(edge.p1.x));
    let mut columns = vec![Vec::new(); column(f64::MAX) + 1];
    for edge in edges {
        columns[span(edge)].iter_mut().for_each(|column| column.push(*edge));
    }
    let is_ink =
        |at: Point| columns[column(at.x)].iter().map(|edge| winding(edge, at)).sum::<i32>() != 0;

    let (mut boundary, mut cuts) = (Vec::with_capacity(edges.len()), Vec::new());
    for edge in edges.iter().filter(|edge| edge.p0 != edge.p1) {
        cuts.clear();
        cuts.extend(columns[span(edge)].iter().flatten().filter_map(|other| crossing(edge, other)));
        cuts.extend([0.0, 1.0]);
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        let aside = (edge.p1 - edge.p0).normalize().turn_90() * HAIR;
        let parts = cuts.windows(2).map(|cut| edge.subsegment(cut[0]..cut[1]));
        boundary.extend(
            parts.filter(|part| is_ink(part.midpoint() + aside) != is_ink(part.midpoint() - aside)),
        );
    }
    boundary
}

/// How far along `edge` the other crosses or touches it, short of its ends.
fn crossing(edge: &Line, other: &Line) -> Option<f64> {
    let (along, across, apart) = (edge.p1 - edge.p0, other.p1 - other.p0, other.p0 - edge.p0);
    let [here, there] =
        [across, along].map(|direction| apart.cross(direction) / along.cross(across));
    const MARGIN: f64 = 1e-6;
    ((MARGIN..1.0 - MARGIN).contains(&here) && (-MARGIN..1.0 + MARGIN).contains(&there))
        .then_some(here)
}

/// 1 or -1, by its direction, for an edge that passes below `at`.
fn winding(edge: &Line, at: Point) -> i32 {
    let direction = i32::from(edge.p0.x <= at.x) - i32::from(edge.p1.x <= at.x);
    let is_left = (edge.p1 - edge.p0).cross(at - edge.p0) > 0.0;
    direction * i32::from(is_left == (direction > 0))
}
