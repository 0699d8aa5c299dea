//! Turning a video's planes into `u_video`.

use std::rc::Rc;

use phosphor_format::manifest::BufferFormat;
use phosphor_format::values::{VideoFormat, VideoFrame};

use crate::Error;
use crate::device::{Device, Entered};
use crate::objects::Program;
use crate::texture::{Canvas, Format, Sampling, Texture};
use crate::upload::{Plain, Slot};

/// The texture units that it uses.
pub(crate) const UNITS: usize = 3;

/// For videos of one format.
pub(crate) struct VideoTexture {
    format: VideoFormat,
    program: Program,
    planes: [Texture; 3],
    pub canvas: Canvas,
    serial: Option<u64>,
}

impl VideoTexture {
    /// Makes `held` show `frame`.
    pub(crate) fn follow(
        held: &mut Option<Self>,
        device: &Rc<Device>,
        gl: &Entered,
        frame: Option<&VideoFrame>,
    ) -> Result<(), Error> {
        held.take_if(|held| frame.map(VideoFrame::format) != Some(&held.format));
        let Some(frame) = frame else { return Ok(()) };
        let video = match held {
            Some(video) => video,
            None => held.insert(Self::new(device, gl, *frame.format())?),
        };
        if video.serial.replace(frame.serial()) != Some(frame.serial()) {
            video
                .planes
                .iter()
                .zip(frame.planes())
                .for_each(|(plane, bytes)| plane.write(gl, 0, 0, bytes));
            (0..).zip(&video.planes).for_each(|(unit, plane)| plane.claim_unit(gl, unit));
            video.program.select(gl);
            video.canvas.select(gl);
            gl.set_viewport(video.format.size);
            gl.fill();
        }
        Ok(())
    }

    fn new(device: &Rc<Device>, gl: &Entered, format: VideoFormat) -> Result<Self, Error> {
        let defines = format!("#define TRANSFER {}\n", format.transfer as u8);
        let program = Program::own(device, &defines, include_str!("video.frag"))?;
        let ([red, blue], [_, chroma, _]) = (format.matrix, format.plane_sizes());
        let [black, white] =
            if format.is_full_range { [0.0, 1.0] } else { [16.0 / 255.0, 235.0 / 255.0] };
        let [across, down] =
            chroma.map(|side| if format.is_subsampled { 0.5 } else { 1.0 } / side as f32);
        // In H.264 and its successors, a chroma sample lies on the left one of its two columns.
        let shift = if format.is_subsampled { across / 2.0 } else { 0.0 };
        program.select(gl);
        for (name, value) in [
            ("luma", Plain::Int(0)),
            ("blue", Plain::Int(1)),
            ("red", Plain::Int(2)),
            ("coding", Plain::Vec4([red, blue, black, white])),
            ("to_chroma", Plain::Vec4([across, down, shift, 0.0])),
        ] {
            Slot::find(gl, &program, name).iter_mut().for_each(|slot| slot.send(gl, value));
        }
        let [y, cb, cr] = format
            .plane_sizes()
            .map(|size| Texture::new(device, gl, size, Format::R8, Sampling::PLAIN));
        let canvas = Canvas::new(device, gl, format.size, BufferFormat::Rgba8, Sampling::PLAIN)?;
        Ok(Self { format, program, planes: [y?, cb?, cr?], canvas, serial: None })
    }
}
