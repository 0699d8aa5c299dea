//! Drawing inside a host's context. A headless context of another `Gpu` plays the host's.

#![cfg(test)]
#![allow(unsafe_code, reason = "a host calls GL")]

mod common;

use common::{count, draw, frame, gpu, rgb, scene};
use phosphor_gl::glow::{self, HasContext};
use phosphor_gl::{Gpu, Offscreen, Renderer, Scene, Target};
use serde_json::json;

const SWITCHES: [u32; 8] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];
const PIXEL_STORE: [u32; 4] = [
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_ROWS,
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_PIXELS,
];

fn lend(host: &Gpu) -> Gpu {
    // SAFETY: `glow` makes the host's context current, and no test here uses another meanwhile.
    unsafe { Gpu::from_glow(host.glow().unwrap()) }.unwrap()
}

fn busy_scene() -> Scene {
    let fields = json!({ "feedback": true, "textures": [{ "file": "t.png", "filter": "nearest" }], "passes": [{ "id": "a", "shader": count("iBuffer_a", 10) }] });
    scene(
        fields,
        "o = vec4(texture(iChannel0, uv).r, texture(iBuffer_a, uv).r, texture(iPrevFrame, uv).b + p.x / 127.5, 1.0);",
    )
}

/// Leaves state that would spoil any draw, upload or read that relied on the defaults.
fn make_a_mess(gl: &glow::Context) {
    // SAFETY: the context is current, and no call takes a pointer.
    unsafe {
        SWITCHES.iter().for_each(|&switch| gl.enable(switch));
        PIXEL_STORE.iter().for_each(|&name| gl.pixel_store_i32(name, 77));
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.blend_func(glow::ZERO, glow::ONE);
        gl.color_mask(false, true, false, false);
        gl.viewport(1, 2, 3, 4);
        gl.scissor(5, 6, 0, 0);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        [glow::PIXEL_PACK_BUFFER, glow::PIXEL_UNPACK_BUFFER]
            .iter()
            .for_each(|&target| gl.bind_buffer(target, gl.create_buffer().ok()));
        [glow::DRAW_FRAMEBUFFER, glow::READ_FRAMEBUFFER]
            .iter()
            .for_each(|&target| gl.bind_framebuffer(target, gl.create_framebuffer().ok()));
        for unit in (0..16).chain([5]) {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
            // A new sampler wants mipmaps, so a texture with none reads as black through it.
            gl.bind_sampler(unit, gl.create_sampler().ok());
        }
    }
}

fn state(gl: &glow::Context) -> Vec<[i32; 4]> {
    let names = [
        glow::ACTIVE_TEXTURE,
        glow::COLOR_WRITEMASK,
        glow::CURRENT_PROGRAM,
        glow::DRAW_FRAMEBUFFER_BINDING,
        glow::READ_FRAMEBUFFER_BINDING,
        glow::PIXEL_PACK_BUFFER_BINDING,
        glow::PIXEL_UNPACK_BUFFER_BINDING,
        glow::SCISSOR_BOX,
        glow::VERTEX_ARRAY_BINDING,
        glow::VIEWPORT,
        glow::COLOR_CLEAR_VALUE,
    ];
    // SAFETY: the context is current, and no value here has more than four parts.
    unsafe {
        let read = |name| {
            let mut value = [0; 4];
            gl.get_parameter_i32_slice(name, &mut value);
            value
        };
        let mut state: Vec<_> =
            names.into_iter().chain(SWITCHES).chain(PIXEL_STORE).map(read).collect();
        for unit in 0..16 {
            gl.active_texture(glow::TEXTURE0 + unit);
            state.extend([glow::TEXTURE_BINDING_2D, glow::SAMPLER_BINDING].map(read));
        }
        gl.active_texture(state[0][0].cast_unsigned());
        assert_eq!(gl.get_error(), glow::NO_ERROR);
        state
    }
}

