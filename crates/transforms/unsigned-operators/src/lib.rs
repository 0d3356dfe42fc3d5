//! Respells the operators on unsigned integers that some drivers get wrong. Each rewrite has a
//! switch.
//!
//! ```wgsl
//! if n == 0 { part = total / 3; }
//! ```
//!
//! With both switches, that becomes:
//!
//! ```wgsl
//! var<uniform> opaque_zero: u32;
//! if n < 1 { part = (total + opaque_zero) / 3; }
//! ```
//!
//! The host must fill the uniform with 0. A driver cannot know that, so it cannot apply what it knows
//! of the dividend. Other passes build these operators too, so this one should run late.

use chiaro_ir::{
    Access, AddressSpace, BinaryOp, Binding, Diagnostic, Feature, Module, Op, Scalar, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, setters};

/// The pass leaves this mark only if it has added its uniform.
const ADDED: Mark = Mark::recorded("unsigned-operators", "it would add a second zero");

/// The pass. By default every switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct UnsignedOperators {
    /// `x == 0` and `0 == x` of unsigned integers are `x < 1`.
    pub equal_zero: bool,
    /// The dividend of `/` and `%` of `u32` gets a zero added, from a uniform `u32`.
    pub division: bool,
    /// Where that uniform goes. By default, the first free binding after the highest of group 0.
    pub binding: Option<Binding>,
}

setters!(UnsignedOperators {
    with_equal_zero: equal_zero: bool,
    with_division: division: bool,
    with_binding: binding: Option<Binding>,
});

impl Transform for UnsignedOperators {
    /// The uniform's binding, if there is one.
    type Output = Option<Binding>;
    const INFO: Info =
        Info::new("unsigned-operators", "respells the unsigned operators that drivers get wrong");

    fn is_needed(&self, module: &Module) -> bool {
        (self.equal_zero && module.may_contain(Feature::Binary(BinaryOp::Equal)))
            || self.may_divide(module)
    }

    fn apply(&self, module: &mut Module) -> Result<Option<Binding>, Diagnostic> {
        let binding = self.may_divide(module).then(|| self.free_binding(module)).transpose()?;
        if self.equal_zero {
            for inst in module.scan(|op| matches!(op, Op::Binary { op: BinaryOp::Equal, .. })) {
                compare_with_one(module, inst);
            }
        }
        Ok(binding.filter(|&binding| hide_dividends(module, binding)))
    }
}

impl UnsignedOperators {
    fn may_divide(&self, module: &Module) -> bool {
        let has = |op| module.may_contain(Feature::IntegerBinary(op));
        self.division && (has(BinaryOp::Divide) || has(BinaryOp::Remainder))
    }

    fn free_binding(&self, module: &Module) -> Result<Binding, Diagnostic> {
        // This rule is not in `INFO`, because the other switch may run any number of times.
        ADDED.forbid(module, Self::INFO.name)?;
        module.choose_binding(self.binding, "the zero for divisions")
    }
}

/// Adds a uniform at `binding` to each dividend, and says whether there was one.
fn hide_dividends(module: &mut Module, binding: Binding) -> bool {
    let (mut walk, mut uniform) = (module.walk_all(), None);
    let divides = |op| matches!(op, Op::Binary { op: BinaryOp::Divide | BinaryOp::Remainder, .. });
    while let Some(inst) = walk.next_where(module, divides) {
        let Op::Binary { op, left, right } = module.op(inst) else { continue };
        if module.type_of(inst).scalar() == Some(Scalar::U32) {
            let ty = Type::U32.pointer(AddressSpace::Uniform, Access::Read);
            let zero = *uniform
                .get_or_insert_with(|| module.define_global("opaque_zero", ty, Some(binding)));
            let b = module.before(inst);
            let left = b.add(left, b.load(zero));
            module.set_op(inst, Op::Binary { op, left, right });
        }
    }
    if uniform.is_some() {
        module.add_mark(ADDED.pass());
    }
    uniform.is_some()
}

/// Rewrites `left == right`, if they are unsigned and one is zero.
fn compare_with_one(module: &mut Module, inst: Value) {
    let Op::Binary { left, right, .. } = module.op(inst) else { return };
    let ty = module.type_of(left);
    let is_unsigned = ty.scalar().is_some_and(|it| it.is_integer() && !it.is_signed_integer());
    if is_unsigned && (module.is_zero(left) || module.is_zero(right)) {
        let left = if module.is_zero(right) { left } else { right };
        let right = module.before(inst).number(ty, 1);
        module.set_op(inst, Op::Binary { op: BinaryOp::Less, left, right });
    }
}
