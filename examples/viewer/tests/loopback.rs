//! Capture, on private PulseAudio and PipeWire servers that each have a false microphone.
//!
//! They are not among the default tests: `cargo test -p phosphor-viewer --test loopback`.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use std::f32::consts::TAU;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use common::{Folder, Process, wait_until, wav};
use phosphor_player::inputs::music::Frame;

const TONES_HZ: [(&str, f32); 3] = [("a", 440.0), ("b", 1_200.0), ("mic", 4_000.0)];

struct Desk {
    is_pipewire: bool,
    servers: Vec<Process>,
    players: Vec<Process>,
    folder: Folder,
}

impl Desk {
    fn new(is_pipewire: bool) -> Self {
        let folder = Folder::new();
        for (name, hz) in TONES_HZ {
            folder.write(
                name,
                wav(
                    16_000,
                    1,
                    (0..90 * 16_000)
                        .map(|index| 0.01 * (TAU * hz * (index % 16_000) as f32 / 16_000.0).sin()),
                ),
            );
        }
        Self { is_pipewire, servers: Vec::new(), players: Vec::new(), folder }
    }

    /// Keeps a command from every server but ours.
    fn isolate(&self, mut command: Command) -> Command {
        let home = self.folder.0.path();
        command
            .current_dir(home)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", home)
            .env("XDG_RUNTIME_DIR", home);
        command.env("PULSE_SERVER", format!("unix:{}/pulse/native", home.display()));
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", home.display()));
        command
            .env("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}/none", home.display()))
            .stderr(Stdio::null());
        command
    }

    fn spawn(&self, line: &str) -> Process {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("exec {line}")]);
        let program = line.split(' ').next().unwrap();
        assert!(
            Command::new("which").arg(program).output().unwrap().status.success(),
            "this test needs {program} (on Debian: scripts/install ci)"
        );
        Process(self.isolate(command).spawn().unwrap())
    }

    fn pactl(&self, line: &str) -> Option<String> {
        let output = self
            .isolate(Command::new("pactl"))
            .args(line.split(' '))
            .output()
            .expect("this test needs pactl (on Debian: apt install pulseaudio-utils)");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn pactl_soon(&self, line: &str) -> String {
        let mut said = None;
        wait_until(|| {
            (said = self.pactl(line), said.is_none().then(|| format!("pactl {line} fails"))).1
        });
        said.unwrap()
    }

    /// Starts the server with two outputs and a microphone, all sounding. Gives the outputs' modules.
    fn start(&mut self) -> [String; 2] {
        let (servers, microphone): (&[&str], _) = match self.is_pipewire {
            true => (
                &[
                    "dbus-daemon --session --nofork --address=$DBUS_SESSION_BUS_ADDRESS",
                    "pipewire",
                    "wireplumber",
                    "pipewire-pulse",
                ],
                "module-null-sink sink_name=mic media.class=Audio/Source/Virtual",
            ),
            false => (
                &[
                    "pulseaudio -n --daemonize=no --use-pid-file=no --exit-idle-time=-1 -L module-native-protocol-unix",
                ],
                "module-sine-source source_name=mic frequency=4000",
            ),
        };
        for (line, socket) in servers.iter().zip([Some("bus"), Some("pipewire-0"), None, None]) {
            let socket =
                socket.filter(|_| self.is_pipewire).map(|name| self.folder.0.path().join(name));
            socket.iter().for_each(|path| drop(std::fs::remove_file(path)));
            self.servers.push(self.spawn(line));
            wait_until(|| {
                socket
                    .as_ref()
                    .filter(|path| !path.exists())
                    .map(|_| format!("{line} does not start"))
            });
        }
        let rewinds = if self.is_pipewire { "" } else { " norewinds=1" };
        self.pactl_soon(&format!("load-module {microphone}"));
        let modules = ["a rate=48000", "b rate=44100 channels=6"].map(|sink| {
            self.pactl_soon(&format!("load-module module-null-sink sink_name={sink}{rewinds}"))
        });
        self.pactl_soon("set-default-source mic");
        self.pactl_soon("set-default-sink a");
        // They end with their output, rather than move to the other one.
        self.players = ["a", "b"]
            .map(|sink| {
                self.spawn(&format!(
                    "paplay --latency-msec=50 --property=node.dont-reconnect=true -d {sink} {sink}"
                ))
            })
            .into();
        modules
    }

    /// Asserts that nothing records from the microphone.
    fn assert_private(&self) {
        let (Some(sources), Some(recorders)) =
            (self.pactl("list short sources"), self.pactl("list short source-outputs"))
        else {
            return;
        };
        let field = |line: &str, index| line.split('\t').nth(index).unwrap().to_owned();
        let microphone =
            sources.lines().find(|line| field(line, 1) == "mic").map(|line| field(line, 0));
        assert!(
            recorders.lines().all(|line| Some(field(line, 1)) != microphone),
            "{sources}\n{recorders}"
        );
    }
}

fn follows_the_output_and_never_the_microphone(is_pipewire: bool) {
    let mut desk = Desk::new(is_pipewire);
    let mut command = desk.isolate(desk.folder.command("music --live --fps 50"));
    let mut listener = Process(command.stdout(Stdio::piped()).spawn().unwrap());
    // For each frame, the tone that is loudest in it, if any.
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (out, log) = (BufReader::new(listener.0.stdout.take().unwrap()), heard.clone());
    std::thread::spawn(move || {
        for line in out.lines().map_while(Result::ok) {
            let raw: Vec<f32> = serde_json::from_value(
                serde_json::from_str::<serde_json::Value>(&line).unwrap()["raw"].take(),
            )
            .unwrap();
            let (bin, level) = (0..).zip(raw).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            let is_near = |(_, hz): &(&str, f32)| {
                (Frame::hz_at((bin as f32 + 0.5) / 128.0) / hz - 1.0).abs() < 0.12
            };
            log.lock().unwrap().push(if level == 0.0 {
                "silence"
            } else {
                TONES_HZ
                    .into_iter()
                    .find(is_near)
                    .filter(|_| level > 0.5)
                    .map_or("other", |tone| tone.0)
            });
        }
    });
    let hear = |desk: &Desk, tone: &str| {
        let (start, from) = (Instant::now(), heard.lock().unwrap().len());
        wait_until(|| {
            desk.assert_private();
            let heard = &heard.lock().unwrap()[from..];
            (!heard.ends_with(&[tone; 5]))
                .then(|| format!("it hears {:?}, not {tone}", heard.last()))
        });
        println!("heard {tone} after {:.2?}", start.elapsed());
    };

    hear(&desk, "silence");
    desk.start();
    hear(&desk, "a");
    desk.pactl_soon("set-default-sink b");
    hear(&desk, "b");

    desk.players.clear();
    desk.servers.drain(..).rev().for_each(drop);
    hear(&desk, "silence");
    let [a, b] = desk.start();
    hear(&desk, "a");

    desk.players.remove(0);
    desk.pactl_soon(&format!("unload-module {a}"));
    hear(&desk, "b");
    desk.pactl_soon(&format!("unload-module {b}"));
    hear(&desk, "silence");
    assert!(!heard.lock().unwrap().contains(&"mic") && listener.0.try_wait().unwrap().is_none());
}

#[test]
fn pulseaudio() {
    follows_the_output_and_never_the_microphone(false);
}

#[test]
fn pipewire() {
    follows_the_output_and_never_the_microphone(true);
}
