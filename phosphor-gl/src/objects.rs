//! GL objects that free themselves.

use std::rc::Rc;

use glow::HasContext;
use phosphor_format::manifest::{BufferFormat, Filter, Wrap};
use phosphor_format::{Image, Sources};
use phosphor_glsl::Compiled;

use crate::Error;
use crate::device::{Device, Entered};
use crate::state::UNITS;

/// A GL name, deleted on drop.
pub(crate) struct Object<T: Copy> {
    pub name: T,
    device: Rc<Device>,
    delete: unsafe fn(&glow::Context, T),
}

impl<T: Copy> Object<T> {
    /// `create` and `delete` are a pair of glow's functions.
    pub(crate) fn new(
        device: &Rc<Device>,
        create: impl FnOnce(&glow::Context) -> Result<T, String>,
        delete: unsafe fn(&glow::Context, T),
    ) -> Result<Self, Error> {
        let name = create(device.current()?).map_err(|_| device.exhausted("one more object"))?;
        Ok(Self { name, device: device.clone(), delete })
    }
}

impl<T: Copy> Drop for Object<T> {
    fn drop(&mut self) {
        if let Ok(gl) = self.device.current() {
            // SAFETY: the context is current, and made this name.
            unsafe { (self.delete)(gl, self.name) };
        }
    }
}

/// How a texture is read.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    pub filter: Filter,
    pub wrap: Wrap,
    pub has_mipmaps: bool,
}

impl Sampling {
    pub(crate) const PLAIN: Self =
        Self { filter: Filter::Linear, wrap: Wrap::Clamp, has_mipmaps: false };
}

pub(crate) struct Texture {
    object: Object<glow::Texture>,
    pub size: [u32; 2],
}

impl Texture {
    pub(crate) fn from_image(
        device: &Rc<Device>,
        gl: &Entered,
        image: &Image,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Self::new(device, gl, image.size(), BufferFormat::Rgba8, sampling, Some(image))
    }

    /// It uses unit 0. An `image` is of this `size`, and the format is then `Rgba8`.
    fn new(
        device: &Rc<Device>,
        gl: &Entered,
        size: [u32; 2],
        format: BufferFormat,
        sampling: Sampling,
        image: Option<&Image>,
    ) -> Result<Self, Error> {
        let [width, height] = device.check_size(size)?;
        let (stored, given) = match format {
            BufferFormat::Rgba8 => (glow::RGBA8, glow::UNSIGNED_BYTE),
            BufferFormat::Rgba16f => (glow::RGBA16F, glow::HALF_FLOAT),
        };
        let magnify = match sampling.filter {
            Filter::Linear => glow::LINEAR,
            Filter::Nearest => glow::NEAREST,
        };
        let minify = if sampling.has_mipmaps { glow::LINEAR_MIPMAP_LINEAR } else { magnify };
        let wrap = match sampling.wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        };
        let parameters = [
            (glow::TEXTURE_MAG_FILTER, magnify),
            (glow::TEXTURE_MIN_FILTER, minify),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
        ];
        // SAFETY: `gl` is entered, so rows are read with no gap, and an `Image` has four bytes for
        // each pixel of its size.
        unsafe {
            let texture = Self {
                object: Object::new(
                    device,
                    |gl| gl.create_texture(),
                    glow::Context::delete_texture,
                )?,
                size,
            };
            texture.bind(gl, 0);
            parameters.iter().for_each(|&(name, value)| {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value.cast_signed())
            });
            let pixels = glow::PixelUnpackData::Slice(image.map(Image::rgba));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                stored.cast_signed(),
                width,
                height,
                0,
                glow::RGBA,
                given,
                pixels,
            );
            if sampling.has_mipmaps {
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
            match gl.get_error() {
                glow::OUT_OF_MEMORY => {
                    Err(device.exhausted(format!("a picture of {width}×{height} px")))
                }
                _ => Ok(texture),
            }
        }
    }

    pub(crate) fn bind(&self, gl: &Entered, unit: u32) {
        // SAFETY: `gl` is entered, and no call takes a pointer.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.object.name));
        }
    }

    /// As `bind`, and takes off any sampler object that would override the texture's own settings.
    pub(crate) fn claim_unit(&self, gl: &Entered, unit: u32) {
        self.bind(gl, unit);
        // SAFETY: `gl` is entered.
        unsafe { gl.bind_sampler(unit, None) };
    }
}

/// A texture that can be drawn to.
pub(crate) struct Canvas {
    pub framebuffer: Object<glow::Framebuffer>,
    pub texture: Texture,
}

