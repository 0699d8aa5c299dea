//! A whole host: a scene in a winit window.
//!
//! `cargo run --release -p phosphor-player --example window -- SCENE`

use std::error::Error;
use std::sync::Arc;

use phosphor_player::{GlWindow, Player, Scene, Tick};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// All that is Phosphor's. The rest of the file is what any winit program has.
struct Host {
    player: Player,
    gl: GlWindow,
    window: Arc<Window>,
}

impl Host {
    fn new(window: Arc<Window>, scene: Scene) -> Result<Self> {
        let gl = GlWindow::new(window.clone())?;
        let mut player = Player::new(gl.gpu());
        player.play(scene)?;
        Ok(Self { player, gl, window })
    }

    fn redraw(&mut self) -> Result {
        self.player.advance(Tick::now());
        self.player.draw(self.gl.target(self.window.inner_size().into())?)?;
        self.window.pre_present_notify();
        self.gl.present()?;
        self.window.request_redraw();
        Ok(())
    }
}

struct App {
    scene: Scene,
    host: Result<Option<Host>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = events
            .create_window(Window::default_attributes().with_title(&self.scene.manifest().name));
        self.host = window
            .map_err(Box::from)
            .and_then(|window| Host::new(window.into(), self.scene.clone()))
            .map(Some);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.host) {
            (WindowEvent::CloseRequested, _) => self.host = Ok(None),
            (WindowEvent::RedrawRequested, Ok(Some(host))) => {
                host.redraw().unwrap_or_else(|error| self.host = Err(error))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !matches!(self.host, Ok(Some(_))) {
            events.exit();
        }
    }
}

fn main() -> Result {
    let path = std::env::args_os().nth(1).ok_or("give the path of a scene")?;
    let mut app = App { scene: Scene::open(path)?, host: Ok(None) };
    EventLoop::new()?.run_app(&mut app)?;
    app.host.map(drop)
}
