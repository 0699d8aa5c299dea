//! The YouTube player of `phosphor view`, which follows the scene's link.

use phosphor_player::format::manifest::ParamType;
use phosphor_player::{Params, Value};
use phosphor_shell::youtube::{Config, Event, Link, LinkError, WebPlayer};
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

use crate::output::{printable, say};

const APP_ID: &str = "rs.phosphor.viewer";

/// Nothing is open for other scenes, or after a failure.
#[derive(Default)]
pub(super) struct Tube {
    link: Option<String>,
    player: Option<WebPlayer>,
}

fn logical_size(window: &Window) -> [f64; 2] {
    window.inner_size().to_logical::<f64>(window.scale_factor()).into()
}

fn say_why(reason: impl ToString) {
    say(format_args!("warning: YouTube is not playing: {}", printable(&reason.to_string())));
}

impl Tube {
    /// Opens the link in `params`, if that is another than before.
    pub(super) fn follow(
        &mut self,
        params: Option<&Params>,
        window: &Window,
        site: Option<&String>,
    ) {
        let found = params.and_then(|params| {
            params.iter().find(|(param, _)| param.kind.param_type() == ParamType::Youtube)
        });
        let Some((param, Value::Text(text))) = found else { return };
        if self.link.replace(text.clone()) == self.link {
            return;
        }
        self.player = None;
        let mut config = Config::new(APP_ID);
        config.site = site.cloned();
        match text.parse::<Link>() {
            Ok(link) => {
                self.player = WebPlayer::open(window, logical_size(window), &link, &config)
                    .map_err(say_why)
                    .ok()
            }
            Err(error @ LinkError::Empty) => {
                say_why(format!("{error}. Add --set {}=LINK", param.id))
            }
            Err(error) => say_why(error),
        }
    }

    /// Whether it must be polled.
    pub(super) fn is_open(&self) -> bool {
        self.player.is_some()
    }

    pub(super) fn is_showing(&self) -> bool {
        self.player.as_ref().is_some_and(WebPlayer::is_showing)
    }

    pub(super) fn fit(&mut self, window: &Window) {
        self.player.iter_mut().for_each(|player| player.resize(logical_size(window)));
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        self.player.iter_mut().for_each(|player| player.set_paused(is_paused));
    }

    /// Lets the player work, and gives the next key that was pressed over it.
    pub(super) fn poll(&mut self) -> Option<Key> {
        loop {
            match self.player.as_mut()?.poll()? {
                Event::Key(name) => return Some(key(&name)),
                Event::Failed(error) => {
                    say_why(error);
                    self.player = None;
                }
                _ => {}
            }
        }
    }
}

fn key(name: &str) -> Key {
    Key::Named(match name {
        "Escape" => NamedKey::Escape,
        "F11" => NamedKey::F11,
        "ArrowLeft" => NamedKey::ArrowLeft,
        "ArrowRight" => NamedKey::ArrowRight,
        " " => NamedKey::Space,
        _ => return Key::Character(name.into()),
    })
}
