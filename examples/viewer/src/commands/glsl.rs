//! `phosphor glsl`

use anyhow::{Context, Result};
use phosphor_player::glsl::{Shader, Stage};

use crate::output::{print, say_findings};
use crate::source::Source;

/// Print a shader with the header and footer that the engine adds
///
/// The text is exactly as the format defines it. It is not compiled, so this needs no OpenGL.
#[derive(clap::Args)]
pub(crate) struct Glsl {
    #[command(flatten)]
    source: Source,

    /// Print this pass's shader instead of the image shader
    #[arg(long, value_name = "ID")]
    pass: Option<String>,
}

impl Glsl {
    pub(crate) fn run(self) -> Result<()> {
        let scene = self.source.load()?;
        say_findings(scene.warnings());
        let ids = &scene.sources().interface.passes;
        let stage = self.pass.as_ref().map_or(Some(Stage::Image), |wanted| {
            ids.iter().position(|id| id == wanted).map(Stage::Pass)
        });
        let shader =
            stage.and_then(|stage| Shader::new(scene.sources(), stage)).with_context(|| {
                let choices = if ids.is_empty() {
                    "it has none".into()
                } else {
                    format!("choose from: {}", ids.join(", "))
                };
                format!("the scene has no pass `{}`; {choices}", self.pass.unwrap_or_default())
            })?;
        print(shader)
    }
}
