//! What GLSL ES 3.00 and WebGL 2 lack beside ES 3.10.
//!
//! WebGL's own rules are in its specifications: "Supported GLSL Constructs" and "Maximum Nesting
//! of Structures in GLSL Shaders" in 1.0, and "Disallowed variants of GLSL ES 3.00 operators" in 2.0.

use chiaro_c_like::Reserved;
use chiaro_ir::{
    AddressSpace, Builtin, BuiltinClass, BuiltinValue, CallGraph, Contents, Diagnostic,
    EarlyDepthTest, Function, Global, Module, Op, Slot, Span, Stage, Type, Types, Value,
};

/// The names that WebGL keeps for itself, beside those of GLSL.
pub(crate) static RESERVED: Reserved = Reserved {
    words: |first, length| (crate::reserved::RESERVED.words)(first, length),
    prefixes: |first| match first {
        b'w' => &["wgsl_", "webgl_"],
        b'_' => &["_webgl_"],
        _ => (crate::reserved::RESERVED.prefixes)(first),
    },
};

/// How many structs may lie one within another. A uniform block counts as one.
pub(crate) const MAX_STRUCT_DEPTH: u8 = 4;

/// The error for something that a later version has.
pub(crate) fn refusal(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("GLSL ES 3.00 has no {what}")).at(span)
}

/// Fails at the first stage, resource or call that ES 3.10 has and ES 3.00 lacks. The printer
/// refuses what both lack. With no name, every entry point is checked.
pub(crate) fn check(module: &Module, name: Option<&str>) -> Result<(), Diagnostic> {
    let is_chosen = |&it: &Function| name.is_none_or(|name| name == module.function_name(it));
    let chosen = || module.entry_points().filter(is_chosen);
    chosen().try_for_each(|entry| check_entry_point(module, entry))?;
    let graph = CallGraph::new(module);
    let functions = graph.reachable(chosen());
    let mut globals = functions.iter().flat_map(|&it| graph.globals(it));
    globals.try_for_each(|&global| check_variable(module, global))?;
    let mut instructions = functions.iter().flat_map(|&it| module.descendants(module[it].body));
    instructions.try_for_each(|inst| {
        let Op::Builtin { function, .. } = module.op(inst) else { return Ok(()) };
        use Builtin::{SubgroupBarrier, TextureGather, TextureGatherCompare};
        if function.class() == BuiltinClass::Subgroup
            || matches!(function, SubgroupBarrier | TextureGather | TextureGatherCompare)
        {
            return Err(refusal(&format!("`{function}`"), module.span(inst)));
        }
        Ok(())
    })
}

fn check_entry_point(module: &Module, entry: Function) -> Result<(), Diagnostic> {
    use BuiltinValue::{SubgroupInvocationId, SubgroupSize};
    let (span, Some(data)) = (module[entry].span, &module[entry].entry_point) else {
        return Ok(());
    };
    match data.stage {
        Stage::Vertex | Stage::Fragment => {}
        Stage::Compute | Stage::Task | Stage::Mesh => {
            return Err(refusal(&format!("{} shaders", data.stage.name()), span));
        }
    }
    if data.early_depth_test == Some(EarlyDepthTest::Force) {
        return Err(refusal("`@early_depth_test(force)`", span));
    }
    module.ports(entry).try_for_each(|port| match port.io.slot {
        Slot::Color(_) => Err(refusal("framebuffer fetch", port.span.or(span))),
        Slot::Builtin(it @ (SubgroupInvocationId | SubgroupSize)) => {
            Err(refusal(&format!("`{it}`"), port.span.or(span)))
        }
        Slot::Builtin(_) | Slot::Location(_) => Ok(()),
    })
}

fn check_variable(module: &Module, global: Global) -> Result<(), Diagnostic> {
    let ty = module.types.resource(module.global_type(global));
    let what = match module.types.as_texture(ty) {
        Some(texture) if texture.is_storage() => "storage textures",
        Some(texture) if texture.is_multisampled() => "multisampled textures",
        _ if ty.space() == Some(AddressSpace::Storage) => "storage buffers",
        _ if ty.space() == Some(AddressSpace::PixelLocal) => "pixel local storage",
        _ => return Ok(()),
    };
    Err(refusal(what, module.span(module[global].value)))
}

/// For each type, how many structs lie one within another in it.
pub(crate) fn struct_depths(types: &Types) -> Vec<u8> {
    let mut depths = Vec::<u8>::with_capacity(types.count());
    // The parts of a type always come before it.
    for ty in types.all() {
        let parts = types.members(ty).iter().map(|member| member.ty).chain(types.element(ty));
        let deepest = parts.filter_map(|part| depths.get(part.index())).max();
        depths.push(deepest.unwrap_or(&0).saturating_add(types.as_struct(ty).is_some().into()));
    }
    depths
}

/// Whether WebGL takes an assignment or a call beside a comma. It takes no call without a result, and
/// nothing whose type holds an array.
pub(crate) fn allows_comma(module: &Module, update: Value) -> bool {
    let value = if let Op::Store { value, .. } = module.op(update) { value } else { update };
    let ty = module.type_of(value);
    ty != Type::VOID && !module.types.contains(ty, Contents::ARRAY)
}
