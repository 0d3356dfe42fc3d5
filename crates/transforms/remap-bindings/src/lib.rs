//! Moves resources to other bindings.
//!
//! ```wgsl
//! @group(2) @binding(0) var<uniform> camera: Camera;
//! ```
//!
//! With a move from group 2, binding 0 to group 0, binding 5, that becomes:
//!
//! ```wgsl
//! @group(0) @binding(5) var<uniform> camera: Camera;
//! ```

use std::collections::BTreeMap;

pub use chiaro_ir::Binding;
use chiaro_ir::{CallGraph, Diagnostic, Module};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RemapBindings {
    /// All happen at once, so two may swap. A move from a binding that the shader lacks does
    /// nothing.
    pub moves: Vec<Move>,
}

setters!(RemapBindings { with_moves: moves: Vec<Move> });

/// One binding, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Move {
    /// The binding that the resource has in the module.
    pub from: Binding,
    /// The binding that it gets.
    pub to: Binding,
}

impl Transform for RemapBindings {
    type Output = ();
    const INFO: Info = Info::new("remap-bindings", "moves resources to other bindings");

    fn is_needed(&self, _: &Module) -> bool {
        !self.moves.is_empty()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut moves = BTreeMap::new();
        if let Some(twice) =
            self.moves.iter().find(|each| moves.insert(each.from, each.to).is_some())
        {
            return Err(Diagnostic::error(format!("`{}` is moved twice", twice.from)));
        }
        let moved = |binding: Option<Binding>| {
            binding.map(|binding| *moves.get(&binding).unwrap_or(&binding))
        };
        // Different entry points may use one binding for different variables.
        let graph = CallGraph::new(module);
        for entry in module.entry_points() {
            let mut taken = BTreeMap::new();
            for global in graph.reachable_globals(entry) {
                if let Some(binding) = moved(module[global].binding)
                    && let Some(other) = taken.insert(binding, global)
                {
                    let (first, second) = (module.global_name(other), module.global_name(global));
                    return Err(Diagnostic::error(format!(
                        "`{first}` and `{second}` would both be at `{binding}`"
                    ))
                    .at(module.span(module[global].value))
                    .with_note(format!(
                        "the entry point `{}` uses both",
                        module.function_name(entry)
                    )));
                }
            }
        }
        for global in module.globals().collect::<Vec<_>>() {
            module[global].binding = moved(module[global].binding);
        }
        Ok(())
    }
}
