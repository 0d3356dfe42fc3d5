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
//!
//! Not every target has a `Kill`: see [`Native`].

mod kill;

use chiaro_ir::{
    Access, AddressSpace, Builtin, BuiltinClass, CallGraph, Diagnostic, Feature, Function, Literal,
    Module, Op, Span, Stage, TextureClass, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, for_each_exit, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Demote {
    /// What becomes of an invocation that the target discards: it `ends`, `runs_on`, or `demotes`
    /// to a helper.
    pub native: Native,
}

setters!(Demote { with_native: native: Native });

/// What becomes of an invocation that runs a target's statement for dropping a fragment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Native {
    /// It ends, as in SPIR-V and GLSL. The pass leaves no `Discard`.
    #[default]
    Ends,
    /// It may end, or run on and even write, as in Metal, where that depends on the version and the
    /// device. The pass leaves no `Kill`, and no write or derivative after a `Discard`.
    RunsOn,
    /// It runs on and writes nothing, as in HLSL and WGSL. The pass leaves no `Kill`.
    Demotes,
}

impl Transform for Demote {
    type Output = ();
    const INFO: Info = Info::new("demote", "lowers `discard`, keeping derivatives alive");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Discard)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let (mut discards, mut kills, mut in_continuing) = (Vec::new(), Vec::new(), false);
        let mut walk = module.walk_all();
        while let Some(inst) =
            walk.next_where(module, |op| matches!(op, Op::Discard | Op::Kill | Op::Loop { .. }))
        {
            match (module.op(inst), walk.function()) {
                (Op::Discard, Some(function)) => discards.push((function, inst)),
                (Op::Kill, Some(function)) => kills.push((function, inst)),
                (Op::Loop { continuing, .. }, _) if !in_continuing => {
                    in_continuing =
                        module.descendants(continuing).any(|inst| module.op(inst) == Op::Discard)
                }
                _ => {}
            }
        }
        if self.native != Native::Ends {
            discards.extend(kill::replace(module, &kills));
        }
        let must_live = looks_at_neighbours(module);
        match self.native {
            _ if discards.is_empty() => {}
            Native::Demotes => {}
            Native::RunsOn if must_live => postpone(module, &discards, Op::Discard),
            Native::RunsOn => stop_writes(module, &discards),
            // `Kill` may not stand in `continuing`.
            Native::Ends if must_live || in_continuing => postpone(module, &discards, Op::Kill),
            Native::Ends => discards.iter().for_each(|&(_, inst)| module.set_op(inst, Op::Kill)),
        }
        Ok(())
    }
}

/// Whether an invocation may depend on another, which must then keep running when it is discarded.
fn looks_at_neighbours(module: &Module) -> bool {
    use BuiltinClass::{Derivative, Interlock, Sample, Subgroup};
    [Derivative, Sample, Subgroup, Interlock]
        .into_iter()
        .any(|class| module.may_contain(Feature::BuiltinClass(class)))
}

/// Makes each `discard` clear a flag, and runs `end` only as the entry point returns.
fn postpone(module: &mut Module, discards: &[(Function, Value)], end: Op) {
    let functions: Vec<_> = discards.iter().map(|discard| discard.0).collect();
    let (entries, writes) = affected(module, &functions);
    let (alive, no) = (flag(module, "alive"), module.zero(Type::BOOL));
    writes.into_iter().for_each(|inst| only_if_alive(module, inst, alive));
    for &(_, inst) in discards {
        module.set_op(inst, Op::Store { pointer: alive, value: no });
    }
    for entry in entries {
        for_each_exit(module, entry, |module, exit| {
            let mut b = module.before(exit);
            b.if_then(b.not(b.load(alive)), |b| _ = b.op(end));
        });
    }
}

/// Leaves each `discard` where it is, and skips the writes after it.
fn stop_writes(module: &mut Module, discards: &[(Function, Value)]) {
    let functions: Vec<_> = discards.iter().map(|discard| discard.0).collect();
    let (_, writes) = affected(module, &functions);
    if writes.is_empty() {
        return;
    }
    let alive = flag(module, "alive");
    // A loop may wait for what a skipped atomic would have returned.
    if writes.iter().any(|&inst| module.type_of(inst) != Type::VOID) {
        kill::leave_loops(module, &functions, alive);
    }
    writes.into_iter().for_each(|inst| only_if_alive(module, inst, alive));
    for &(_, inst) in discards {
        let b = module.before(inst);
        b.store(alive, b.bool(false));
    }
}

/// The entry points that reach one of these functions, and every visible write that those reach.
fn affected(module: &Module, functions: &[Function]) -> (Vec<Function>, Vec<Value>) {
    // Most shaders that discard are alone in their module and write nothing, which takes no search.
    let mut all = module.entry_points();
    if let (Some(only), None) = (all.next(), all.next())
        && module[only].stage() == Some(Stage::Fragment)
        && !may_write_visibly(module)
    {
        return (vec![only], Vec::new());
    }
    let graph = CallGraph::new(module);
    let (entries, mut writes) = (entry_points_over(module, &graph, functions), Vec::new());
    for function in graph.reachable(entries.iter().copied()) {
        let may_write = |op| matches!(op, Op::Store { .. } | Op::Builtin { .. } | Op::Print { .. });
        let candidates = module.descendants_where(module[function].body, may_write);
        writes.extend(candidates.filter(|&inst| is_visible_write(module, inst)));
    }
    (entries, writes)
}

fn may_write_visibly(module: &Module) -> bool {
    let is_writable = |ty: Type| match module.types.as_texture(module.types.resource(ty)) {
        Some(texture) => matches!(texture.class, TextureClass::Storage { .. }),
        None => ty.space() == Some(AddressSpace::Storage) && ty.access().can_write(),
    };
    module.may_contain(Feature::Print)
        || module.globals().any(|it| is_writable(module.global_type(it)))
}

/// The entry points that are, or that call, one of these functions.
fn entry_points_over(module: &Module, graph: &CallGraph, functions: &[Function]) -> Vec<Function> {
    let mut reaches = vec![false; module.function_count()];
    functions.iter().for_each(|function| reaches[function.index()] = true);
    for function in graph.reachable(module.entry_points()) {
        reaches[function.index()] |=
            graph.callees(function).iter().any(|callee| reaches[callee.index()]);
    }
    module.entry_points().filter(|entry| reaches[entry.index()]).collect()
}

/// A new private variable that starts as true.
fn flag(module: &mut Module, name: &str) -> Value {
    let name = module.names.intern(name);
    let global = module.add_global(
        name,
        Type::BOOL.pointer(AddressSpace::Private, Access::ReadWrite),
        Span::NONE,
    );
    module[global].init = Some(module.constant(Literal::Bool(true)));
    module[global].value
}

/// Whether an instruction writes something that outlasts its invocation.
fn is_visible_write(module: &Module, inst: Value) -> bool {
    use AddressSpace::*;
    if let Op::Store { pointer, .. } = module.op(inst) {
        return match module.type_of(pointer).space() {
            Some(Storage) => true,
            // The outputs and the pixel local storage of a discarded fragment are dropped anyway.
            Some(Output | PixelLocal) => false,
            None
            | Some(Function | Private | Workgroup | TaskPayload | Uniform | Immediate | Input) => {
                false
            }
        };
    }
    let op = module.op(inst);
    let Op::Builtin { function, .. } = op else { return matches!(op, Op::Print { .. }) };
    function.writes_texture()
        || (function.class() == BuiltinClass::Atomic && function != Builtin::AtomicLoad)
}

/// Puts an instruction under `if alive`. Where it is skipped, its result is zero.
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
