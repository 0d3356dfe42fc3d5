//! The constants at module scope.

use std::collections::HashSet;

use chiaro_ir::{self as ir, Literal, Module, Scalar, Value};

use super::doc;
use super::structs::Structs;
use crate::model::{Constant, Datum, Model, Shape, Type};

/// A few bytes of WGSL can declare gigabytes of zeros, which no host wants spelled out.
const MAX_BYTES: u32 = 1 << 16;

pub(super) fn add(structs: &mut Structs) {
    let module = structs.module;
    // The two files of a pipeline may import the same constants.
    let earlier = std::mem::take(&mut structs.model.constants);
    let names: HashSet<_> = earlier.iter().map(|it| &it.name).collect();
    let mut own = Vec::new();
    for constant in module.declarations.iter().flat_map(|it| &it.constants) {
        let (name, doc) = (module.names[constant.name].to_owned(), doc(module, constant.span));
        let new = Constant { name, doc, value: value(structs, constant.value) };
        let is_same = |old: &Constant| old.name == new.name && old.value == new.value;
        if !names.contains(&new.name) || !earlier.iter().any(is_same) {
            own.push(new);
        }
    }
    structs.model.constants = earlier.into_iter().chain(own).collect();
}

fn value(structs: &mut Structs, value: Value) -> Result<(Type, Datum), &'static str> {
    let (module, ty) = (structs.module, structs.module.type_of(value));
    if module.types.data_size(ty) > MAX_BYTES {
        return Err("it has more than 64 KiB");
    }
    let unshared = "it holds a struct that no buffer can";
    let mut ty = plain_type(structs, ty).ok_or(unshared)?;
    let mut datum = datum(module, structs.model, Some(value), &ty).ok_or(unshared)?;
    make_concrete(&mut ty, &mut datum);
    Ok((ty, datum))
}

/// A constant is in no buffer, so only the structs in it have padding.
fn plain_type(structs: &mut Structs, ty: ir::Type) -> Option<Type> {
    let types = &structs.module.types;
    let shape = match () {
        () if ty.is_scalar() => return ty.scalar().map(Type::Scalar),
        () if types.as_struct(ty).is_some() => return structs.declared(ty).map(Type::Struct),
        () if ty.is_vector() => Shape::Vector,
        () if ty.is_matrix() => Shape::Matrix,
        () => Shape::Array,
    };
    let (element, count) = (types.element(ty)?, types.part_count(ty)?);
    Some(Type::List(shape, plain_type(structs, element)?.into(), count))
}

/// `value` is `None` for a zero.
fn datum(module: &Module, model: &Model, value: Option<Value>, ty: &Type) -> Option<Datum> {
    let part = |index: usize, ty| {
        let part = match value.and_then(|value| module.as_constant(value)) {
            Some(ir::Constant::Splat(part)) => Some(part),
            Some(ir::Constant::Composite(parts)) => module.list(parts).get(index).copied(),
            Some(ir::Constant::Zero | ir::Constant::Scalar(_)) | None => None,
        };
        datum(module, model, part, ty)
    };
    let parts: Option<Vec<_>> = match ty {
        Type::Scalar(scalar) => {
            let zero = Literal::from_bits(*scalar, 0);
            return value.map_or(Some(zero), |value| module.literal(value)).map(Datum::Scalar);
        }
        Type::List(_, element, count) => (0..*count as usize).map(|at| part(at, element)).collect(),
        Type::Struct(index) => match model.within_padding(ty) {
            Some(inner) => datum(module, model, value, inner).map(|it| vec![it]),
            None => {
                let members = model.structs[*index].members.iter().enumerate();
                members.map(|(at, member)| part(at, &member.ty)).collect()
            }
        },
    };
    parts.map(Datum::Parts)
}

/// Gives abstract numbers the type that WGSL would, or the next that holds them all.
fn make_concrete(ty: &mut Type, datum: &mut Datum) {
    let scalar = match ty {
        Type::Scalar(scalar) if scalar.is_abstract() => scalar,
        Type::List(_, element, _) => return make_concrete(element, datum),
        Type::Scalar(_) | Type::Struct(_) => return,
    };
    let mut numbers = Vec::new();
    collect_numbers(datum, &mut numbers);
    let all_within =
        |low: f64, high: f64| numbers.iter().all(|number| (low..=high).contains(&number.to_f64()));
    *scalar = match scalar.is_float() {
        false if all_within(i32::MIN.into(), i32::MAX.into()) => Scalar::I32,
        false if all_within(0.0, u32::MAX.into()) => Scalar::U32,
        false => Scalar::I64,
        true if all_within(f32::MIN.into(), f32::MAX.into()) => Scalar::F32,
        true => Scalar::F64,
    };
    for number in numbers {
        *number = match number.as_i64() {
            Some(integer) => Literal::from_bits(*scalar, integer as u64),
            None => Literal::from_f64(*scalar, number.to_f64()),
        };
    }
}

fn collect_numbers<'d>(datum: &'d mut Datum, numbers: &mut Vec<&'d mut Literal>) {
    match datum {
        Datum::Scalar(number) => numbers.push(number),
        Datum::Parts(parts) => parts.iter_mut().for_each(|part| collect_numbers(part, numbers)),
    }
}
