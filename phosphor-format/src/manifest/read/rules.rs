//! The rules that tie one part of a manifest to another.

use super::params::Entry;
use crate::json::Object;
use crate::manifest::{Manifest, ParamType, SceneType};
use crate::{Diagnostic, limits};

/// Each media scene has the param that picks its media, and no other scene has.
pub(super) fn scene_type(manifest: &Manifest, root: &mut Object, params: &[Entry]) {
    let actual = manifest.scene_type;
    let pickers = [
        (ParamType::Folder, SceneType::Photo),
        (ParamType::Video, SceneType::Video),
        (ParamType::Youtube, SceneType::Youtube),
    ];
    for (picker, owner) in pickers {
        let mut found = params.iter().filter(|entry| entry.param_type() == Some(picker));
        let complain = |entry: &Entry, fault: String, help: String| {
            entry.node.report(
                Diagnostic::error("scene-type", format!("param `{}` {fault}", entry.id))
                    .with_help(help),
            );
        };
        if actual != owner {
            let help = format!("remove it, or write `\"type\": \"{owner}\"` for the scene");
            found.for_each(|entry| {
                complain(
                    entry,
                    format!("is a `{picker}` param, which a `{actual}` scene cannot have"),
                    help.clone(),
                )
            });
        } else if found.next().is_some() {
            found.for_each(|entry| {
                complain(
                    entry,
                    format!("is a second `{picker}` param, and a `{actual}` scene has only one"),
                    "remove it".into(),
                )
            });
        } else if let Some(node) = root.get("type").filter(|_| manifest.video.is_none()) {
            let other = if owner == SceneType::Video { ", or a `video` file" } else { "" };
            let found = Diagnostic::error(
                "scene-type",
                format!("a `{actual}` scene needs one `{picker}` param{other}"),
            );
            node.report(found.with_help(format!("add `{{ \"id\": \"source\", \"type\": \"{picker}\", \"default\": \"\" }}` to `params`")));
        }
    }

    if let Some(node) =
        root.get("transparent").filter(|_| actual == SceneType::Youtube && manifest.transparent)
    {
        node.refuse::<()>("scene-type", "cannot be true in a `youtube` scene", "remove it");
    }
    let takes_video_uniform = |entry: &&Entry| {
        entry.id == "video" && entry.param_type().is_some_and(ParamType::has_uniform)
    };
    if let Some(entry) =
        params.iter().find(takes_video_uniform).filter(|_| actual == SceneType::Video)
    {
        entry.node.refuse::<()>(
            "duplicate",
            "makes `u_video`, which is already the scene's video",
            "rename the param",
        );
    }
}

/// Text params and passes share one budget of texture units.
pub(super) fn texture_units(manifest: &Manifest, root: &mut Object) {
    let texts =
        manifest.params.iter().filter(|param| param.kind.param_type() == ParamType::Text).count();
    let passes = manifest.passes.len();
    let (most, scene) = match manifest.transparent {
        true => (limits::TEXTS_AND_PASSES_TRANSPARENT, "a `transparent` scene"),
        false => (limits::TEXTS_AND_PASSES, "a scene"),
    };
    // Too many passes by themselves have had their own error.
    if texts + passes > most && passes <= limits::PASSES {
        let message = format!(
            "{scene} has at most {most} text params and passes together, and this one has {texts} and {passes}"
        );
        let found = Diagnostic::error("limit", message)
            .with_help(format!("remove {}", texts + passes - most));
        if let Some(list) = root.get(if passes > 0 { "passes" } else { "params" }) {
            list.report(found);
        }
    }
}
