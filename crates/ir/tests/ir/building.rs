//! The builder.

use chiaro_ir::{
    Access, AddressSpace, Builder, Builtin, BuiltinValue, Module, Op, Scalar, Type, UnaryOp, Value,
};
use insta::assert_snapshot;

use crate::{function, value};

const VEC3: Type = Type::vector(Scalar::F32, 3);

/// The text of a valid function that `build` makes from the parameters `x: f32`, `v: vec3f` and `i: u32`.
fn built(build: impl FnOnce(&mut Builder, [Value; 3])) -> String {
    let mut module = Module::new();
    let params = [("x", Type::F32), ("v", VEC3), ("i", Type::U32)];
    module.define_function("f", &params, Type::VOID, |b, params| {
        build(b, params.try_into().unwrap())
    });
    module.verified().unwrap().to_string()
}

#[test]
fn values() {
    assert_snapshot!(built(|b, [x, v, i]| {
        let turned = b.named("turned", b.swizzle(v, &[2, 0, 1]));
        let joined =
            b.construct(VEC3, &[b.swizzle(turned, &[1]), b.index(v, i), b.index(v, b.i32(2))]);
        let clamped = b.clamp(joined, b.splat(3, x), b.number(VEC3, 2));
        let bits = b.bitcast(Type::U32, b.unary(UnaryOp::Negate, x));
        let chosen = b.select(b.min(bits, i), b.max(bits, i), b.not(b.eq(bits, i)));
        b.mul(clamped, b.convert(Type::F32, chosen));
        b.member(v, 3);
    }));
}

#[test]
fn what_needs_no_instruction_gets_none() {
    let text = built(|b, [x, v, _]| {
        assert_eq!(b.construct(VEC3, &[b.f32(1.0); 3]), b.number(VEC3, 1));
        assert_eq!(b.member(b.number(VEC3, 2), 1), b.f32(2.0));
        assert_eq!(b.member(b.zero(VEC3), 1), b.f32(0.0));
        assert_eq!(b.convert(Type::U32, b.i32(-1)), b.u32(u32::MAX));
        assert_eq!(b.bitcast(Type::I32, b.u32(u32::MAX)), b.i32(-1));
        assert_eq!([b.convert(VEC3, v), b.splat(3, v), b.construct(Type::F32, &[x])], [v, v, x]);
        assert_eq!(b.named("y", x), x);
    });
    assert_eq!(text, "fn $f(%x: f32, %v: vec3<f32>, %i: u32) {\n}\n");
}

#[test]
fn a_part_of_a_new_composite_is_its_operand() {
    built(|b, [x, v, _]| {
        let matrix = b.construct(Type::matrix(Scalar::F32, 2, 3), &[b.zero(VEC3), v]);
        assert_eq!(b.part_of(matrix, 1), v);
        // The operands of a vector need not be its components.
        let vector = b.construct(Type::vector(Scalar::F32, 4), &[v, x]);
        let part = b.part_of(vector, 1);
        assert_eq!(b.module().op(part), Op::Member { base: vector, index: 1 });
    });
}

#[test]
fn control_flow() {
    assert_snapshot!(built(|b, [x, _, i]| {
        let ty = Type::F32.pointer(AddressSpace::Workgroup, Access::ReadWrite);
        let shared = b.module().define_global("shared", ty, None);
        let sum = b.var("sum", Type::F32, Some(x));
        b.for_range(b.u32(0), i, b.u32(2), |b, at| {
            let seen = b.between_barriers(|b| b.load(shared));
            b.if_else(b.gt(at, b.u32(4)), |b| _ = b.store(sum, seen), |b| b.ret(None));
        });
        let barrier = b.builtin(Builtin::StorageBarrier, &[]);
        b.if_then(b.bool(true), |b| b.take(barrier));
    }));
}

#[test]
fn operands_that_do_not_fit_are_left_to_the_verifier() {
    let mut module = Module::new();
    module.define_function("f", &[], Type::VOID, |b, _| _ = b.add(b.u32(1), b.f32(1.0)));
    let error = module.verify().unwrap_err();
    assert_eq!(error.message(), "invalid IR: `add` cannot make `void` from (u32, f32)");
}

#[test]
fn a_builtin_input_is_found_or_added() {
    let text = "
        struct #In size 4 align 4 {
          mask: u32 offset 0 @builtin(sample_mask)
        }
        var %facing: ptr<input, bool> @builtin(front_facing)
        fn $parameters(%in: #In, %front: bool @builtin(front_facing)) @fragment {
        }
        fn $variables() @fragment @interface(%facing) {
        }";
    let mut module = Module::parse(text).unwrap();
    let (parameters, variables) = (function(&module, "parameters"), function(&module, "variables"));
    assert_eq!(
        module.builtin_input(parameters, BuiltinValue::FrontFacing),
        value(&module, "front")
    );
    for entry in [parameters, variables] {
        for builtin in
            [BuiltinValue::FrontFacing, BuiltinValue::SampleMask, BuiltinValue::SampleIndex]
        {
            module.builtin_input(entry, builtin);
        }
    }
    assert_snapshot!(module.verified().unwrap());
}

#[test]
fn matrix_builtins_take_the_shapes_that_they_are_defined_for() {
    let source = "
        fn $f() {
          %a: f32 = determinant mat3x3<f32>()
          %b: mat3x2<f32> = transpose mat2x3<f32>()
        }";
    Module::parse(source).unwrap().verify().unwrap();
}
