//! The window of `phosphor view`: its frames, its pace and its keys.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use phosphor_player::jiff::Timestamp;
use phosphor_player::{Config, GlWindow, Image, Layout, Monitor, Player, Scene, Tick};
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window};

use super::View;
use super::tube::Tube;
use crate::audio::Damage;
use crate::output::{printable, say_events};

const DEFAULT_SIZE: [u32; 2] = [1280, 720];
/// Window systems keep a side in 16 bits, and a screen is smaller still.
const MOST_SIDE: u32 = 8192;
/// A web view's own events do not wake this loop.
const WEB_VIEW_POLL: Duration = Duration::from_millis(4);

pub(super) struct Showing<'a> {
    view: &'a View,
    scene: Scene,
    backdrop: Option<Arc<Image>>,
    tube: Tube,
    player: Player,
    gl: GlWindow,
    window: Arc<Window>,
    /// An index into the scene's presets; one past the last for the defaults.
    preset: usize,
    opened: Instant,
    is_paused: bool,
    is_hidden: bool,
    shortest_frame: Duration,
    /// When to ask for the next frame. `None` once it has been asked for.
    next_frame: Option<Instant>,
}

impl<'a> Showing<'a> {
    pub(super) fn open(
        events: &ActiveEventLoop,
        view: &'a View,
        scene: &Scene,
        backdrop: Option<Arc<Image>>,
    ) -> Result<Self> {
        let [width, height] = view.size.unwrap_or(DEFAULT_SIZE).map(|side| side.min(MOST_SIDE));
        // It stays unseen until the scene has compiled, so that an error flashes no window.
        let attributes = Window::default_attributes()
            .with_inner_size(LogicalSize::new(width, height))
            .with_visible(false);
        let window = Arc::new(events.create_window(attributes)?);
        let gl = GlWindow::new(window.clone())?;
        let mut inputs = view.cleaning.inputs(view.audio.as_deref(), &Damage::default())?;
        let start = view.date.as_ref().map_or_else(Timestamp::now, |date| date.timestamp());
        view.world.apply(&mut inputs, scene.manifest(), start, Some(&view.network))?;
        let random = Config::default();
        let player = view.look.start(
            gl.gpu(),
            Config { seed: view.seed.unwrap_or(random.seed), inputs, ..random },
            scene,
        )?;

        let presets = &scene.manifest().presets;
        let chosen = view.look.preset.as_ref().and_then(|name| scene.manifest().preset(name));
        let preset =
            presets.iter().position(|preset| Some(preset) == chosen).unwrap_or(presets.len());
        let mut showing = Self {
            view,
            scene: scene.clone(),
            backdrop,
            tube: Tube::default(),
            player,
            gl,
            window,
            preset,
            opened: Instant::now(),
            is_paused: false,
            is_hidden: false,
            shortest_frame: Duration::ZERO,
            next_frame: Some(Instant::now()),
        };
        showing.set_title();
        showing.fit_to_screen();
        showing.window.set_visible(true);
        showing.set_fullscreen(view.fullscreen);
        showing.follow_link();
        Ok(showing)
    }

