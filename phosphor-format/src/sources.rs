//! The shader texts of a scene, and what their header depends on.

use std::collections::BTreeSet;

use crate::manifest::{Input, ParamType, SceneType};
use crate::{Manifest, Source};

/// What a manifest adds to the header of its shaders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interface {
    /// Photo and video scenes have uniforms of their own.
    pub scene_type: SceneType,
    /// The live inputs that are declared.
    pub inputs: BTreeSet<Input>,
    /// How many `iChannel`s there are.
    pub textures: usize,
    /// Whether there is an `iPrevFrame`.
    pub feedback: bool,
    /// Whether there is an `iBackdrop`.
    pub transparent: bool,
    /// The id of each pass. In an invalid manifest, one may be empty.
    pub passes: Vec<String>,
    /// The id and type of each param.
    pub params: Vec<(String, ParamType)>,
}

impl From<&Manifest> for Interface {
    fn from(manifest: &Manifest) -> Self {
        Self {
            scene_type: manifest.scene_type,
            inputs: manifest.inputs.clone(),
            textures: manifest.textures.len(),
            feedback: manifest.feedback,
            transparent: manifest.transparent,
            passes: manifest.passes.iter().map(|pass| pass.id.clone()).collect(),
            params: manifest
                .params
                .iter()
                .map(|param| (param.id.clone(), param.kind.param_type()))
                .collect(),
        }
    }
}

/// All that it takes to compile a scene's shaders.
///
/// Loading gives this even where the manifest has errors, so that they hide none in the shaders.
/// Each text has LF line ends, a last newline, and plain spaces for no-break ones. In the sources
/// of a [`Scene`](crate::Scene) no shader is missing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sources {
    /// What the header depends on.
    pub interface: Interface,
    /// False if an error in the manifest may have left out a uniform that the author meant to have.
    pub interface_known: bool,
    /// The GLSL that goes before every shader.
    pub common: Option<Source>,
    /// The shader of each pass, unless it could not be read.
    pub passes: Vec<Option<Source>>,
    /// The image shader, unless it could not be read.
    pub image: Option<Source>,
}
