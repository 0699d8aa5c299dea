//! `phosphor view`

mod showing;
mod tube;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use phosphor_player::format::manifest::SceneType;
use phosphor_player::jiff::ZonedDateTime;
use phosphor_player::{Error, Gpu, Image, Scene};
use phosphor_shell::youtube;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use self::showing::Showing;
use crate::audio::Cleaning;
use crate::options::{self, Look, between, read_backdrop};
use crate::source::{self, Source};
use crate::world::{Network, World};

const KEYS: &str = "\
Keys:
  F or F11     Full screen
  Space        Pause
  R            Restart
  Left, Right  Previous or next preset
  Esc or Q     Leave";

/// Play a scene in a window
#[derive(clap::Args, Default)]
#[command(after_help = KEYS)]
pub(crate) struct View {
    #[arg(help = format!("{} [default: bundled:{}]", source::HELP, phosphor_scenes::DEFAULT))]
    scene: Option<PathBuf>,

    /// The window's size in logical pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,

    /// Start in full screen
    #[arg(long)]
    fullscreen: bool,

    /// Draw at this share of the window's size, from 0.05 to 2. Below 1 helps a slow GPU [default: 1]
    #[arg(long, value_name = "X", value_parser = between(0.05, 2.0))]
    render_scale: Option<f64>,

    /// iSeed, from 0 up to 1 [default: random]
    #[arg(long, value_name = "S", value_parser = options::seed)]
    seed: Option<f32>,

    /// Start the scene's calendar and clock at this local time. An offset such as +02:00 may follow [default: now]
    #[arg(long, value_name = "YYYY-MM-DDTHH:MM:SS", value_parser = options::date)]
    date: Option<ZonedDateTime>,

    /// A PNG or JPEG to be the desktop of a transparent scene [default: a stand-in]
    #[arg(long, value_name = "IMAGE")]
    backdrop: Option<PathBuf>,

    #[command(flatten)]
    look: Look,

    /// What a scene with the audio input hears. It is not played aloud [default: what the machine plays]
    #[arg(long, value_name = "none|sample|FILE", help_heading = "Music")]
    audio: Option<PathBuf>,

    #[command(flatten)]
    cleaning: Cleaning,

    #[command(flatten)]
    world: World,

    #[command(flatten)]
    network: Network,
}

impl View {
    pub(crate) fn run(self) -> Result<()> {
        let scene = self.scene.clone().map(Source::from).unwrap_or_default().load()?;
        let backdrop = read_backdrop(self.backdrop.as_ref())?;
        let has_web_view = youtube::IS_BUILT && scene.manifest().scene_type == SceneType::Youtube;
        let events = crate::context::event_loop(has_web_view).map_err(|error| {
            // What is wrong with the scene is worth more than that there is no display.
            if let Ok(Ok(report)) = Gpu::headless().map(|gpu| gpu.check(scene.sources()))
                && !report.is_valid()
            {
                return Error::Invalid(report).into();
            }
            // winit puts the file and line of its own source first.
            let error = error.to_string();
            let reason = error
                .split_once(".rs:")
                .and_then(|(_, rest)| rest.split_once(": "))
                .map_or(&*error, |(_, reason)| reason);
            anyhow!(
                "cannot open a window: {}. `phosphor render` saves a picture with no display",
                reason.trim_end_matches('.')
            )
        })?;
        let mut app = App { view: &self, scene, backdrop, showing: Ok(None) };
        events.run_app(&mut app)?;
        app.showing.map(drop)
    }
}

struct App<'a> {
    view: &'a View,
    scene: Scene,
    backdrop: Option<Arc<Image>>,
    /// `None` before the window opens, and after it closes.
    showing: Result<Option<Showing<'a>>>,
}

impl<'a> App<'a> {
    /// `step` gives false when the window is to close.
    fn step(&mut self, step: impl FnOnce(&mut Showing<'a>) -> Result<bool>) {
        if let Ok(Some(showing)) = &mut self.showing {
            match step(showing) {
                Ok(true) => {}
                ended => self.showing = ended.map(|_| None),
            }
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Ok(None) = self.showing {
            self.showing =
                Showing::open(events, self.view, &self.scene, self.backdrop.clone()).map(Some);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.step(|showing| showing.handle(event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.step(Showing::poll);
        match &mut self.showing {
            Ok(Some(showing)) => events.set_control_flow(showing.schedule()),
            _ => events.exit(),
        }
    }

    /// The context must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Ok(showing) = &mut self.showing {
            *showing = None;
        }
    }
}
