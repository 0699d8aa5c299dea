//! Real windows, on an X server of the test's own.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;

use common::screen::Screen;
use common::{FORECAST, Folder, Process, SCENE, WEATHER_SCENE, wait_until};
use phosphor_player::gl::Error as GlError;
use phosphor_player::{Config, Error, GlWindow, Layout, Monitor, Player, Scene, Target, Tick};

#[test]
fn view_fetches_the_weather_once_and_credits_it() {
    let (screen, folder) = (Screen::new(), Folder::new());
    folder.write("sky.txt", WEATHER_SCENE);
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!(
        "DISPLAY={} XDG_CACHE_HOME={} view sky.txt --location Reykjavik --date 2027-01-05T09:00 --weather-service http://{}",
        screen.name,
        folder.0.path().display(),
        server.local_addr().unwrap()
    );
    let start = || Process(folder.command(&line).stderr(Stdio::piped()).spawn().unwrap());

    // It plays while the service keeps it waiting.
    let mut viewer = start();
    screen.wait_for(9, 9, [15, 64, 0]);
    let (mut stream, _) = server.accept().unwrap();
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    assert!(head[0].contains("?lat=64.14&lon=-21.9 "), "{head:?}");
    assert!(head.contains(&format!("user-agent: phosphor-viewer/{}", env!("CARGO_PKG_VERSION"))));
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{FORECAST}", FORECAST.len())
        .unwrap();
    screen.wait_for(9, 9, [23, 64, 255]);
    let said = viewer.0.stderr.take().unwrap();
    drop((viewer, server));
    assert!(
        std::io::read_to_string(said).unwrap().contains("Data from MET Norway, under CC BY 4.0")
    );

    screen.wait_for(9, 9, [0; 3]);
    let _viewer = start();
    screen.wait_for(9, 9, [23, 64, 255]);
}

#[test]
fn view_plays_follows_its_window_and_answers_keys() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let mut viewer = Process(
        folder
            .command(&format!(
                "DISPLAY={} WINIT_X11_SCALE_FACTOR=1 view card.txt --size 100x100",
                screen.name
            ))
            .spawn()
            .unwrap(),
    );
    screen.wait_for(10, 10, [100, 20, 255]);
    assert_eq!(
        [screen.rgb(90, 10), screen.rgb(10, 90), screen.rgb(110, 10)],
        [[100, 20, 0], [100, 20, 0], [0; 3]]
    );

    screen.xdotool("windowsize %1 300 200");
    screen.wait_for(140, 90, [100, 20, 255]);
    screen.xdotool("windowfocus --sync %1");
    let press = |key| {
        Command::new("xdotool").env("DISPLAY", &screen.name).args(["key", key]).status().unwrap()
    };
    press("space");
    press("Right");
    screen.wait_for(290, 190, [30, 20, 0]);
    assert_eq!(screen.xdotool("getwindowname %1"), "Card: Dim (paused) - Phosphor");
    press("Escape");
    wait_until(|| viewer.0.try_wait().unwrap().is_none().then(|| "Escape did not end it".into()));
    assert!(viewer.0.wait().unwrap().success());
}

/// winit takes its display from the environment, so the test below runs again in a child that has it.
#[test]
fn windows_share_a_context_and_survive_its_loss() {
    use winit::dpi::{PhysicalPosition, PhysicalSize};
    use winit::platform::x11::EventLoopBuilderExtX11;

    const CHILD: &str = "PHOSPHOR_TEST_CHILD";
    if std::env::var_os(CHILD).is_none() {
        let screen = Screen::new();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.arg("windows_share_a_context").env(CHILD, "1").env("DISPLAY", &screen.name);
        let run = common::finish(&mut again);
        return assert!(run.status == 0 && run.out.contains("1 passed"), "{}{}", run.out, run.err);
    }

    let name = std::env::var("DISPLAY").unwrap();
    let screen = Screen { connection: x11rb::connect(None).unwrap().0, name, _server: None };
    let events =
        winit::event_loop::EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    #[expect(deprecated, reason = "nothing here waits for an event")]
    let window = |x| {
        let attributes =
            winit::window::Window::default_attributes().with_position(PhysicalPosition::new(x, 0));
        Arc::new(
            events.create_window(attributes.with_inner_size(PhysicalSize::new(50, 50))).unwrap(),
        )
    };
    let first = GlWindow::new(window(0)).unwrap();
    let second = GlWindow::on(first.gpu(), window(100)).unwrap();
    let gpu = first.gpu().clone();
    let mut player = Player::with_config(&gpu, Config::repeatable());
    player
        .play(Scene::from_bytes(SCENE.replace("float(u_red)", "float(u_red + iMonitor)")).unwrap())
        .unwrap();
    player.set_layout(Layout { monitors: vec![Monitor::default(); 2] });
    let mut windows = vec![(0, first), (1, second)];
    let frame = |player: &mut Player, windows: &mut [(usize, GlWindow)]| -> Result<(), Error> {
        player.advance(Tick::now());
        for (monitor, gl) in windows {
            player.draw(gl.target([50, 50])?.on_monitor(*monitor))?;
            gl.present()?;
        }
        Ok(())
    };

    (0..3).for_each(|_| frame(&mut player, &mut windows).unwrap());
    screen.wait_for(10, 10, [100, 3, 255]);
    screen.wait_for(110, 10, [101, 3, 255]);

    gpu.abandon();
    frame(&mut player, &mut windows).unwrap();
    screen.wait_for(10, 10, [100, 1, 255]);
    screen.wait_for(110, 10, [101, 1, 255]);

    drop(windows.remove(0));
    frame(&mut player, &mut windows).unwrap();
    screen.wait_for(110, 10, [101, 2, 255]);

    gpu.abandon();
    assert!(
        matches!(frame(&mut player, &mut windows), Err(Error::Gl(GlError::ContextLost))),
        "it is rebuilt only once"
    );
    windows.clear();
    windows.push((0, GlWindow::on(&gpu, window(200)).unwrap()));
    frame(&mut player, &mut windows).unwrap();
    screen.wait_for(210, 10, [100, 1, 255]);
    drop((windows, events));
    assert!(matches!(player.draw(Target::new([1, 1])), Err(Error::Gl(GlError::ContextLost))));
}
