//! The hints that only FXC is given.

use chiaro_c_like::Writer;
use chiaro_ir::{AddressSpace, BuiltinClass, Contents, Diagnostic, Feature, Module, Op};

/// The whole text, or else the first error.
pub(super) fn finish(w: &mut Writer) -> Result<String, Diagnostic> {
    let mut header = String::from("// Compile with FXC.\n");
    // FXC has an internal error on a `groupshared float3x2` in its default packing. Buffers hold
    // only words, so the packing means nothing to the host.
    if w.module.may_contain(Feature::Memory(AddressSpace::Workgroup, Contents::MATRIX)) {
        header += "#pragma pack_matrix(row_major)\n";
    }
    let text = w.finish(&header)?;
    Ok(if takes_derivatives(w.module) { with_loop_attributes(&text) } else { text })
}

fn takes_derivatives(module: &Module) -> bool {
    let is_derivative = |op| {
        matches!(op, Op::Builtin { function, .. }
            if matches!(function.class(), BuiltinClass::Derivative | BuiltinClass::Sample))
    };
    let mut bodies = module.functions().map(|function| module[function].body);
    bodies.any(|body| module.descendants_where(body, is_derivative).next().is_some())
}

/// Puts `[loop]` before each loop, all of which start their lines. Without it FXC tries to unroll a
/// loop that has a derivative, and fails if it cannot count the turns. Other shaders do better
/// without it, as FXC insists on unrolling a few loops that run only once.
fn with_loop_attributes(text: &str) -> String {
    let mut marked = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (indentation, code) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        let is_loop = code.starts_with("for (") || code.starts_with("while (");
        marked.extend([indentation, if is_loop { "[loop] " } else { "" }, code]);
    }
    marked
}
