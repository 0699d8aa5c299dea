//! Running the real binary in a scratch folder.

#![allow(dead_code, reason = "each test file uses a part")]

pub(crate) mod screen;

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use phosphor_player::Image;
use tempfile::TempDir;

/// Red is a param, green counts frames in half floats, and blue is full in the top left quarter.
pub(crate) const SCENE: &str = r#"//== phosphor:manifest.json
{
  "phosphor": 1, "id": "test.card", "name": "Card", "author": "Test", "version": "1.0.0",
  "type": "shader", "shader": "scene.frag",
  "passes": [{ "id": "count", "shader": "count.frag", "resolution": 16, "format": "rgba16f" }],
  "params": [{ "id": "red", "type": "int", "default": 100, "min": 0, "max": 255 }],
  "presets": [{ "name": "Dim", "values": { "red": 30 } }]
}
//== phosphor:scene.frag
void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    color = vec4(float(u_red) / 255.0, texture(iBuffer_count, uv).r / 255.0, uv.x < 0.5 && uv.y > 0.5, 0.0);
}
//== phosphor:count.frag
void mainImage(out vec4 color, in vec2 at) {
    color = min(texelFetch(iBuffer_count, ivec2(0), 0) + 1.0, 20.0);
}
//== phosphor:end
"#;

/// Red is the temperature, green is the latitude, and blue is full if two texts are alike.
pub(crate) const WEATHER_SCENE: &str = r#"//== phosphor:manifest.json
{
  "phosphor": 1, "id": "test.sky", "name": "Sky", "author": "Test", "version": "1.0.0",
  "type": "shader", "shader": "scene.frag", "inputs": ["location", "weather"],
  "params": [
    { "id": "face", "type": "font", "default": "builtin:sans" },
    { "id": "told", "type": "text", "default": "{temp} in {place}", "fontParam": "face" },
    { "id": "due", "type": "text", "default": "23° in Reykjavík", "font": "builtin:sans" }
  ]
}
//== phosphor:scene.frag
void mainImage(out vec4 color, in vec2 at) {
    bool is_alike = u_told_size == u_due_size && u_due_size.x > 64.0;
    color = vec4(vec2(iWeather.x, iLocation.x) / 255.0, is_alike, 1.0);
}
//== phosphor:end
"#;

/// Its shader is blue.
pub(crate) const YOUTUBE_SCENE: &str = r#"//== phosphor:manifest.json
{
  "phosphor": 1, "id": "test.tube", "name": "Card", "author": "Test", "version": "1.0.0",
  "type": "youtube", "shader": "scene.frag",
  "params": [{ "id": "link", "type": "youtube", "default": "" }]
}
//== phosphor:scene.frag
void mainImage(out vec4 color, in vec2 at) { color = vec4(0, 0, 1, 1); }
//== phosphor:end
"#;

pub(crate) const FORECAST: &str = r#"{ "properties": { "timeseries": [
  { "time": "2027-01-05T09:00:00Z", "data": { "instant": { "details": { "air_temperature": 23 } } } }
] } }"#;

/// A folder that holds `card.txt`.
pub(crate) struct Folder(pub TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("card.txt", SCENE);
        folder
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn image(&self, name: &str) -> Image {
        Image::decode(&self.read(name), 4096).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `line` is split at spaces. As in a shell, it may start with `NAME=value`. There is no display.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_phosphor"));
        command
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null());
        let settings = line.split_whitespace().map_while(|word| word.split_once('='));
        command.envs(settings.clone()).args(line.split_whitespace().skip(settings.count()));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        finish(&mut self.command(line))
    }

    pub(crate) fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}{}", run.out, run.err);
        run
    }
}

pub(crate) fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("it ended by a signal"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A process that ends with the test, however that ends.
pub(crate) struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Waits until `complaint` has none.
pub(crate) fn wait_until(mut complaint: impl FnMut() -> Option<String>) {
    let start = Instant::now();
    while let Some(complaint) = complaint() {
        assert!(start.elapsed() < Duration::from_secs(60), "{complaint}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A WAV file of interleaved 32-bit floats.
pub(crate) fn wav(rate: u32, channels: u32, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    let word = |name: &[u8; 4]| u32::from_le_bytes(*name);
    let format = [3 | channels << 16, rate, 4 * channels * rate, (4 * channels) | 32 << 16];
    let header = [
        &[word(b"RIFF"), 36 + data.len() as u32, word(b"WAVE"), word(b"fmt "), 16][..],
        &format,
        &[word(b"data"), data.len() as u32],
    ];
    header.concat().into_iter().flat_map(u32::to_le_bytes).chain(data).collect()
}
