//! Scenes and pictures to test with.

#![allow(dead_code, reason = "each test file uses a part")]

use phosphor_format::Files;
use phosphor_gl::{FrameValues, Gpu, Image, Offscreen, Renderer, Scene};
use serde_json::{Value, json};

/// With no GL, this fails with the error that says what to install.
pub(crate) fn gpu() -> Gpu {
    Gpu::headless().unwrap_or_else(|error| panic!("{error}"))
}

/// A scene whose image shader sets `o` from `p` and `uv` as `body` says. Each pass in `fields` has
/// such a body as its `shader`, and each texture is red and green above blue and white.
/// `own.glsl` declares samplers that nothing sets.
pub(crate) fn scene(mut fields: Value, body: &str) -> Scene {
    let shader = |body: &str| {
        format!("void mainImage(out vec4 o, in vec2 p) {{ vec2 uv = p / iResolution.xy; {body} }}")
            .into_bytes()
    };
    let mut files = vec![
        ("scene.frag".to_owned(), shader(body)),
        ("own.glsl".into(), b"uniform sampler2D plain; uniform samplerCube cube;".into()),
        ("t.png".into(), quadrants().to_png().unwrap()),
    ];
    for pass in fields["passes"].as_array_mut().into_iter().flatten() {
        let name = format!("{}.frag", files.len());
        files.push((name.clone(), shader(pass["shader"].as_str().unwrap())));
        pass["shader"] = name.into();
    }
    let mut manifest = json!({ "phosphor": 1, "id": "a.b", "name": "A", "author": "A", "version": "1.0.0", "type": "shader", "shader": "scene.frag" });
    manifest.as_object_mut().unwrap().append(fields.as_object_mut().unwrap());
    files.push(("manifest.json".into(), manifest.to_string().into()));
    Scene::load(Files::from_iter(files)).unwrap()
}

pub(crate) fn quadrants() -> Image {
    Image::new([2, 2], [[0, 0, 255, 255], [255; 4], [255, 0, 0, 255], [0, 255, 0, 255]].concat())
        .unwrap()
}

pub(crate) fn frame(frame: i32) -> FrameValues {
    FrameValues { frame, time: frame as f32 / 60.0, ..FrameValues::default() }
}

/// Draws one frame of this size, and gives the picture.
pub(crate) fn draw(
    gpu: &Gpu,
    renderer: &mut Renderer,
    size: [u32; 2],
    values: &FrameValues,
) -> Image {
    let picture = Offscreen::new(gpu, size).unwrap();
    renderer.draw(picture.target(), values).unwrap();
    picture.read().unwrap()
}

pub(crate) fn rgb(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let [r, g, b, a] = image.pixel(x, y).unwrap();
    assert_eq!(a, 255, "the picture is not opaque");
    [r, g, b]
}

/// GLSL that adds `step` 255ths to the first texel of a buffer.
pub(crate) fn count(sampler: &str, step: u8) -> String {
    format!("o = texelFetch({sampler}, ivec2(0), 0) + {step}.0 / 255.0;")
}
