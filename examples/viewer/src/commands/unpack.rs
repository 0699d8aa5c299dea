//! `phosphor unpack`

use std::path::PathBuf;

use anyhow::Result;
use phosphor_player::Error;

use crate::output::{say, say_findings};
use crate::source::{Source, say_unused};

/// Make a folder of a scene, to edit
///
/// The shaders need not compile: this is how to get at one that has to be mended.
#[derive(clap::Args)]
pub(crate) struct Unpack {
    #[command(flatten)]
    source: Source,

    /// The new folder. One that holds anything is never overwritten
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Unpack {
    pub(crate) fn run(self) -> Result<()> {
        let draft = self.source.draft()?;
        let Some(scene) = &draft.scene else { return Err(Error::Invalid(draft.report).into()) };
        say_findings(&draft.report);
        scene.write_folder(&self.output)?;
        say_unused(&draft);
        say(format_args!("Saved {}", self.output.display()));
        Ok(())
    }
}
