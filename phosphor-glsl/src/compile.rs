//! Getting a driver to compile a scene, and its complaints to the author's own lines.

use std::collections::HashSet;

use phosphor_format::{Diagnostic, Report, Severity, Sources};

use crate::scan::{RESERVED_NAME, Scan};
use crate::uniforms::{is_music_helper, is_reserved};
use crate::{Dialect, Shader, Stage, Uniform, explain, log, uniforms};

/// Errors taken from one log. Later ones mostly follow from earlier ones.
const MOST_ENTRIES: usize = 500;

/// What came of compiling a scene.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled<P> {
    /// One for each of [`Stage::all`], unless a shader is invalid or missing.
    pub programs: Option<Vec<P>>,
    /// The findings of the scan and of the compiler.
    pub report: Report,
}

/// All that can be found with no compiler: what browsers refuse and desktop drivers let through,
/// stray characters, unclosed blocks, and misuse of what the engine declares.
pub fn scan(sources: &Sources) -> Report {
    compile(sources, Dialect::default(), |_| Ok(())).report
}

/// Scans and compiles every shader of a scene, whatever is wrong with the others.
///
/// `driver` compiles and links one fragment shader, and gives the program or the info log. A shader
/// that fails is given to it a second time, laid out so that the log's line numbers can be trusted.
///
/// The image shader of a `feedback` scene is compiled with a pass's footer, since its picture is
/// stored before the fade. Whoever draws it applies the fade and the backdrop afterwards.
pub fn compile<P>(
    sources: &Sources,
    dialect: Dialect,
    mut driver: impl FnMut(&str) -> Result<P, String>,
) -> Compiled<P> {
    let header = uniforms(&sources.interface);
    let (mut report, mut programs, mut warned_names) =
        (Report::default(), Vec::new(), HashSet::new());
    for shader in Stage::all(sources).filter_map(|stage| Shader::new(sources, stage)) {
        let scan = Scan::new(&shader, &header);
        report.extend(
            scan.report
                .iter()
                .filter(|found| {
                    found.code != RESERVED_NAME || warned_names.insert(found.message.clone())
                })
                .cloned(),
        );
        if !scan.worth_compiling {
            continue;
        }
        let mut first_log = None;
        if scan.report.is_valid() {
            match driver(&shader.for_driver(dialect, &scan.contested_names)) {
                Ok(program) => {
                    programs.push(program);
                    continue;
                }
                Err(log) => first_log = Some(log),
            }
        }

        let (text, first_lines) =
            shader.unnumbered(dialect, &scan.contested_names, &scan.patched());
        let log = driver(&text).err().unwrap_or_default();
        let found = diagnose(&log, &first_lines, &shader, &scan, &header);
        if let Some(log) = first_log.filter(|_| found.is_empty() && sources.interface_known) {
            let said = log.split_whitespace().collect::<Vec<_>>().join(" ");
            report.push(
                Diagnostic::error(
                    "compile",
                    format!("the driver refuses `{}`: {said}", shader.own.name()),
                )
                .in_file(shader.own.name()),
            );
        }
        report.extend(found);
    }
    Compiled { programs: (programs.len() == sources.passes.len() + 1).then_some(programs), report }
}

/// The errors of a log that are causes rather than consequences.
fn diagnose(
    log: &str,
    first_lines: &[usize],
    shader: &Shader,
    scan: &Scan,
    header: &[Uniform],
) -> Vec<Diagnostic> {
    let mut entries = log::errors(log);
    entries.truncate(MOST_ENTRIES);
    let scan_errors = scan.report.iter().filter(|found| found.severity == Severity::Error);
    let mut explained: HashSet<_> =
        scan_errors.filter_map(|found| Some((found.file()?, found.position()?.line))).collect();

    // An undeclared name brings on errors about its type, so it speaks first for its statement.
    entries.sort_by_key(|entry| entry.undeclared().is_none());
    let (mut found, mut outside, mut named_lines) = (Vec::new(), None, HashSet::new());
    for entry in &entries {
        let place = entry.line.and_then(|line| {
            let file =
                first_lines.windows(2).position(|bounds| (bounds[0]..bounds[1]).contains(&line))?;
            let number = explain::true_line(entry, scan.files[file], line - first_lines[file] + 1);
            Some((scan.files[file], number, scan.files[file].line(number)?))
        });
        let Some((source, number, line)) = place else {
            outside = outside.or(Some(entry));
            continue;
        };
        let key = (source.name(), number);
        if explained.insert(key) || (entry.undeclared().is_some() && named_lines.contains(&key)) {
            if entry.undeclared().is_some() {
                let statement =
                    explain::statement_lines(source, number).map(|number| (source.name(), number));
                named_lines.extend(
                    statement
                        .clone()
                        .filter(|key| !explained.contains(key))
                        .chain([key])
                        .collect::<Vec<_>>(),
                );
                explained.extend(statement);
            }
            // A broken manifest may have been meant to declare it.
            let in_doubt = !shader.sources.interface_known
                && entry
                    .undeclared()
                    .is_some_and(|name| is_reserved(name) || is_music_helper(name));
            found.extend((!in_doubt).then(|| explain::in_file(entry, source, line, scan, header)));
        }
    }
    if explained.is_empty() && scan.report.is_valid() {
        found.extend(outside.map(|entry| {
            explain::outside(entry, entry.line >= first_lines.last().copied(), shader.own, scan)
        }));
    }
    found
}
