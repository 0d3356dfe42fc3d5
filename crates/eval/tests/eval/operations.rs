//! Results and errors of folding, and the run-time results where folding fails.

use chiaro_eval::{Fault, Numbers, check_view, compute, fold};
use chiaro_ir::Literal::{AbstractFloat, AbstractInt, F16, F32, I32, U32};
use chiaro_ir::{BinaryOp, Builtin, Length, Literal, Module, Op, Scalar, Type, Value};

fn shown(module: &mut Module, op: Op, ty: Type) -> String {
    match fold(module, op, ty) {
        Ok(value) => Numbers::of_constant(module, value).unwrap().to_string(),
        Err(error) => error.to_string(),
    }
}

fn binary(left: Literal, op: BinaryOp, right: Literal) -> String {
    let mut module = Module::new();
    let (ty, left, right) =
        (Type::of(left.scalar()), module.constant(left), module.constant(right));
    shown(&mut module, Op::Binary { op, left, right }, ty)
}

fn call(function: Builtin, args: &[Numbers]) -> String {
    let mut module = Module::new();
    let types: Vec<_> = args.iter().map(Numbers::ty).collect();
    let ty = module.resolve_builtin(function, &types, true).unwrap().result();
    let args: Vec<Value> = args.iter().map(|arg| arg.intern(&mut module)).collect();
    let args = module.new_list(&args);
    shown(&mut module, Op::Builtin { function, args }, ty)
}

#[test]
fn concrete_integers_wrap_and_abstract_ones_do_not() {
    assert_eq!(binary(I32(i32::MAX), BinaryOp::Add, I32(1)), "-2147483648i");
    assert_eq!(binary(U32(!0), BinaryOp::Multiply, U32(!0)), "1u");
    assert_eq!(
        binary(AbstractInt(i64::MAX), BinaryOp::Add, AbstractInt(1)),
        "`9223372036854775807 + 1` is out of range for `abstract-int`"
    );
}

#[test]
fn a_constant_shift_may_lose_no_bits() {
    assert_eq!(binary(I32(-1), BinaryOp::ShiftLeft, U32(31)), "-2147483648i");
    assert_eq!(
        binary(I32(1), BinaryOp::ShiftLeft, U32(31)),
        "`1i << 31u` is out of range for `i32`"
    );
    assert_eq!(binary(AbstractInt(0), BinaryOp::ShiftLeft, U32(900)), "0");
    assert_eq!(binary(AbstractInt(-5), BinaryOp::ShiftRight, U32(900)), "-1");
    assert!(binary(U32(0), BinaryOp::ShiftRight, U32(32)).contains("from 0 to 31"));
}

#[test]
fn run_time_has_a_result_where_folding_has_none() {
    let run = |left: Literal, op, right: Literal| {
        let outcome = compute::binary(op, &left.into(), &right.into(), Type::I32);
        (outcome.value.int(0), outcome.fault)
    };
    assert_eq!(run(I32(7), BinaryOp::Divide, I32(0)), (7, Some(Fault::DivisionByZero)));
    assert_eq!(
        run(I32(i32::MIN), BinaryOp::Remainder, I32(-1)),
        (0, Some(Fault::DivisionOverflow))
    );
    assert_eq!(run(I32(1), BinaryOp::ShiftLeft, U32(33)), (2, Some(Fault::ShiftTooFar)));
    assert_eq!(compute::convert(&F32(1e20).into(), Scalar::I32).value.int(0), 2_147_483_520);
}

#[test]
fn every_step_of_a_float_formula_must_be_finite() {
    let big = Numbers::from_floats(Type::vector(Scalar::F16, 2), |_| 300.0);
    assert!(call(Builtin::Length, &[big]).contains("has no finite result in `f16`"));
    assert_eq!(
        binary(F16(1.0), BinaryOp::Divide, F16(0.0)),
        "`1.0h / 0.0h` has no finite result in `f16`"
    );
    assert_eq!(
        call(Builtin::Ldexp, &[AbstractFloat(0.5).into(), AbstractInt(1024).into()]),
        "8.98846567431158e307"
    );
}

#[test]
fn matrices_are_column_major() {
    let matrix = Numbers::from_floats(Type::matrix(Scalar::F32, 3, 2), |at| at as f64);
    let vector = Numbers::from_floats(Type::vector(Scalar::F32, 3), |at| [1.0, 10.0, 100.0][at]);
    let product = compute::binary(BinaryOp::Multiply, &matrix, &vector, vector.ty().with_width(2));
    assert_eq!(product.value.to_string(), "vec2(420.0f, 531.0f)");
    assert_eq!(call(Builtin::Transpose, &[matrix]), "mat2x3(0.0f, 2.0f, 4.0f, 1.0f, 3.0f, 5.0f)");
    let square = Numbers::from_floats(Type::matrix(Scalar::F32, 3, 3), |at| (at * at) as f64);
    assert_eq!(call(Builtin::Determinant, &[square]), "-216.0f");
}