impl Canvas {
    /// All zero, alpha included.
    pub(crate) fn new(
        device: &Rc<Device>,
        gl: &Entered,
        size: [u32; 2],
        format: BufferFormat,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        let texture = Texture::new(device, gl, size, format, sampling, None)?;
        // SAFETY: `gl` is entered, and the clear value has its four channels.
        unsafe {
            let framebuffer = Object::new(
                device,
                |gl| gl.create_framebuffer(),
                glow::Context::delete_framebuffer,
            )?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.name));
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture.object.name),
                0,
            );
            if gl.check_framebuffer_status(glow::FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return Err(
                    device.exhausted(format!("an `{format}` buffer of {}×{} px", size[0], size[1]))
                );
            }
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]);
            Ok(Self { framebuffer, texture })
        }
    }

    /// Makes it what is drawn to. Binding it for reading too would cost a driver time on every pass.
    pub(crate) fn select(&self, gl: &Entered) {
        // SAFETY: `gl` is entered.
        unsafe { gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.framebuffer.name)) };
    }
}

/// One triangle that covers the viewport.
const VERTEX_SHADER: &str = "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }\n";

pub(crate) struct Program(Object<glow::Program>);

impl Program {
    /// The inner error is the log of the compiler or the linker.
    pub(crate) fn new(device: &Rc<Device>, fragment: &str) -> Result<Result<Self, String>, Error> {
        let vertex = [device.abilities.dialect.version_line(), VERTEX_SHADER].concat();
        let gl = device.current()?;
        // SAFETY: the context is current, and every name is its own.
        unsafe {
            let program =
                Object::new(device, |gl| gl.create_program(), glow::Context::delete_program)?;
            for (kind, text) in
                [(glow::VERTEX_SHADER, vertex.as_str()), (glow::FRAGMENT_SHADER, fragment)]
            {
                // Once attached, it lives for as long as the program does.
                let shader =
                    Object::new(device, |gl| gl.create_shader(kind), glow::Context::delete_shader)?;
                gl.shader_source(shader.name, text);
                gl.compile_shader(shader.name);
                if !gl.get_shader_compile_status(shader.name) {
                    return device.check_alive().map(|()| Err(gl.get_shader_info_log(shader.name)));
                }
                gl.attach_shader(program.name, shader.name);
            }
            gl.link_program(program.name);
            if !gl.get_program_link_status(program.name) {
                return device.check_alive().map(|()| Err(gl.get_program_info_log(program.name)));
            }
            Ok(Ok(Self(program)))
        }
    }

    /// The program of each stage of a scene, and what there is to say about them.
    pub(crate) fn of_scene(
        device: &Rc<Device>,
        sources: &Sources,
    ) -> Result<Compiled<Self>, Error> {
        let mut failure = None;
        let compiled = phosphor_glsl::compile(sources, device.abilities.dialect, |text| {
            Self::new(device, text).unwrap_or_else(|error| Err(failure.insert(error).to_string()))
        });
        failure.map_or(Ok(compiled), Err)
    }

    pub(crate) fn select(&self, gl: &Entered) {
        // SAFETY: `gl` is entered.
        unsafe { gl.use_program(Some(self.0.name)) };
    }

    /// Points each sampler that is not `ours` at a unit that holds nothing, so that it reads as black.
    /// Left on unit 0, it would read another texture, or stop the draw if that is of another type.
    /// The program must be in use.
    pub(crate) fn park_samplers(&self, gl: &Entered, ours: impl Fn(&str) -> bool) {
        const KINDS: [u32; 4] =
            [glow::SAMPLER_2D, glow::SAMPLER_3D, glow::SAMPLER_CUBE, glow::SAMPLER_2D_ARRAY];
        // SAFETY: `gl` is entered, and each slice is as long as its uniform.
        unsafe {
            for uniform in (0..gl.get_active_uniforms(self.0.name))
                .filter_map(|index| gl.get_active_uniform(self.0.name, index))
            {
                if let Some(kind) = KINDS
                    .iter()
                    .position(|&kind| kind == uniform.utype)
                    .filter(|_| !ours(&uniform.name))
                {
                    gl.uniform_1_i32_slice(
                        self.locate(gl, &uniform.name).as_ref(),
                        &vec![(UNITS + kind) as i32; uniform.size as usize],
                    );
                }
            }
        }
    }

    /// Where a uniform is, unless the program does not read it.
    pub(crate) fn locate(&self, gl: &Entered, name: &str) -> Option<glow::UniformLocation> {
        // SAFETY: `gl` is entered, and the name of a uniform has no NUL.
        unsafe { gl.get_uniform_location(self.0.name, name) }
    }
}
