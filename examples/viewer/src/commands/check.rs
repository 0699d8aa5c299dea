//! `phosphor check`

use anyhow::Result;

use crate::output::{Reported, findings, print, printable, say, say_findings, tally};
use crate::source::{Source, check_all};

/// List every error and warning of a scene
///
/// It reads the manifest and each file that it names, compiles and links every shader, and looks
/// for what browsers refuse. It needs no display.
#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    source: Source,

    /// Print one JSON object: `valid`, and `diagnostics` with severity, code, message, file, line
    /// and column
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn run(self) -> Result<()> {
        let (draft, no_gl) = check_all(self.source.draft()?)?;
        let report = &draft.report;
        match no_gl {
            Some(reason) if report.is_valid() => {
                say_findings(report);
                return Err(reason.context("the shaders cannot be checked"));
            }
            Some(reason) => say(format_args!(
                "warning: the shaders were not compiled, and may have more errors: {reason:#}"
            )),
            None => {}
        }

        if self.json {
            print(serde_json::to_string(report)? + "\n")?;
        } else {
            let verdict = match &draft.scene {
                Some(scene) if report.is_empty() => {
                    format!("{} is valid.", printable(&scene.manifest().name))
                }
                Some(scene) => format!(
                    "{} is valid, with {}.",
                    printable(&scene.manifest().name),
                    tally(report)
                ),
                None => format!("The scene is invalid: {}.", tally(report)),
            };
            let listed = if report.is_empty() {
                String::new()
            } else {
                findings(report, &std::io::stdout()) + "\n"
            };
            print(format_args!("{listed}{verdict}\n"))?;
        }
        if report.is_valid() { Ok(()) } else { Err(Reported.into()) }
    }
}
