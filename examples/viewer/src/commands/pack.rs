//! `phosphor pack`

use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::BinaryBytes;
use phosphor_player::Error;
use phosphor_player::format::write_atomically;

use crate::output::{print, say, say_findings};
use crate::source::{Source, check_all, say_unused};

/// Make one file of a scene, to share
///
/// The scene is checked first. The file holds the manifest, the files that it names, and in a zip
/// preview.png. The same scene always gives the same bytes.
#[derive(clap::Args)]
pub(crate) struct Pack {
    #[command(flatten)]
    source: Source,

    /// A .phosphor zip; or a paste bundle, if it ends in .txt or is `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Pack {
    pub(crate) fn run(self) -> Result<()> {
        let (draft, no_gl) = check_all(self.source.draft()?)?;
        let Some(scene) = &draft.scene else { return Err(Error::Invalid(draft.report).into()) };
        self.source.protect(scene, &self.output)?;
        say_findings(&draft.report);
        if let Some(reason) = no_gl {
            say(format_args!("warning: the shaders were not compiled: {reason:#}"));
        }
        say_unused(&draft);

        if self.output == Path::new("-") {
            return print(scene.to_bundle()?);
        }
        let is_bundle =
            self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_bundle && scene.preview().is_some() {
            say("Left out, as a bundle holds only text: preview.png");
        }
        let bytes = if is_bundle { scene.to_bundle()?.into() } else { scene.to_zip()? };
        write_atomically(&self.output, &bytes)?;
        say(format_args!("Saved {} ({})", self.output.display(), BinaryBytes(bytes.len() as u64)));
        Ok(())
    }
}
