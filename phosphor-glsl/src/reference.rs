//! The reference table of uniforms, made from the table that the engine itself uses.

use crate::{UNIFORMS, When};

/// A Markdown table of every uniform: its declaration, what the manifest needs for it, and what
/// it holds.
///
/// ```
/// assert!(phosphor_glsl::reference().contains("| `vec2 iSun` | `\"location\"` in `inputs` |"));
/// ```
pub fn reference() -> String {
    let mut table = String::from("| Uniform | The manifest needs | Holds |\n| --- | --- | --- |\n");
    for row in UNIFORMS {
        let declaration =
            if row.when == When::EachParam { row.name.to_string() } else { row.to_string() };
        let needs = if row.when == When::Always { String::new() } else { row.when.to_string() };
        table += &format!("| `{declaration}` | {needs} | {} |\n", row.doc);
    }
    table
}
