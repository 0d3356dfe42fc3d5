//! Lowers WGSL's `discard`, which keeps the invocation running for its neighbours' derivatives, to
//! `Kill`, which does not.
//!
//! ```wgsl
//! if alpha < 0.5 { discard; }
//! hits[i] = 1;
//! return textureSample(t, s, uv);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! if alpha < 0.5 { alive = false; }
//! if alive { hits[i] = 1; }
//! let color = textureSample(t, s, uv);
//! if !alive { kill; }
//! return color;
//! ```
//!
//! In a module where no invocation looks at another, `discard` simply becomes `Kill`.

use chiaro_ir::{
    Access, AddressSpace, Builtin, BuiltinClass, CallGraph, Diagnostic, Feature, Function, Literal,
    Module, Op, Span, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, for_each_exit};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Demote {}

impl Transform for Demote {
    type Output = ();
    const INFO: Info = Info::new("demote", "lowers `discard`, keeping derivatives alive");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Discard)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let shared = [
            BuiltinClass::Derivative,
            BuiltinClass::Sample,
            BuiltinClass::Subgroup,
            BuiltinClass::Interlock,
        ];
        let mut must_live =
            shared.into_iter().any(|class| module.may_contain(Feature::BuiltinClass(class)));
        let (mut discards, mut discarding) = (Vec::new(), vec![false; module.function_count()]);
        let mut walk = module.walk_all();
        while let Some(inst) =
            walk.next_where(module, |op| matches!(op, Op::Discard | Op::Loop { .. }))
        {
            match (module.op(inst), walk.function()) {
                (Op::Discard, Some(function)) => {
                    discards.push(inst);
                    discarding[function.index()] = true;
                }
                // `Kill` may not stand in `continuing`.
                (Op::Loop { continuing, .. }, _) if !must_live => {
                    must_live =
                        module.descendants(continuing).any(|inst| module.op(inst) == Op::Discard)
                }
                _ => {}
            }
        }
        if !must_live {
            discards.into_iter().for_each(|inst| module.set_op(inst, Op::Kill));
        } else if !discards.is_empty() {
            demote(module, &discards, discarding);
        }
        Ok(())
    }
}

fn demote(module: &mut Module, discards: &[Value], mut discarding: Vec<bool>) {
    let graph = CallGraph::new(module);
    for function in graph.reachable(module.entry_points()) {
        discarding[function.index()] |=
            graph.callees(function).iter().any(|callee| discarding[callee.index()]);
    }
    let name = module.names.intern("alive");
    let global = module.add_global(
        name,
        Type::BOOL.pointer(AddressSpace::Private, Access::ReadWrite),
        Span::NONE,
    );
    module[global].init = Some(module.constant(Literal::Bool(true)));
    let (alive, no) = (module[global].value, module.zero(Type::BOOL));
    discards.iter().for_each(|&inst| module.set_op(inst, Op::Store { pointer: alive, value: no }));

    let entries: Vec<Function> =
        module.entry_points().filter(|entry| discarding[entry.index()]).collect();
    for function in graph.reachable(entries.iter().copied()) {
        let mut walk = module.walk(module[function].body);
        while let Some(inst) =
            walk.next_where(module, |op| matches!(op, Op::Store { .. } | Op::Builtin { .. }))
        {
            if is_visible_write(module, inst) {
                only_if_alive(module, inst, alive);
            }
        }
    }
    for entry in entries {
        for_each_exit(module, entry, |module, exit| {
            let mut b = module.before(exit);
            b.if_then(b.not(b.load(alive)), |b| _ = b.op(Op::Kill));
        });
    }
}

fn is_visible_write(module: &Module, inst: Value) -> bool {
    match module.op(inst) {
        Op::Store { pointer, .. } => module.type_of(pointer).space() == Some(AddressSpace::Storage),
        Op::Builtin { function, .. } => {
            function == Builtin::TextureStore
                || (function.class() == BuiltinClass::Atomic && function != Builtin::AtomicLoad)
        }
        _ => false,
    }
}

fn only_if_alive(module: &mut Module, inst: Value, alive: Value) {
    let (op, ty) = (module.op(inst), module.type_of(inst));
    let mut b = module.before(inst);
    let result = (ty != Type::VOID).then(|| b.var("result", ty, None));
    b.if_then(b.load(alive), |b| {
        let value = b.push(op, ty);
        if let Some(result) = result {
            b.store(result, value);
        }
    });
    match result {
        Some(result) => module.set_op(inst, Op::Load(result)),
        None => module.remove(inst),
    }
}
