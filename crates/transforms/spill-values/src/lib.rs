//! Puts an array or matrix value in a variable if it is indexed at run time, which SPIR-V can do
//! only through a pointer.
//!
//! ```wgsl
//! fn pick(m: mat4x4f, i: u32) -> vec4f { return m[i]; }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn pick(m: mat4x4f, i: u32) -> vec4f { var spilled = m; return spilled[i]; }
//! ```
//!
//! A value is spilled once, where it is made, however often it is indexed. A constant gets a
//! private variable.

use chiaro_ir::{Access, AddressSpace, Diagnostic, Feature, Function, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property};
use rustc_hash::FxHashMap;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct SpillValues {}

impl Transform for SpillValues {
    type Output = ();
    const INFO: Info = Info::new("spill-values", "puts dynamically indexed values in memory")
        .needs(&[Property::SETTLED_OVERRIDES]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::ValueIndex)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        // For a value, the memory that holds it and is never written again.
        let mut homes = FxHashMap::default();
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Index { .. })) {
            let (Op::Index { base, index }, Some(function)) = (module.op(inst), walk.function())
            else {
                continue;
            };
            let ty = module.type_of(base);
            if !ty.is_pointer() && !ty.is_vector() && !module.types.is_handle(ty) {
                let home = *homes.entry(base).or_insert_with(|| spill(module, function, base));
                let part = module.before(inst).index(home, index);
                module.set_op(inst, Op::Load(part));
                homes.insert(inst, part);
            }
        }
        Ok(())
    }
}

/// Puts a value in a new variable, as soon as the value exists.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other value is an instruction")]
fn spill(module: &mut Module, function: Function, value: Value) -> Value {
    let ty = module.type_of(value);
    match module.op(value) {
        Op::Constant(_) => {
            let name = module.name(value).unwrap_or_else(|| module.names.intern("table"));
            let global = module.add_global(
                name,
                ty.pointer(AddressSpace::Private, Access::ReadWrite),
                module.span(value),
            );
            module[global].init = Some(value);
            module[global].value
        }
        Op::Param => module.at_start(module[function].body).var("spilled", ty, Some(value)),
        _ => module.after(value).var("spilled", ty, Some(value)),
    }
}
