//! The textures that all monitors share. Each is made only if a program reads it.

use std::rc::Rc;

use phosphor_format::manifest::{Filter, ParamKind};
use phosphor_format::{Image, Scene};
use phosphor_glsl::Feed;

use crate::Error;
use crate::device::{Device, Entered};
use crate::objects::{Sampling, Texture};

const FONT_ATLAS: &[u8] = include_bytes!("../assets/font.png");
const STAND_IN_DESKTOP: &[u8] = include_bytes!("../assets/desktop.png");

/// The size of the texture of a text param that is empty, and of one with `distance`.
const BLANK_TEXT: [u32; 2] = [64, 256];
const BLANK_DISTANCE_TEXT: [u32; 2] = [64, 320];

#[derive(Default)]
pub(crate) struct Pictures(Vec<(Feed, Texture)>);

impl Pictures {
    /// Makes the texture behind `feed`, unless it is made or is a monitor's own. For the backdrop
    /// that is the stand-in desktop.
    pub(crate) fn load(
        &mut self,
        device: &Rc<Device>,
        gl: &Entered,
        scene: &Scene,
        feed: Feed,
    ) -> Result<(), Error> {
        let feed = Self::key(feed);
        if self.get(feed).is_some() {
            return Ok(());
        }
        let upload = |image: &Image, sampling| Texture::from_image(device, gl, image, sampling);
        let shipped = |file| Image::decode(file, u32::MAX);
        let filled = |size: [u32; 2], texel: [u8; 4]| {
            Image::new(size, texel.repeat((size[0] * size[1]) as usize))
        };
        let trilinear = Sampling { has_mipmaps: true, ..Sampling::PLAIN };
        let texture = match feed {
            Feed::Font => upload(&shipped(FONT_ATLAS)?, Sampling::PLAIN),
            Feed::Backdrop => upload(&shipped(STAND_IN_DESKTOP)?, Sampling::PLAIN),
            Feed::PhotoA => upload(&shipped(STAND_IN_DESKTOP)?, trilinear),
            Feed::Video => upload(&filled([1, 1], [0, 0, 0, 255])?, Sampling::PLAIN),
            Feed::Text(param) => {
                match scene.manifest().params.get(param).map(|param| &param.kind) {
                    Some(ParamKind::Text { distance: true, .. }) => {
                        upload(&filled(BLANK_DISTANCE_TEXT, [0; 4])?, Sampling::PLAIN)
                    }
                    _ => upload(&filled(BLANK_TEXT, [255, 255, 255, 0])?, trilinear),
                }
            }
            Feed::Channel(index) => {
                let Some((texture, image)) =
                    scene.manifest().textures.get(index).zip(scene.texture(index))
                else {
                    return Ok(());
                };
                upload(
                    &*image?,
                    Sampling {
                        filter: texture.filter,
                        wrap: texture.wrap,
                        has_mipmaps: texture.filter == Filter::Linear,
                    },
                )
            }
            _ => return Ok(()),
        };
        self.0.push((feed, texture?));
        Ok(())
    }

    pub(crate) fn get(&self, feed: Feed) -> Option<&Texture> {
        self.0.iter().find(|(held, _)| *held == Self::key(feed)).map(|(_, texture)| texture)
    }

    /// With no photos, one stand-in is both of them.
    fn key(feed: Feed) -> Feed {
        if feed == Feed::PhotoB { Feed::PhotoA } else { feed }
    }
}