#[test]
fn the_hosts_state_neither_matters_nor_changes() {
    let host = gpu();
    let (lent, gl) = (lend(&host), host.glow().unwrap());
    make_a_mess(&gl);
    let before = state(&gl);

    let mut renderer = Renderer::new(&lent, &busy_scene()).unwrap();
    assert_eq!(state(&gl), before);
    renderer.set_timing(true).unwrap();
    draw(&lent, &mut renderer, [2, 2], &frame(0));
    let image = draw(&lent, &mut renderer, [2, 2], &frame(1));
    assert_eq!(
        [rgb(&image, 0, 0), rgb(&image, 1, 0), rgb(&image, 0, 1)],
        [[0, 20, 2], [255, 20, 6], [255, 20, 2]]
    );
    assert_eq!(state(&gl), before);
    drop((renderer, lent));
    assert_eq!(state(&gl), before);
}

#[test]
fn a_panel_is_drawn_in_place_and_within_its_clip() {
    let host = gpu();
    let picture = Offscreen::new(&host, [6, 4]).unwrap();
    picture.read().unwrap();
    // SAFETY: reading has left the context current, with the picture bound.
    let framebuffer =
        unsafe { host.glow().unwrap().get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING) };

    let mut renderer =
        Renderer::new(&lend(&host), &scene(json!({}), "o = vec4(ceil(p) / 255.0, 0, 1);")).unwrap();
    let panel =
        Target::new([4, 3]).in_framebuffer(framebuffer).at([2, -1]).clipped_to([0, 0, 5, 4]);
    renderer.draw(panel, &frame(0)).unwrap();
    let image = picture.read().unwrap();
    let row = |y| {
        (0..6).map(|x| image.pixel(x, y).map(|[r, g, ..]| r * 10 + g).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([row(2), row(1), row(0)], [[0; 6], [0, 0, 13, 23, 33, 0], [0, 0, 12, 22, 32, 0]]);
}

#[test]
fn a_renderer_rebuilds_on_a_new_context_and_keeps_its_params() {
    let fields = json!({ "passes": [{ "id": "a", "shader": count("iBuffer_a", 1) }], "params": [{ "id": "tint", "type": "color", "default": "#000000" }] });
    let host = gpu();
    let lent = lend(&host);
    let mut renderer =
        Renderer::new(&lent, &scene(fields, "o = vec4(texture(iBuffer_a, uv).r, u_tint.gb, 1.0);"))
            .unwrap();
    renderer.params_mut().set("tint", "#000708").unwrap();
    assert_eq!(
        [0, 1].map(|number| rgb(&draw(&lent, &mut renderer, [1, 1], &frame(number)), 0, 0)),
        [[1, 7, 8], [2, 7, 8]]
    );

    drop(host);
    let host = gpu();
    // SAFETY: the new context is current, and stays so.
    unsafe { lent.replace_lost(host.glow().unwrap()) }.unwrap();
    assert_eq!(
        [2, 3].map(|number| rgb(&draw(&lent, &mut renderer, [1, 1], &frame(number)), 0, 0)),
        [[1, 7, 8], [2, 7, 8]]
    );
}

#[test]
fn dropping_frees_every_object() {
    let host = gpu();
    let (lent, gl) = (lend(&host), host.glow().unwrap());
    let alive = || {
        let names = (1..200).filter_map(std::num::NonZeroU32::new);
        // SAFETY: the context is current, and asking about a name that is not in use is no error.
        names
            .filter(|&name| unsafe {
                gl.is_texture(glow::NativeTexture(name))
                    || gl.is_framebuffer(glow::NativeFramebuffer(name))
                    || gl.is_program(glow::NativeProgram(name))
                    || gl.is_shader(glow::NativeShader(name))
            })
            .count()
    };
    let mut renderer = Renderer::new(&lent, &busy_scene()).unwrap();
    (1..4).for_each(|side| drop(draw(&lent, &mut renderer, [side, side], &frame(0))));
    assert!(alive() > 0);
    drop(renderer);
    assert_eq!(alive(), 0);
}
