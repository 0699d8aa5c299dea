//! A whole app: it prints a word for each drum that it hears. Yours would flash a light.

use std::error::Error;
use std::io::Write;

use phosphor_music::{Analyzer, Drums, SampleMusic};

fn main() -> Result<(), Box<dyn Error>> {
    let audio: Vec<f32> = SampleMusic::new(48_000)?.take(4 * 48_000).collect();
    let mut music = Analyzer::new(48_000, 1)?;
    let mut before = Drums::default();
    for (frame, block) in audio.chunks(800).enumerate() {
        music.push(block);
        let now = music.frame().drums;
        // An envelope that has just risen past a half is a clear hit.
        for (name, now, before) in [
            ("boom", now.kick, before.kick),
            ("crack", now.snare, before.snare),
            ("crash", now.cymbal, before.cymbal),
        ] {
            if now >= 0.5 && before < 0.5 {
                writeln!(std::io::stdout(), "{:.2} s  {name}", (frame + 1) as f32 / 60.0)?;
            }
        }
        before = now;
    }
    Ok(())
}
