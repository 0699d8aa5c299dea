//! The real web view, on an X server of the test's own, against a mock of the player's page.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use common::screen::Screen;
use common::{Folder, Process, YOUTUBE_SCENE, wait_until};

const SHADER: [u8; 3] = [0, 0, 255];
const PAGE: [u8; 3] = [255, 0, 255];

/// The video fills the left half. Like the real one, the player can be asked for its errors.
const PLAYER: &str = r#"<body style="margin: 0; background: #f0f; overflow: hidden"><div id="movie_player">
<video src="/green.webm" autoplay muted loop style="width: 50vw; height: 100vh; object-fit: fill"></video></div>
<script>
movie_player.getPlayerState = () => 1;
movie_player.addEventListener = (name, listener) => onclick = () => listener(150);
</script>"#;

struct Show {
    viewer: Process,
    screen: Screen,
    folder: Folder,
    requests: Receiver<String>,
}

impl Show {
    fn new(page: &'static str) -> Self {
        let (screen, folder) = (Screen::new(), Folder::new());
        let film = "-v error -f lavfi -i color=0x00ff00:s=64x48:d=1 -c:v libvpx -f webm -";
        let film =
            Command::new("ffmpeg").args(film.split(' ')).output().expect("install ffmpeg").stdout;
        let (server, (sender, requests)) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let line = format!(
            "DISPLAY={} XDG_CACHE_HOME={} view tube.txt --size 300x220 --set link=youtu.be/abcdefghijk?t=5 --youtube-service http://{}",
            screen.name,
            folder.0.path().display(),
            server.local_addr().unwrap()
        );
        std::thread::spawn(move || {
            for mut stream in server.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
                let (kind, body) = if head.contains(".webm ") {
                    ("video/webm", &*film)
                } else {
                    ("text/html", page.as_bytes())
                };
                let top = format!(
                    "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                );
                stream.write_all(&[top.as_bytes(), body].concat()).ok();
                sender.send(head).ok();
            }
        });
        folder.write("tube.txt", YOUTUBE_SCENE);
        let log = std::fs::File::create(folder.0.path().join("log")).unwrap();
        let viewer = Process(folder.command(&line).stderr(log).spawn().unwrap());
        Self { viewer, screen, folder, requests }
    }

    fn wait_for_words(&self, words: &str) {
        wait_until(|| {
            Some(String::from_utf8(self.folder.read("log")).unwrap())
                .filter(|log| !log.contains(words))
        });
    }

    fn wait_for_the_video(&self) {
        self.screen.wait_for(290, 210, PAGE);
        wait_until(|| {
            Some(self.screen.rgb(40, 100))
                .filter(|rgb| rgb[0] > 40 || rgb[1] < 200)
                .map(|rgb| format!("{rgb:?}"))
        });
    }
}

#[test]
fn the_player_covers_the_window_follows_it_and_passes_on_keys() {
    let mut show = Show::new(PLAYER);
    let head = show.requests.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(
        head.starts_with(
            "GET /embed/abcdefghijk?autoplay=1&mute=1&loop=1&playlist=abcdefghijk&start=5 "
        ),
        "{head}"
    );
    assert!(head.contains("Referer: https://rs.phosphor.viewer"), "{head}");
    show.wait_for_the_video();

    // YouTube allows no player under 200 pixels a side.
    show.screen.xdotool("windowsize %1 190 190");
    show.screen.wait_for(180, 100, SHADER);
    show.screen.xdotool("windowsize %1 390 290");
    show.screen.wait_for(380, 280, PAGE);

    show.screen.xdotool("mousemove 300 100 key --window 0 q");
    wait_until(|| {
        show.viewer.0.try_wait().unwrap().is_none().then(|| "it is still running".into())
    });
    assert!(show.viewer.0.wait().unwrap().success());
}

#[test]
fn an_error_brings_the_shader_back_with_the_reason() {
    let show = Show::new(PLAYER);
    show.wait_for_the_video();
    wait_until(|| {
        show.screen.xdotool("mousemove 250 100 click 1");
        (show.screen.rgb(290, 210) != SHADER).then(|| "the player stays".into())
    });
    show.wait_for_words("does not let it play outside YouTube (error 150)");
}

#[test]
fn a_page_that_plays_nothing_is_never_shown() {
    let pages = [
        (
            "<body bgcolor=red><video></video><p class=ytp-error>Video unavailable</p>",
            "says: Video unavailable",
        ),
        ("<body bgcolor=red>Sign in to this network", "did not load"),
    ];
    for (page, words) in pages {
        let show = Show::new(page);
        show.screen.wait_for(100, 100, SHADER);
        wait_until(|| {
            assert_eq!(show.screen.rgb(100, 100), SHADER);
            Some(String::from_utf8(show.folder.read("log")).unwrap())
                .filter(|log| !log.contains(words))
        });
    }
}
