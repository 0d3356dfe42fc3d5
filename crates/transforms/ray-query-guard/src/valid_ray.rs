//! wgpu's rules for a `RayDesc`.

use chiaro_ir::{Builder, Builtin, Function, Module, Scalar, Type, Value};

// The members of `RayDesc`.
pub(crate) const FLAGS: usize = 0;
pub(crate) const T_MIN: usize = 2;
pub(crate) const T_MAX: usize = 3;
const ORIGIN: usize = 4;
const DIRECTION: usize = 5;

/// Every `RAY_FLAG_…`. A target may give the higher bits a meaning of its own.
const ALL_FLAGS: u32 = 0x3ff;

/// Groups of flags of which a ray may have only one: the two that skip, the three that drop
/// triangles, and the four about opacity.
const EXCLUSIVE_FLAGS: [u32; 3] = [0x100 | 0x200, 0x100 | 0x10 | 0x20, 0x1 | 0x2 | 0x40 | 0x80];

/// The flags without the bits that wgpu does not define.
pub(crate) fn known_flags(b: &mut Builder, flags: Value) -> Value {
    match b.module().as_u32(flags) {
        Some(flags) => b.u32(flags & ALL_FLAGS),
        None => b.and(flags, b.u32(ALL_FLAGS)),
    }
}

/// The bits of floats without their signs. The tests for NaN and infinity use these, because a
/// target's compiler may assume that floats are neither.
fn magnitude(b: &Builder, floats: Value) -> Value {
    let ty = b.type_of(floats).with_scalar(Scalar::U32);
    b.and(b.bitcast(ty, floats), b.number(ty, i32::MAX))
}

/// Whether an `f32` is not a NaN.
pub(crate) fn is_number(b: &Builder, float: Value) -> Value {
    b.le(magnitude(b, float), b.u32(f32::INFINITY.to_bits()))
}

/// Defines `fn is_valid_ray(ray: RayDesc) -> bool`.
pub(crate) fn define(module: &mut Module) -> Function {
    let params = [("ray", module.ray_desc_type())];
    module.define_function("is_valid_ray", &params, Type::BOOL, |b, params| {
        let [flags, t_min, t_max, origin, direction] =
            [FLAGS, T_MIN, T_MAX, ORIGIN, DIRECTION].map(|at| b.member(params[0], at as u32));
        let (words, all) =
            (Type::vector(Scalar::U32, 3), |tests| b.builtin(Builtin::All, &[tests]));
        let groups =
            b.and(b.splat(3, flags), b.construct(words, &EXCLUSIVE_FLAGS.map(|it| b.u32(it))));
        let infinity = f32::INFINITY.to_bits();
        let largest = b.max(magnitude(b, origin), magnitude(b, direction));
        let rules = [
            // Taking 1 from a number clears its lowest bit, which must be its only one.
            all(b.eq(b.and(groups, b.sub(groups, b.number(words, 1))), b.zero(words))),
            b.and(b.lt(magnitude(b, t_min), b.u32(infinity)), b.ge(t_min, b.f32(0.0))),
            b.and(is_number(b, t_max), b.ge(t_max, t_min)),
            all(b.lt(largest, b.number(words, infinity))),
            b.builtin(Builtin::Any, &[b.ne(direction, b.zero(b.type_of(direction)))]),
        ];
        b.ret(rules.into_iter().reduce(|left, right| b.and(left, right)));
    })
}
