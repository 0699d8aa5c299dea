//! Plots every signal over the sample music: `cargo run -p phosphor-music --example plot > docs/signals.svg`

use std::error::Error;
use std::io::Write;

use phosphor_music::{Analyzer, Config, Frame, SampleMusic, Tempo};

const FPS: usize = 60;
/// The fifth and sixth bars, by when the tempo has settled.
const SECONDS: std::ops::Range<usize> = 8..12;
const PX_PER_FRAME: usize = 3;
const LEFT_PX: usize = 130;
const WIDTH_PX: usize = (SECONDS.end - SECONDS.start) * FPS * PX_PER_FRAME;

struct Plot {
    frames: Vec<(Frame, Tempo)>,
    svg: String,
    bottom: usize,
}

impl Plot {
    /// Starts a row of this height, with its label.
    fn row(&mut self, label: &str, height: usize) {
        self.bottom += height + 5;
        let (top, middle) = (self.bottom - height, self.bottom - height / 2 + 4);
        self.svg += &format!(
            "<rect y='{top}' width='{WIDTH_PX}' height='{height}' fill='#191d28'/><text x='-8' y='{middle}'>{label}</text>\n"
        );
    }

    fn line(&mut self, label: &str, color: &str, value: impl Fn(&Frame, &Tempo) -> f32) {
        const HEIGHT: usize = 22;
        self.row(label, HEIGHT);
        let point = |(index, (frame, tempo)): (usize, &(Frame, Tempo))| {
            format!(
                " {},{:.0}",
                index * PX_PER_FRAME,
                self.bottom as f32 - value(frame, tempo) * HEIGHT as f32
            )
        };
        let points: String = self.frames.iter().enumerate().map(point).collect();
        self.svg += &format!(
            "<polygon fill='{color}' points='0,{0}{points} {WIDTH_PX},{0}'/>\n",
            self.bottom
        );
    }

    /// Bins from the bottom up, in layers: each adds light wherever a bin is over its level.
    fn map(&mut self, label: &str, bins: impl Fn(&Frame) -> &[f32]) {
        const ROWS: usize = 32;
        self.row(label, 3 * ROWS);
        for level in [0.2, 0.4, 0.6, 0.8] {
            let mut path = String::new();
            for row in 0..ROWS {
                let is_lit: Vec<_> = self
                    .frames
                    .iter()
                    .map(|(frame, _)| bins(frame)[row * bins(frame).len() / ROWS] > level)
                    .collect();
                let mut x = 0;
                for run in is_lit.chunk_by(|a, b| a == b) {
                    path.extend(run[0].then(|| {
                        format!("M{x} {}.5h{}", self.bottom - 3 * row - 2, run.len() * PX_PER_FRAME)
                    }));
                    x += run.len() * PX_PER_FRAME;
                }
            }
            self.svg += &format!(
                "<path stroke='#7fe3ff' stroke-opacity='{}' stroke-width='3' d='{path}'/>\n",
                0.1 + level * level
            );
        }
    }

    /// A line for each value from one `vec4` on.
    fn vec4(&mut self, index: usize, color: &str, labels: &[&str]) {
        self.bottom += 10;
        for (part, label) in labels.iter().enumerate() {
            self.line(label, color, |frame, _| frame.as_vec4s()[index..].as_flattened()[part]);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut music = Analyzer::with_config(48_000, 1, Config { tempo: true, ..Config::default() })?;
    let audio = Vec::from_iter(SampleMusic::default().take(SECONDS.end * 48_000));
    let hear = |block| {
        music.push(block);
        (*music.frame(), music.tempo().unwrap_or_default())
    };
    let mut plot = Plot {
        frames: audio.chunks(48_000 / FPS).map(hear).skip(SECONDS.start * FPS).collect(),
        svg: String::new(),
        bottom: 22,
    };

    plot.map("raw", |frame| &frame.raw);
    plot.map("spectrum", |frame| &frame.spectrum);
    plot.map("hits", |frame| &frame.hits);
    plot.vec4(78, "#ff8a65", &["drums.kick", "drums.snare", "drums.hihat", "drums.cymbal"]);
    plot.vec4(73, "#ffd166", &["beat.bass", "beat.mid", "beat.treble"]);
    plot.vec4(72, "#9aa7ff", &["level.bass", "level.mids", "level.treble", "level.overall"]);
    for (index, color, field) in [(74, "#6fdc9b", "bands"), (76, "#e7a1ff", "onsets")] {
        let names = ["sub", "punch", "low_mid", "mid", "presence", "high", "air"]
            .map(|band| format!("{field}.{band}"));
        plot.vec4(index, color, &names.each_ref().map(String::as_str));
    }
    plot.vec4(
        79,
        "#7fe3ff",
        &["peak.position", "peak.strength", "peak.dominant", "peak.dominant_level"],
    );
    plot.bottom += 10;
    plot.line("tempo.phase", "#d5d9e4", |_, tempo| tempo.phase);
    plot.line("tempo.confidence", "#d5d9e4", |_, tempo| tempo.confidence);

    let (width, height) = (LEFT_PX + WIDTH_PX + 12, plot.bottom + 12);
    let marks: String = SECONDS
        .map(|second| {
            format!(
                "<text x='{}' y='18' text-anchor='start'>{second} s</text>",
                (second - SECONDS.start) * FPS * PX_PER_FRAME
            )
        })
        .collect();
    let style = "font-family='sans-serif' font-size='11' fill='#d5d9e4' text-anchor='end'";
    let start = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><rect width='100%' height='100%' fill='#0e1118'/>"
    );
    Ok(writeln!(
        std::io::stdout(),
        "{start}\n<g transform='translate({LEFT_PX})' {style}>{marks}\n{}</g></svg>",
        plot.svg
    )?)
}
