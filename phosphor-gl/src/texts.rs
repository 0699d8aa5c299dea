//! The textures of text params, which follow the frame's values.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use phosphor_format::Manifest;
use phosphor_format::manifest::ParamKind;
use phosphor_format::values::TextTexture;

use crate::Error;
use crate::device::{Device, Entered};
use crate::texture::{Format, Sampling, Texture};

struct Text {
    param: usize,
    distance: bool,
    /// What was uploaded; nothing for a blank.
    source: Option<Weak<TextTexture>>,
    texture: Option<Texture>,
}

/// Only those that a program reads.
#[derive(Default)]
pub(crate) struct Texts(Vec<Text>);

impl Texts {
    pub(crate) fn add(&mut self, manifest: &Manifest, param: usize) {
        if let Some(ParamKind::Text { distance, .. }) =
            manifest.params.get(param).map(|param| &param.kind)
            && self.0.iter().all(|text| text.param != param)
        {
            self.0.push(Text { param, distance: *distance, source: None, texture: None });
        }
    }

    /// Uploads each of `given` that is another than last time.
    pub(crate) fn follow(
        &mut self,
        device: &Rc<Device>,
        gl: &Entered,
        given: &[Option<Arc<TextTexture>>],
    ) -> Result<(), Error> {
        for text in &mut self.0 {
            let given = given.get(text.param).and_then(Option::as_ref);
            if text.texture.is_some()
                && text.source.as_ref().map(Weak::as_ptr) == given.map(Arc::as_ptr)
            {
                continue;
            }
            let old = text.texture.take();
            text.texture = Some(match given {
                Some(given) => upload(device, gl, given, old)?,
                None => upload(device, gl, &TextTexture::blank(text.distance), old)?,
            });
            text.source = given.map(Arc::downgrade);
        }
        Ok(())
    }

    pub(crate) fn get(&self, param: usize) -> Option<&Texture> {
        self.0.iter().find(|text| text.param == param)?.texture.as_ref()
    }
}

fn upload(
    device: &Rc<Device>,
    gl: &Entered,
    text: &TextTexture,
    old: Option<Texture>,
) -> Result<Texture, Error> {
    let make = |format, sampling| Texture::reuse(old, device, gl, text.size(), format, sampling);
    match text {
        TextTexture::Coverage(mipmaps) => {
            make(Format::RGBA8, Sampling::TRILINEAR).inspect(|texture| {
                let levels = mipmaps.levels().iter().enumerate();
                levels.for_each(|(level, image)| texture.write(gl, level, 0, image.rgba()));
            })
        }
        TextTexture::Distance(image) => make(Format::RGBA16F, Sampling::PLAIN)
            .inspect(|texture| texture.write(gl, 0, 0, bytemuck::cast_slice(image.pixels()))),
    }
}
