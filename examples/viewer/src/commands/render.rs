//! `phosphor render`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use phosphor_player::format::write_atomically;

use phosphor_player::jiff::ZonedDateTime;
use phosphor_player::{Config, Fade, Layout, Monitor, Offscreen, Tick};

use crate::audio::{Cleaning, Damage};
use crate::context::Context;
use crate::options::{self, DEFAULT_DATE, Look, between, read_backdrop};
use crate::output::{Progress, say, say_events};
use crate::source::Source;
use crate::world::World;

/// Save a frame of a scene as a PNG
///
/// It runs frames 0 to N-1, with iTime = n / F, and saves the last. It reads no clock and no network,
/// so the same call gives the same picture. It needs no display.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,

    /// Where to save the picture
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size)]
    size: [u32; 2],

    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(i32::MAX)), help_heading = "Time")]
    frames: u32,

    /// Frames a second
    #[arg(long, value_name = "F", default_value_t = 60.0, value_parser = between(0.001, 1e6), help_heading = "Time")]
    fps: f64,

    /// The local time at frame 0, for iDate, text, the sun and the weather. An offset such as +02:00 may follow
    #[arg(long, value_name = "YYYY-MM-DDTHH:MM:SS", default_value = DEFAULT_DATE, value_parser = options::date, help_heading = "Time")]
    date: ZonedDateTime,

    /// iSeed, from 0 up to 1
    #[arg(long, value_name = "S", default_value_t = 0.5, value_parser = options::seed)]
    seed: f32,

    /// iFade, from 0 for black to 1
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = between(0.0, 1.0))]
    fade: f64,

    #[command(flatten)]
    look: Look,

    /// What a scene with the audio input hears: `none`, `sample` for the engine's own music, or a file
    #[arg(long, value_name = "none|sample|FILE", default_value = "sample", help_heading = "Music")]
    audio: PathBuf,

    #[command(flatten)]
    cleaning: Cleaning,

    /// Each monitor in logical pixels with y up, the primary first [default: one of --size]
    #[arg(long, value_name = "X,Y,W,H[:X,Y,W,H…]", value_parser = screen, value_delimiter = ':', allow_hyphen_values = true, help_heading = "Desktop")]
    screens: Vec<[f32; 4]>,

    /// Which of the monitors to draw, from 0
    #[arg(long, value_name = "INDEX", default_value_t = 0, help_heading = "Desktop")]
    monitor: usize,

    /// A PNG or JPEG to be the desktop of a transparent scene [default: a stand-in]
    #[arg(long, value_name = "IMAGE", help_heading = "Desktop")]
    backdrop: Option<PathBuf>,

    #[command(flatten)]
    world: World,
}

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        check_output(&self.output)?;
        let (scene, layout) = (self.source.load()?, self.layout()?);
        self.source.protect(&scene, &self.output)?;
        let damage = Damage::default();
        let mut inputs = self.cleaning.inputs(Some(&self.audio), &damage)?;

        self.world.apply(&mut inputs, scene.manifest(), self.date.timestamp(), None)?;
        let context = Context::open()?;
        let mut player = self.look.start(
            &context.gpu,
            Config { seed: self.seed, fade: Fade::Fixed(self.fade as f32), inputs },
            &scene,
        )?;
        player.set_layout(layout);
        let picture = Offscreen::new(&context.gpu, self.size)?;

        // Without passes or feedback, no frame leaves anything for the next.
        let has_memory = scene.manifest().feedback || !scene.manifest().passes.is_empty();
        let frames = if has_memory { 0 } else { self.frames - 1 }..self.frames;
        let mut progress = Progress::new(frames.len() as u64);
        for frame in frames {
            player.advance(Tick::fixed(frame, self.fps, &self.date));
            player.draw(picture.target().on_monitor(self.monitor))?;
            context.gpu.finish()?;
            progress.step();
        }
        drop(progress);
        say_events(&mut player);
        damage.check()?;
        write_atomically(&self.output, &picture.read()?.to_png()?)?;
        say(format_args!("Saved {}", self.output.display()));
        Ok(())
    }

    fn layout(&self) -> Result<Layout> {
        let backdrop = read_backdrop(self.backdrop.as_ref())?;
        let whole = [[0.0, 0.0, self.size[0] as f32, self.size[1] as f32]];
        let rects = if self.screens.is_empty() { &whole } else { self.screens.as_slice() };
        Ok(Layout {
            monitors: rects
                .iter()
                .map(|&rect| Monitor { rect, backdrop: backdrop.clone() })
                .collect(),
        })
    }
}

/// Finds what would fail at the end, before the frames are drawn.
fn check_output(path: &Path) -> Result<()> {
    let shown = path.display();
    ensure!(
        path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png")) && path != "-",
        "the picture is a PNG file, so end {shown} in .png"
    );
    ensure!(!path.is_dir(), "{shown} is a folder; name a file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {shown}: its folder does not exist");
    Ok(())
}

fn screen(text: &str) -> Result<[f32; 4], &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.abs() < 1e9))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => Ok([x, y, width, height]),
        _ => Err(
            "write left, bottom, width and height for each monitor, such as 0,0,1920,1080:1920,0,1280,1024",
        ),
    }
}