    /// Gives false when the window is to close.
    pub(super) fn handle(&mut self, event: WindowEvent) -> Result<bool> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Ok(false),
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::Occluded(is_hidden) => {
                (self.is_hidden, self.next_frame) = (is_hidden, Some(Instant::now()))
            }
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. } => self.fit_to_screen(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key, state: ElementState::Pressed, repeat: false, .. },
                is_synthetic: false,
                ..
            } => {
                return self.press(logical_key.as_ref());
            }
            _ => {}
        }
        Ok(true)
    }

    /// Lets a web view work, and answers its keys. Gives false when the window is to close.
    pub(super) fn poll(&mut self) -> Result<bool> {
        self.tube.poll().map_or(Ok(true), |key| self.press(key.as_ref()))
    }

    /// Asks for a frame if one is due, and says how long to sleep.
    pub(super) fn schedule(&mut self) -> ControlFlow {
        let (now, is_moving) = (Instant::now(), !self.is_paused || self.player.inputs().is_busy());
        let due =
            self.next_frame.filter(|_| is_moving && !self.is_hidden && !self.tube.is_showing());
        if due.is_some_and(|due| due <= now) {
            self.next_frame = None;
            self.window.request_redraw();
        }
        let wakes =
            [due.filter(|due| *due > now), self.tube.is_open().then(|| now + WEB_VIEW_POLL)];
        wakes.into_iter().flatten().min().map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    fn redraw(&mut self) -> Result<()> {
        self.next_frame = Some(Instant::now() + self.shortest_frame);
        let passed = self.opened.elapsed();
        let pretend =
            self.view.date.as_ref().map(|date| Tick::live(passed, &date.saturating_add(passed)));
        self.player.advance(pretend.unwrap_or_else(Tick::now));

        let target = self.gl.target(self.window.inner_size().into())?;
        self.player.draw(target.with_render_scale(self.view.render_scale.unwrap_or(1.0) as f32))?;
        say_events(&mut self.player);
        self.window.pre_present_notify();
        Ok(self.gl.present()?)
    }

    fn press(&mut self, key: Key<&str>) -> Result<bool> {
        let is_fullscreen = self.window.fullscreen().is_some();
        let choices = self.scene.manifest().presets.len() + 1;
        match key {
            Key::Named(NamedKey::Escape) if is_fullscreen && !self.view.fullscreen => {
                self.set_fullscreen(false)
            }
            Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => return Ok(false),
            Key::Named(NamedKey::F11) | Key::Character("f" | "F") => {
                self.set_fullscreen(!is_fullscreen)
            }
            Key::Named(NamedKey::Space) => {
                self.is_paused = !self.is_paused;
                self.player.set_paused(self.is_paused);
                self.tube.set_paused(self.is_paused);
            }
            Key::Character("r" | "R") => {
                self.player.restart();
                self.tube = Tube::default();
                self.follow_link();
                self.is_paused = false;
            }
            Key::Named(arrow @ (NamedKey::ArrowLeft | NamedKey::ArrowRight)) => {
                self.preset = (self.preset
                    + if arrow == NamedKey::ArrowRight { 1 } else { choices - 1 })
                    % choices;
                let name = self
                    .scene
                    .manifest()
                    .presets
                    .get(self.preset)
                    .map(|preset| preset.name.as_str());
                self.view.look.apply(&mut self.player, name)?;
                self.follow_link();
            }
            _ => return Ok(true),
        }
        self.set_title();
        self.window.request_redraw();
        Ok(true)
    }

    fn follow_link(&mut self) {
        self.tube.follow(
            self.player.params(),
            &self.window,
            self.view.network.youtube_service.as_ref(),
        );
    }

    /// Follows the window's size and its monitor's refresh rate.
    fn fit_to_screen(&mut self) {
        let size: LogicalSize<f32> =
            self.window.inner_size().to_logical(self.window.scale_factor());
        let monitor =
            Monitor { rect: [0.0, 0.0, size.width, size.height], backdrop: self.backdrop.clone() };
        self.player.set_layout(Layout { monitors: vec![monitor] });
        self.tube.fit(&self.window);

        // A little faster than the monitor: vsync sets the pace, and this serves where it is off.
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.shortest_frame =
            Duration::from_secs(900) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000);
    }

    fn set_fullscreen(&self, on: bool) {
        self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
        self.window.set_cursor_visible(!on);
    }

    fn set_title(&self) {
        let manifest = self.scene.manifest();
        let preset = manifest
            .presets
            .get(self.preset)
            .map(|preset| format!(": {}", preset.name))
            .unwrap_or_default();
        let paused = if self.is_paused { " (paused)" } else { "" };
        self.window.set_title(&printable(&format!("{}{preset}{paused} - Phosphor", manifest.name)));
    }
}
