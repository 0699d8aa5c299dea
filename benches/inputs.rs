//! City search, forecasts and text. `cargo bench -p phosphor-benches --bench inputs`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use phosphor_player::format::values::TextTexture;
use phosphor_player::inputs::place::search;
use phosphor_player::inputs::text::{Line, Typesetter};
use sdf_glyph_renderer::BitmapGlyph;

fn cities(criterion: &mut Criterion) {
    let queries = [
        "s",
        "Paris, TX",
        "Amsterdma",
        "santa cruz de la sierra, santa cruz, bolivia",
        "san jose del monte x y z w v",
    ];
    for query in queries {
        criterion.bench_function(&format!("search/{query}"), |bench| {
            bench.iter(|| search(black_box(query), 10))
        });
    }
}

fn text(criterion: &mut Criterion) {
    let long = "Sphinx of black quartz, judge my vow; and then pack my box, too.";
    let mut typesetter = Typesetter::new();
    for (name, text) in [("clock", "20:48:36"), ("64 letters", long)] {
        let line = |distance| Line { text: text.into(), distance, ..Line::default() };
        for (kind, line) in [("coverage", line(false)), ("distance", line(true))] {
            criterion.bench_function(&format!("text/{name}/{kind}"), |bench| {
                bench.iter(|| typesetter.draw(&line, 16_384))
            });
        }
        // The peer is given the coverage ready made, and makes no normals.
        let texture = typesetter.draw(&line(false), 16_384).texture;
        let TextTexture::Coverage(mipmaps) = &texture else { continue };
        let [width, height] = texture.size().map(|side| side as usize);
        let mut alpha = vec![0; 32 * width];
        alpha.extend(
            mipmaps.image().rgba().chunks(4).map(|texel| texel[3]).chain(vec![0; 32 * width]),
        );
        let bitmap = BitmapGlyph::new(alpha, width, height + 64, 0).unwrap();
        criterion.bench_function(&format!("text/{name}/sdf_glyph_renderer"), |bench| {
            bench.iter(|| bitmap.render_sdf(32))
        });
    }
    criterion.bench_function("text/first", |bench| {
        bench.iter(|| Typesetter::new().draw(&Line { text: "H".into(), ..Line::default() }, 4096))
    });
}

fn all() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    cities(&mut criterion);
    text(&mut criterion);
}

criterion_main!(all);
