//! A scene's source between the format's header and footer.

use std::fmt;

use phosphor_format::values::MUSIC_VEC4S;
use phosphor_format::{Source, Sources};

use crate::{Feed, uniforms};

const PRECISION: &str =
    "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
const MUSIC_HELPERS: &str = include_str!("music.glsl");
const MAIN: &str = "void main() {\nvec4 c = vec4(0.0);\nmainImage(c, gl_FragCoord.xy);\n";
const OPAQUE: &str = "phosphor_FragColor = vec4(c.rgb * iFade, 1.0);\n}\n";
const TRANSPARENT: &str = "vec3 desk = texture(iBackdrop, gl_FragCoord.xy / iResolution.xy).rgb;
phosphor_FragColor = vec4(mix(desk, c.rgb, clamp(c.a, 0.0, 1.0)) * iFade, 1.0);\n}\n";
const UNCHANGED: &str = "phosphor_FragColor = c;\n}\n";

/// One of a scene's shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The pass of this index in the manifest.
    Pass(usize),
    /// The image shader.
    Image,
}

impl Stage {
    /// The stages of a scene in the order that they run: the passes, then the image.
    pub fn all(sources: &Sources) -> impl Iterator<Item = Self> + use<> {
        (0..sources.passes.len()).map(Self::Pass).chain([Self::Image])
    }
}

/// The GLSL that a driver speaks. It changes the version line and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// GLSL ES 3.00, the format's own.
    #[default]
    Es300,
    /// GLSL 3.30, for desktop GL that cannot compile ES, as on macOS.
    Core330,
}

impl Dialect {
    /// The first line of a shader, with its newline.
    pub fn version_line(self) -> &'static str {
        match self {
            Self::Es300 => "#version 300 es\n",
            Self::Core330 => "#version 330 core\n",
        }
    }
}

/// A whole fragment shader. `to_string` gives its text, byte for byte as the format defines it.
#[derive(Clone, Copy, Debug)]
pub struct Shader<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) own: &'a Source,
    stage: Stage,
}

impl<'a> Shader<'a> {
    /// The shader of one stage, unless there is no such pass or its file could not be read.
    pub fn new(sources: &'a Sources, stage: Stage) -> Option<Self> {
        let own = match stage {
            Stage::Pass(index) => sources.passes.get(index)?,
            Stage::Image => &sources.image,
        };
        Some(Self { sources, own: own.as_ref()?, stage })
    }

    /// The author's files in order: `common`, if any, then the stage's own.
    pub(crate) fn files(&self) -> Vec<&'a Source> {
        self.sources.common.iter().chain([self.own]).collect()
    }

    /// What a driver is given. A feedback scene's image is stored as a pass is, and faded later.
    pub(crate) fn for_driver(&self, dialect: Dialect, renamed: &[&str]) -> String {
        ascii(self.text(self.header(dialect, renamed), self.sources.interface.feedback))
    }

    /// The shader around `texts`, which stand in for [`files`](Self::files), with no `#line`:
    /// drivers get source numbers wrong, but all can count lines. Also gives the number of the
    /// first line of each text, then of the footer.
    pub(crate) fn unnumbered(
        &self,
        dialect: Dialect,
        renamed: &[&str],
        texts: &[String],
    ) -> (String, Vec<usize>) {
        let mut text = self.header(dialect, renamed);
        let mut first_lines = vec![text.lines().count() + 1];
        for part in texts {
            text += part;
            first_lines.push(text.lines().count() + 1);
        }
        text.extend([MAIN, self.footer(false)]);
        (ascii(text), first_lines)
    }

    /// `renamed` are names of the author's that the driver would take for its own.
    fn header(&self, dialect: Dialect, renamed: &[&str]) -> String {
        let mut text = [dialect.version_line(), PRECISION].concat();
        for uniform in uniforms(&self.sources.interface) {
            text += &format!("uniform {uniform};\n");
            if matches!(uniform.feed, Feed::Music { first, len } if first + len == MUSIC_VEC4S) {
                text += MUSIC_HELPERS;
            }
        }
        text.extend(renamed.iter().map(|name| format!("#define {name} phosphor_{name}\n")));
        text + "out vec4 phosphor_FragColor;\n"
    }

    fn text(&self, header: String, unfaded: bool) -> String {
        let mut text = header + "#line 1\n";
        if let Some(common) = &self.sources.common {
            text.extend(["#line 1 1\n", common.text(), "#line 1 0\n"]);
        }
        text.extend([self.own.text(), MAIN, self.footer(unfaded)]);
        text
    }

    fn footer(&self, unfaded: bool) -> &'static str {
        match self.stage {
            Stage::Image if !unfaded && self.sources.interface.transparent => TRANSPARENT,
            Stage::Image if !unfaded => OPAQUE,
            _ => UNCHANGED,
        }
    }
}

impl fmt::Display for Shader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(self.header(Dialect::Es300, &[]), false))
    }
}

/// A comment may hold any character, but some drivers stop at NUL or at what is not ASCII.
fn ascii(text: String) -> String {
    if text.is_ascii() && !text.contains('\0') {
        text
    } else {
        text.replace(|c: char| c == '\0' || !c.is_ascii(), " ")
    }
}
