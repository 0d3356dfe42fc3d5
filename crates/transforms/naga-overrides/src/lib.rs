//! Rewrites override-expressions into those that naga can evaluate when wgpu makes a pipeline.
//!
//! ```wgsl
//! override radius = mix(2.0, 6.0, blend);
//! override is_sparse = count != 0 && 100 / count > 9;
//! ```
//!
//! naga has no constant form of `mix`, and evaluates both sides of `&&`. So that becomes:
//!
//! ```wgsl
//! override radius = 2.0 * (1 - blend) + 6.0 * blend;
//! override is_set = count != 0;
//! override is_sparse = is_set & (select(1, 100, is_set) / select(1, count, is_set) > 9);
//! ```
//!
//! A float that is worked out in this way may differ from WGSL's own in its last bits.

mod bits;
mod builtins;
mod short_circuits;

use chiaro_ir::{Builder, Diagnostic, Feature, Module, Op, Type, Value};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct NagaOverrides {}

impl Transform for NagaOverrides {
    type Output = ();
    const INFO: Info = Info::new(
        "naga-overrides",
        "spells out the override-expressions that naga cannot evaluate",
    );

    fn is_needed(&self, module: &Module) -> bool {
        !module.is_empty(module.overrides_block())
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut walk = module.walk(module.overrides_block());
        while let Some(inst) = walk.next(module) {
            let (op, ty) = (module.op(inst), module.type_of(inst));
            module.rebuild(inst, |b| spell_out(b, op, ty));
        }
        if module.may_contain(Feature::ShortCircuit) {
            module.resolve_aliases();
            short_circuits::flatten(module);
        }
        fold_constants(module);
        Ok(())
    }
}

/// Evaluates each operation whose operands are all constants, because naga's validator refuses one
/// at module scope. An operation that fails is left as it is, since it may turn out to be unused.
fn fold_constants(module: &mut Module) {
    let mut walk = module.walk(module.overrides_block());
    while let Some(inst) = walk.next(module) {
        if is_on_constants(module, inst)
            && let Ok(constant) = chiaro_eval::fold(module, module.op(inst), module.type_of(inst))
        {
            module.replace(inst, constant);
        }
    }
}

fn is_on_constants(module: &Module, inst: Value) -> bool {
    let mut is_on_constants = !matches!(module.op(inst), Op::Override { .. });
    module.for_each_operand(inst, |operand| is_on_constants &= module.is_constant(operand));
    is_on_constants
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other operation stays as it is")]
fn spell_out(b: &mut Builder, op: Op, ty: Type) -> Option<Value> {
    match op {
        Op::Bitcast(value) => bits::cast(b, ty, value),
        Op::Builtin { function, args } => {
            let args = b.module().list(args).to_vec();
            builtins::spell_out(b, function, ty, &args)
        }
        // naga's evaluator miscounts the components of a vector that is made of vectors.
        Op::Construct(parts) if ty.is_vector() => {
            let parts = b.module().list(parts).to_vec();
            let scalars: Vec<_> = parts.iter().flat_map(|&part| components(b, part)).collect();
            (scalars != parts).then(|| b.construct(ty, &scalars))
        }
        _ => None,
    }
}

/// The components of a vector. A scalar has one.
fn components(b: &Builder, value: Value) -> Vec<Value> {
    match b.type_of(value) {
        ty if ty.is_vector() => (0..ty.width()).map(|at| b.member(value, at)).collect(),
        _ => vec![value],
    }
}
