//! The GL state that drawing relies on: setting it, and giving a host its own back.

use glow::HasContext;

/// The texture units that GLES 3.0 promises, and that the fullest scene needs.
pub(crate) const UNITS: usize = 16;

/// Switches that would alter or drop a fragment. The last four are desktop GL's alone.
const SWITCHES: [u32; 13] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
    glow::COLOR_LOGIC_OP,
    glow::FRAMEBUFFER_SRGB,
    glow::POLYGON_SMOOTH,
    glow::SAMPLE_MASK,
];

/// How pixels lie in memory, with the values for rows that follow each other with no gap.
const PIXEL_STORE: [(u32, i32); 8] = [
    (glow::PACK_ALIGNMENT, 4),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::PACK_SKIP_PIXELS, 0),
    (glow::PACK_SKIP_ROWS, 0),
    (glow::UNPACK_ALIGNMENT, 1),
    (glow::UNPACK_ROW_LENGTH, 0),
    (glow::UNPACK_SKIP_PIXELS, 0),
    (glow::UNPACK_SKIP_ROWS, 0),
];

/// Each pixel buffer target, and the name to read its binding by.
const PIXEL_BUFFERS: [(u32, u32); 2] = [
    (glow::PIXEL_PACK_BUFFER, glow::PIXEL_PACK_BUFFER_BINDING),
    (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
];

fn switches(is_desktop: bool) -> &'static [u32] {
    &SWITCHES[..SWITCHES.len() - if is_desktop { 0 } else { 4 }]
}

/// # Safety
/// `gl` is current, and owns `vertex_array`.
pub(crate) unsafe fn set_baseline(
    gl: &glow::Context,
    is_desktop: bool,
    vertex_array: glow::VertexArray,
) {
    // SAFETY: the caller's promise; no call takes a pointer.
    unsafe {
        switches(is_desktop).iter().for_each(|&switch| gl.disable(switch));
        PIXEL_STORE.iter().for_each(|&(name, value)| gl.pixel_store_i32(name, value));
        PIXEL_BUFFERS.iter().for_each(|&(target, _)| gl.bind_buffer(target, None));
        if is_desktop {
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
        }
        gl.color_mask(true, true, true, true);
        gl.bind_vertex_array(Some(vertex_array));
    }
}

/// All the state of a host that Phosphor changes.
pub(crate) struct Saved {
    is_desktop: bool,
    switches: [bool; SWITCHES.len()],
    pixel_store: [i32; PIXEL_STORE.len()],
    pixel_buffers: [Option<glow::Buffer>; PIXEL_BUFFERS.len()],
    polygon_mode: [i32; 2],
    color_mask: [bool; 4],
    viewport: [i32; 4],
    scissor: [i32; 4],
    draw_framebuffer: Option<glow::Framebuffer>,
    read_framebuffer: Option<glow::Framebuffer>,
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    active_unit: u32,
    units: [Option<(Option<glow::Texture>, Option<glow::Sampler>)>; UNITS],
}

impl Saved {
    /// # Safety
    /// `gl` is current.
    pub(crate) unsafe fn read(gl: &glow::Context, is_desktop: bool, units: usize) -> Self {
        // SAFETY: the caller's promise; each array has room for the values that GL gives.
        unsafe {
            let mut saved = Self {
                is_desktop,
                switches: std::array::from_fn(|index| {
                    switches(is_desktop).get(index).is_some_and(|&switch| gl.is_enabled(switch))
                }),
                pixel_store: PIXEL_STORE.map(|(name, _)| gl.get_parameter_i32(name)),
                pixel_buffers: PIXEL_BUFFERS.map(|(_, binding)| gl.get_parameter_buffer(binding)),
                polygon_mode: [glow::FILL.cast_signed(); 2],
                color_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                viewport: [0; 4],
                scissor: [0; 4],
                draw_framebuffer: gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
                read_framebuffer: gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                active_unit: gl.get_parameter_i32(glow::ACTIVE_TEXTURE).cast_unsigned(),
                units: [None; UNITS],
            };
            gl.get_parameter_i32_slice(glow::VIEWPORT, &mut saved.viewport);
            gl.get_parameter_i32_slice(glow::SCISSOR_BOX, &mut saved.scissor);
            if is_desktop {
                gl.get_parameter_i32_slice(glow::POLYGON_MODE, &mut saved.polygon_mode);
            }
            for (unit, slot) in (0..).zip(&mut saved.units).take(units) {
                gl.active_texture(glow::TEXTURE0 + unit);
                *slot = Some((
                    gl.get_parameter_texture(glow::TEXTURE_BINDING_2D),
                    gl.get_parameter_sampler(glow::SAMPLER_BINDING),
                ));
            }
            saved
        }
    }

    /// # Safety
    /// `gl` is current, and is the context that this was read from.
    pub(crate) unsafe fn restore(&self, gl: &glow::Context) {
        // SAFETY: the caller's promise; no call takes a pointer.
        unsafe {
            for (&switch, is_on) in switches(self.is_desktop).iter().zip(self.switches) {
                if is_on { gl.enable(switch) } else { gl.disable(switch) }
            }
            PIXEL_STORE
                .iter()
                .zip(self.pixel_store)
                .for_each(|(&(name, _), value)| gl.pixel_store_i32(name, value));
            PIXEL_BUFFERS
                .iter()
                .zip(self.pixel_buffers)
                .for_each(|(&(target, _), buffer)| gl.bind_buffer(target, buffer));
            if self.is_desktop {
                gl.polygon_mode(glow::FRONT_AND_BACK, self.polygon_mode[0].cast_unsigned());
            }
            let [red, green, blue, alpha] = self.color_mask;
            gl.color_mask(red, green, blue, alpha);
            let [x, y, width, height] = self.viewport;
            gl.viewport(x, y, width, height);
            let [x, y, width, height] = self.scissor;
            gl.scissor(x, y, width, height);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.draw_framebuffer);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.read_framebuffer);
            gl.use_program(self.program);
            gl.bind_vertex_array(self.vertex_array);
            for (unit, &(texture, sampler)) in (0..).zip(self.units.iter().flatten()) {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, texture);
                gl.bind_sampler(unit, sampler);
            }
            gl.active_texture(self.active_unit);
        }
    }
}