#[test]
fn bit_fields_and_packing() {
    assert_eq!(call(Builtin::ExtractBits, &[I32(0x60), U32(4), U32(3)].map(Numbers::from)), "-2i");
    assert_eq!(call(Builtin::Unpack4xI8, &[U32(0x80ff_0201).into()]), "vec4(1i, 2i, -1i, -128i)");
    let pair = Numbers::from_floats(Type::vector(Scalar::F32, 2), |at| [-2.0, 1.0][at]);
    assert_eq!(call(Builtin::Pack2x16snorm, &[pair]), format!("{}u", 0x7fff_8001));
}

#[test]
fn shared_parts_are_converted_once() {
    let mut module = Module::new();
    let mut pair = [1, 2].map(|number| module.constant(AbstractInt(number)));
    let mut concrete = Type::F32;
    for _ in 0..100 {
        let ty = module.types.array(module.type_of(pair[0]), Length::Fixed(2));
        concrete = module.types.array(concrete, Length::Fixed(2));
        pair = [pair, [pair[1], pair[0]]].map(|parts| module.composite_constant(ty, &parts));
    }
    let converted = fold(&mut module, Op::Convert(pair[0]), concrete).unwrap();
    assert_eq!(module.type_of(converted), concrete);
}

#[test]
fn a_run_time_fault_says_what_went_wrong() {
    let field = [U32(0xf000_0000), U32(30), U32(8)].map(Numbers::from);
    let outcomes = [
        compute::builtin(Builtin::ExtractBits, &field, Type::U32).unwrap(),
        compute::convert(&F32(-1.0).into(), Scalar::U32),
        compute::binary(BinaryOp::ShiftRight, &U32(8).into(), &U32(32).into(), Type::U32),
        compute::binary(BinaryOp::Divide, &I32(i32::MIN).into(), &I32(-1).into(), Type::I32),
        compute::binary(BinaryOp::Divide, &F32(-1.0).into(), &F32(0.0).into(), Type::F32),
    ];
    assert_eq!(
        outcomes.map(|outcome| format!("{}: {}", outcome.value, outcome.fault.unwrap())),
        [
            "3u: a bit field that reaches past the highest bit",
            "0u: conversion of a float that the integer type cannot hold",
            "8u: a shift by the width of its type or more",
            "-2147483648i: division of the lowest integer by -1",
            "-inf: a result that its type cannot represent",
        ]
    );
}

#[test]
fn nan_equals_nothing_and_loses_to_a_number() {
    let [nan, one] = [f32::NAN, 1.0].map(|number| Numbers::from(F32(number)));
    let holds = |op| compute::binary(op, &nan, &nan, Type::BOOL).value.bits(0);
    assert_eq!([BinaryOp::Equal, BinaryOp::NotEqual, BinaryOp::LessEqual].map(holds), [0, 1, 0]);
    for args in [[nan, one], [one, nan]] {
        assert_eq!(compute::builtin(Builtin::Max, &args, Type::F32).unwrap().value, one);
    }
}

#[test]
fn a_swizzle_and_a_conversion_to_the_same_type_are_folded() {
    let (mut module, ty) = (Module::new(), Type::vector(Scalar::U32, 2));
    let vector = Numbers::from_ints(ty, |at| at as i64 + 5).intern(&mut module);
    let swizzle = chiaro_ir::Swizzle::new(&[1]).unwrap();
    assert_eq!(shown(&mut module, Op::Swizzle { vector, swizzle }, Type::U32), "6u");
    assert_eq!(fold(&mut module, Op::Convert(vector), ty), Ok(vector));
}

#[test]
fn only_constants_are_folded() {
    let mut module = Module::parse("%a: u32 = override").unwrap();
    let unknown = module.first(module.overrides_block()).unwrap();
    let one = module.constant(U32(1));
    assert_eq!(shown(&mut module, Op::Let(one), Type::U32), "1u");
    assert_eq!(check_view(&module, Op::Let(one), Type::U32), Ok(()));
    let pair = module.new_list(&[one, unknown]);
    for op in [Op::Let(unknown), Op::Splat(unknown), Op::Construct(pair), Op::Load(one)] {
        let ty = Type::vector(Scalar::U32, 2);
        assert_eq!(shown(&mut module, op, ty), "this is not a const-expression");
    }
}
