//! Everything that is wrong with a scene, in one run.

use phosphor_format::Draft;
use phosphor_gl::Gpu;

use crate::Error;

/// Adds what is wrong with a draft's shaders to its report, even if its manifest has errors too.
/// The draft keeps its scene only if there is no error at all.
///
/// With no `gpu` the shaders are scanned but not compiled, which finds far less.
///
/// ```
/// use phosphor_player::format::Draft;
/// use phosphor_player::{Files, Gpu, check};
///
/// let manifest = r#"{ "phosphor": 1, "id": "me.oops", "name": "Oops", "author": "Me",
///     "version": "one", "type": "shader", "shader": "scene.frag" }"#;
/// let shader = "void mainImage(out vec4 color, in vec2 at) {\n    color = vec4(glow);\n}";
/// let files = Files::from_iter([("manifest.json", manifest), ("scene.frag", shader)]);
///
/// let draft = check(Draft::load(files), Some(&Gpu::headless()?))?;
/// let places: Vec<_> = draft.report.iter().map(|found| (found.file(), found.code)).collect();
/// assert_eq!(places, [(Some("manifest.json"), "bad-value"), (Some("scene.frag"), "undeclared")]);
/// # Ok::<(), phosphor_player::Error>(())
/// ```
///
/// # Errors
/// [`Error::Gl`] if the context is lost. The author's mistakes are in the report.
pub fn check(mut draft: Draft, gpu: Option<&Gpu>) -> Result<Draft, Error> {
    if let Some(sources) = &draft.sources {
        draft.report.extend(
            gpu.map_or_else(|| Ok(phosphor_glsl::scan(sources)), |gpu| gpu.check(sources))?,
        );
    }
    draft.scene = draft.scene.filter(|_| draft.report.is_valid());
    Ok(draft)
}
