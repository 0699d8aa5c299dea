//! Loading, assembly and a frame. `cargo bench -p phosphor-benches`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use phosphor_player::glsl::{self, Shader, Stage};
use phosphor_player::{Files, Gpu, Offscreen, Player, Scene, Tick};
use serde_json::json;

/// A scene with this many passes and params, each of whose shaders has this many functions.
fn generated(passes: usize, params: usize, functions: usize) -> Scene {
    let function = |n| {
        format!(
            "// Wave {n}.\nfloat wave{n}(vec2 p) {{\n    float sum = 0.0;\n    for (int i = 0; i < 3; i++) sum += sin(p.x * {n}.0 + iTime) * p.y;\n    return sum;\n}}\n"
        )
    };
    let shader = (0..functions).map(function).collect::<String>()
        + "void mainImage(out vec4 o, in vec2 p) { o = vec4(wave0(p) * u_p0); }\n";
    let manifest = json!({
        "phosphor": 1, "id": "bench.generated", "name": "Generated", "author": "Bench", "version": "1.0.0", "type": "shader", "shader": "0.frag",
        "passes": Vec::from_iter((1..=passes).map(|n| json!({ "id": format!("b{n}"), "shader": format!("{n}.frag"), "resolution": 16, "iterations": 16 }))),
        "params": Vec::from_iter((0..params).map(|n| json!({ "id": format!("p{n}"), "type": "float", "default": 0.5, "min": 0, "max": 1 }))),
    });
    let shaders = (0..=passes).map(|n| (format!("{n}.frag"), shader.clone()));
    Scene::load(Files::from_iter(
        shaders.chain([("manifest.json".into(), format!("{manifest:#}"))]),
    ))
    .unwrap()
}

fn scenes() -> [(&'static str, Scene); 3] {
    let aurora = Scene::load(phosphor_scenes::files("aurora").unwrap()).unwrap();
    [("small", generated(0, 2, 1)), ("aurora", aurora), ("largest", generated(8, 32, 1700))]
}

/// All of validation that is not the driver's: loading, the scan, and assembly.
fn validate(scene: Scene) -> bool {
    glsl::scan(scene.sources()).is_valid()
}

fn loading(criterion: &mut Criterion) {
    for (name, scene) in scenes() {
        let (zip, bundle, root) =
            (scene.to_zip().unwrap(), scene.to_bundle().unwrap(), tempfile::tempdir().unwrap());
        let folder = root.path().join(name);
        scene.write_folder(&folder).unwrap();
        let mut group = criterion.benchmark_group(name);
        group.bench_function("load folder", |bencher| {
            bencher.iter(|| Scene::open(&folder).unwrap())
        });
        group.bench_function("load zip", |bencher| {
            bencher.iter(|| Scene::from_bytes(&*zip).unwrap())
        });
        group.bench_function("load bundle", |bencher| {
            bencher.iter(|| Scene::from_bytes(&*bundle).unwrap())
        });
        group.bench_function("load folder and scan", |bencher| {
            bencher.iter(|| validate(Scene::open(&folder).unwrap()))
        });
        group.bench_function("assemble", |bencher| {
            bencher
                .iter(|| Shader::new(black_box(scene.sources()), Stage::Image).unwrap().to_string())
        });
        group.bench_function("write zip", |bencher| bencher.iter(|| scene.to_zip().unwrap()));
    }
}

fn frames(criterion: &mut Criterion) {
    let gpu = Gpu::headless().unwrap();
    for (name, scene) in scenes() {
        let mut player = Player::new(&gpu);
        player.play(scene).unwrap();
        for (label, size) in [("frame 16x9", [16, 9]), ("frame 1280x720", [1280, 720])] {
            let picture = Offscreen::new(&gpu, size).unwrap();
            let mut frame = || {
                player.advance(Tick::now());
                player.draw(picture.target()).unwrap();
                gpu.finish().unwrap();
            };
            criterion
                .benchmark_group(name)
                .bench_function(label, |bencher| bencher.iter(&mut frame));
        }
    }
}

fn benches() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    loading(&mut criterion);
    frames(&mut criterion);
}

criterion_main!(benches);
