//! The textures that all monitors share. Each is made only if a program reads it.

use std::rc::Rc;

use phosphor_format::manifest::Filter;
use phosphor_format::{Image, Scene};
use phosphor_glsl::Feed;

use crate::Error;
use crate::device::{Device, Entered};
use crate::texts::Texts;
use crate::texture::{Sampling, Texture};

const FONT_ATLAS: &[u8] = include_bytes!("../assets/font.png");
const STAND_IN_DESKTOP: &[u8] = include_bytes!("../assets/desktop.png");

#[derive(Default)]
pub(crate) struct Pictures {
    fixed: Vec<(Feed, Texture)>,
    pub texts: Texts,
}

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

        let texture = match feed {
            Feed::Font => upload(&shipped(FONT_ATLAS)?, Sampling::PLAIN),
            Feed::Backdrop => upload(&shipped(STAND_IN_DESKTOP)?, Sampling::PLAIN),
            Feed::PhotoA => upload(&shipped(STAND_IN_DESKTOP)?, Sampling::TRILINEAR),
            Feed::Video => upload(&Image::new([1, 1], vec![0, 0, 0, 255])?, Sampling::PLAIN),
            Feed::Text(param) => {
                self.texts.add(scene.manifest(), param);
                return Ok(());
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
        self.fixed.push((feed, texture?));
        Ok(())
    }

    pub(crate) fn get(&self, feed: Feed) -> Option<&Texture> {
        if let Feed::Text(param) = feed {
            return self.texts.get(param);
        }
        self.fixed.iter().find(|(held, _)| *held == Self::key(feed)).map(|(_, texture)| texture)
    }

    /// With no photos, one stand-in is both of them.
    fn key(feed: Feed) -> Feed {
        if feed == Feed::PhotoB { Feed::PhotoA } else { feed }
    }
}
