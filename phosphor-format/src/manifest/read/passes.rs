//! Reading `passes`.

use super::{Reader, sampling, short_id};
use crate::json::{Node, Object};
use crate::manifest::{BufferFormat, BufferSize, Filter, Pass, Wrap};
use crate::{Diagnostic, limits};

impl<'a> Reader<'a> {
    /// A pass whose id is of no use gets an empty one, and its shader is still checked.
    pub(super) fn passes(&mut self, list: Option<Node<'a>>) -> Vec<Pass> {
        let mut passes: Vec<Pass> = Vec::new();
        for node in self.items(list.clone(), limits::PASSES) {
            let Some(mut object) = self.decisive(node.object()) else { continue };
            object.name_after("pass", "id");
            let id = short_id(&mut object, "iBuffer_", true).and_then(|id| {
                let taken = passes.iter().any(|pass| pass.id == id);
                if taken {
                    object.get("id")?.refuse(
                        "duplicate",
                        "is the id of an earlier pass too",
                        "rename one",
                    )
                } else {
                    Some(id)
                }
            });
            let mut pass = Pass {
                id: self.decisive(id).unwrap_or_default().into(),
                shader: object
                    .require("shader", "\"pass.frag\"")
                    .map(|node| self.path(&node))
                    .unwrap_or_default(),
                size: size(&mut object).unwrap_or(BufferSize::Scale(1.0)),
                format: object
                    .get("format")
                    .and_then(|node| node.keyword(BufferFormat::ALL))
                    .unwrap_or(BufferFormat::Rgba8),
                filter: Filter::Linear,
                wrap: Wrap::Clamp,
                iterations: object
                    .get("iterations")
                    .and_then(|node| node.int_in(limits::ITERATIONS))
                    .unwrap_or(1),
            };
            sampling(&mut object, &mut pass.filter, &mut pass.wrap);
            object.finish();
            passes.push(pass);
        }

        let (total, most) =
            (passes.iter().map(|pass| pass.iterations).sum::<u32>(), limits::TOTAL_ITERATIONS);
        if let Some(list) = list.filter(|_| total > most) {
            let fault =
                format_args!("run {total} `iterations` a frame in all, and the limit is {most}");
            list.refuse::<()>("limit", fault, format!("take away {}", total - most));
        }
        passes
    }
}

fn size(object: &mut Object) -> Option<BufferSize> {
    let (scale_node, resolution_node) = (object.get("scale"), object.get("resolution"));
    if let (Some(scale), Some(_)) = (&scale_node, &resolution_node) {
        let message = format!("`scale` of {} is ignored, as it has a `resolution`", object.name());
        scale.report(Diagnostic::warning("ignored", message).with_help("remove one of the two"));
    }
    let scale = scale_node.and_then(|node| {
        let (least, most) = limits::SCALE.into_inner();
        let scale = Some(node.number()?).filter(|scale| limits::SCALE.contains(scale));
        scale.or_else(|| node.expected("limit", format_args!("a number from {least} to {most}")))
    });
    let resolution = resolution_node.and_then(|node| node.int_in(limits::RESOLUTION));
    resolution.map(BufferSize::Resolution).or(scale.map(BufferSize::Scale))
}
