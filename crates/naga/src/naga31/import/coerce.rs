//! Conversions between types that naga's readers take to be the same, though they differ in their
//! strides, offsets or signedness.

use chiaro_ir::{Builder, Type, Value};

/// Longer arrays are copied by a loop.
const MOST_UNROLLED: u32 = 16;

/// Converts a value to `ty`. If that is not possible, the value is left for the verifier to refuse.
pub(super) fn coerce(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.type_of(value);
    if from == ty || from.is_pointer() || ty.is_pointer() {
        return value;
    }
    if from.width() > 0 {
        let value =
            if from.is_scalar() && ty.is_vector() { b.splat(ty.width(), value) } else { value };
        let differs_in_sign =
            from.is_integer() && ty.is_integer() && b.type_of(value).width() == ty.width();
        return if differs_in_sign { b.bitcast(ty, value) } else { value };
    }
    let module = b.module();
    let is_alike = |&count: &u32| {
        module.types.part_count(from) == Some(count)
            && module.types.depth(ty) <= chiaro_ir::MAX_TYPE_DEPTH
    };
    let Some(count) = module.types.part_count(ty).filter(is_alike) else { return value };
    if module.is_zero(value) {
        return module.zero(ty);
    }
    if let Some(element) =
        module.types.element(ty).filter(|_| count > MOST_UNROLLED && !module.is_constant(value))
    {
        let (source, copy) = (b.var("source", from, Some(value)), b.var("copy", ty, None));
        b.for_range(b.u32(0), b.u32(count), b.u32(1), |b, at| {
            let part = b.load(b.index(source, at));
            let part = coerce(b, part, element);
            b.store(b.index(copy, at), part);
        });
        return b.load(copy);
    }
    let part = |at| {
        let (part, ty) = (b.member(value, at), b.module().types.part(ty, at));
        coerce(b, part, ty.unwrap_or(Type::VOID))
    };
    let parts: Vec<_> = (0..count).map(part).collect();
    b.construct(ty, &parts)
}
