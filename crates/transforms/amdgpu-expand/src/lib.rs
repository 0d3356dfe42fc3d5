//! Spells out what every shading language has, but LLVM does not: matrices, geometry, most of
//! trigonometry, and whole copies of composites in buffers and workgroup memory.
//!
//! ```wgsl
//! let turned = rotation * normalize(v);
//! out = pair;
//! ```
//!
//! With a `mat2x2f` for `rotation`, and a struct in a storage buffer for `out`, that becomes:
//!
//! ```wgsl
//! let unit = v / sqrt((v * v).x + (v * v).y);
//! let turned = rotation[0] * unit.x + rotation[1] * unit.y;
//! out.first = pair.first;
//! out.second = pair.second;
//! ```
//!
//! A float that is worked out in this way may differ from a target's own in its last bits.

mod linear_algebra;
mod trigonometry;

use chiaro_ir::{
    AddressSpace, BinaryOp, Builder, Builtin, BuiltinClass, Diagnostic, Module, Op, Scalar, Type,
    Value,
};
use chiaro_split::Splitter;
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
pub struct AmdgpuExpand {}

impl Transform for AmdgpuExpand {
    type Output = ();
    const INFO: Info = Info::new("amdgpu-expand", "spells out what LLVM has no instruction for");

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut splitter = Splitter::new(|_, pointer| is_split(pointer));
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            match expand(module, inst) {
                Some(result) => module.replace(inst, result),
                None => splitter.split(module, inst),
            }
        }
        Ok(())
    }
}

/// Whether this memory keeps WGSL's layout, in which LLVM can move only scalars and vectors.
fn is_split(pointer: Type) -> bool {
    use AddressSpace::*;
    match pointer.space() {
        Some(Uniform | Storage | Immediate | Workgroup | TaskPayload) => true,
        None | Some(Function | Private | PixelLocal | Input | Output) => false,
    }
}

/// Builds the replacement of an operator or a builtin function, if it needs one.
fn expand(module: &mut Module, inst: Value) -> Option<Value> {
    let (op, ty) = (module.op(inst), module.type_of(inst));
    if let Op::Binary { op, left, right } = op
        && (module.type_of(left).is_matrix() || module.type_of(right).is_matrix())
    {
        return Some(linear_algebra::binary(&module.before(inst), op, ty, left, right));
    }
    if let Op::Builtin { function, args } = op
        && matches!(function.class(), BuiltinClass::Math | BuiltinClass::Derivative)
    {
        let args = module.list(args).to_vec();
        return builtin(&module.before(inst), function, ty, &args);
    }
    None
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function stays as it is")]
fn builtin(b: &Builder, function: Builtin, ty: Type, args: &[Value]) -> Option<Value> {
    use Builtin::*;
    let (e, operand) = (args[0], b.type_of(args[0]));
    let number = |number: f64| b.number(operand, number);
    let call = |function, value| b.builtin(function, &[value]);
    let clamp = |value, low, high| b.min(b.max(value, low), high);
    let halves = Type::vector(Scalar::F16, 2);
    Some(match function {
        All => reduce(b, BinaryOp::And, e),
        Any => reduce(b, BinaryOp::Or, e),
        Clamp => clamp(e, args[1], args[2]),
        Fract => b.sub(e, call(Floor, e)),
        Fwidth => b.add(call(Abs, call(Dpdx, e)), call(Abs, call(Dpdy, e))),
        InverseSqrt => b.div(number(1.0), call(Sqrt, e)),
        Mix => b.add(b.mul(e, b.sub(number(1.0), args[2])), b.mul(args[1], args[2])),
        Modf => {
            let whole = call(Trunc, e);
            b.construct(ty, &[b.sub(e, whole), whole])
        }
        Pow => call(Exp2, b.mul(args[1], call(Log2, e))),
        Sign => b.sub(b.convert(ty, b.gt(e, number(0.0))), b.convert(ty, b.lt(e, number(0.0)))),
        Smoothstep => {
            let t = clamp(b.div(b.sub(args[2], e), b.sub(args[1], e)), number(0.0), number(1.0));
            b.mul(b.mul(t, t), b.sub(number(3.0), b.add(t, t)))
        }
        Step => b.convert(ty, b.le(e, args[1])),
        QuantizeToF16 => b.convert(ty, b.convert(ty.with_scalar(Scalar::F16), e)),
        Pack2x16float => b.bitcast(ty, b.convert(halves, e)),
        Unpack2x16float => b.convert(ty, b.bitcast(halves, e)),
        _ => {
            return linear_algebra::builtin(b, function, ty, args)
                .or_else(|| trigonometry::builtin(b, function, ty, args));
        }
    })
}

/// Combines the components of a vector. A scalar is itself.
fn reduce(b: &Builder, op: BinaryOp, value: Value) -> Value {
    match b.type_of(value).width() {
        1 => value,
        width => {
            (1..width).fold(b.member(value, 0), |sum, at| b.binary(op, sum, b.member(value, at)))
        }
    }
}
