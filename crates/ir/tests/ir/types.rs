//! What the IR says of types: their layout and parts, and the tables of its keywords.

use std::fmt::Write;

use chiaro_ir::{
    Access, AddressSpace, BinaryOp, Builtin, BuiltinValue, Contents, Dimension, Length, Module,
    Scalar, Stage, TexelFormat, Type, TypeMap, UnaryOp,
};
use insta::assert_snapshot;

fn table<T: Copy>(rows: &[T], row: impl Fn(T) -> String) -> String {
    rows.iter().map(|&it| row(it) + "\n").collect()
}

/// The names whose flags are set.
fn flags<const N: usize>(flags: [(&str, bool); N]) -> String {
    flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| format!(" {name}")).collect()
}

#[test]
fn layout_and_parts() {
    let mut module = Module::parse(include_str!("cases/every_construct.ir")).unwrap();
    module.types.array(Type::matrix(Scalar::F16, 4, 3), Length::Fixed(3));
    module.types.texture(chiaro_ir::Texture {
        dimension: Dimension::D1,
        class: chiaro_ir::TextureClass::Storage {
            format: TexelFormat::Bgra8Unorm,
            access: Access::Write,
        },
    });
    let (types, mut out) = (&module.types, String::new());
    let is_shown = |&ty: &Type| !types.contains(ty, Contents::ABSTRACT) && ty.index() != 3;
    for ty in types.all().filter(is_shown) {
        let (size, data, align) = (types.size(ty), types.data_size(ty), types.align(ty));
        write!(out, "{}: size {size}, data {data}, align {align}", module.type_name(ty)).unwrap();
        if let (Some(part), Some(offset)) = (types.part(ty, 1), types.part_offset(ty, 1)) {
            let count = types.part_count(ty).map_or("some".into(), |count| count.to_string());
            write!(out, ", {count} parts, the second a {} at {offset}", module.type_name(part))
                .unwrap();
        }
        let held = Contents::all().iter_names().filter(|&(_, it)| types.contains(ty, it));
        let held: String = held.map(|(name, _)| format!(" {name}")).collect();
        let kinds = flags([
            ("constructible", types.is_constructible(ty)),
            ("float", ty.is_float()),
            ("integer", ty.is_integer()),
        ]);
        writeln!(out, ";{kinds}{held}").unwrap();
    }
    assert_snapshot!(out);
}

#[test]
fn a_pointer_keeps_its_three_parts_apart() {
    let pointee = Type::matrix(Scalar::F16, 4, 4);
    for &space in AddressSpace::ALL {
        // Only a texture has `atomic` access.
        for access in [Access::Read, Access::Write, Access::ReadWrite] {
            let pointer = Type::U32.pointer(space, access).with_pointee(pointee);
            assert_eq!(
                (pointer.space(), pointer.access(), pointer.pointee()),
                (Some(space), access, pointee)
            );
            assert!(pointer.is_pointer() && pointer.scalar().is_none() && !pointer.is_matrix());
        }
    }
    assert_eq!((pointee.space(), pointee.is_pointer()), (None, false));
}

#[test]
fn scalars() {
    assert_snapshot!(table(Scalar::ALL, |scalar| {
        let targets = Scalar::ALL.iter().filter(|&&to| to != scalar && scalar.converts_to(to));
        let targets: String = targets.map(|to| format!(" -> {to}")).collect();
        let kinds = flags([
            ("abstract", scalar.is_abstract()),
            ("float", scalar.is_float()),
            ("integer", scalar.is_integer()),
            ("signed", scalar.is_signed_integer()),
        ]);
        format!("{scalar}: {} bytes{kinds}{targets}", scalar.size())
    }));
}

#[test]
fn address_spaces() {
    assert_snapshot!(table(AddressSpace::ALL, |space| {
        format!(
            "{space}: {}{}",
            space.default_access(),
            flags([("host-shared", space.is_host_shared())])
        )
    }));
}

#[test]
fn builtin_values() {
    let module = Module::new();
    assert_snapshot!(table(BuiltinValue::ALL, |builtin| {
        let of_stage = |&stage: &Stage| {
            let (input, output) = (format!("{stage}-in"), format!("{stage}-out"));
            flags([(&input, builtin.is_input_of(stage)), (&output, builtin.is_output_of(stage))])
        };
        let stages: String = Stage::ALL.iter().map(of_stage).collect();
        format!("{builtin}: {}{stages}", module.type_name(builtin.ty()))
    }));
}

#[test]
fn a_texel_format_has_the_scalar_that_its_name_says() {
    for format in TexelFormat::ALL {
        let expected = match format.name() {
            "r64uint" => Scalar::U64,
            name if name.ends_with("uint") => Scalar::U32,
            name if name.ends_with("sint") => Scalar::I32,
            _ => Scalar::F32,
        };
        assert_eq!(format.scalar(), expected, "{format}");
    }
}

#[test]
fn dimensions() {
    assert_snapshot!(table(Dimension::ALL, |it| {
        let kinds = flags([("arrayed", it.is_arrayed()), ("cube", it.is_cube())]);
        format!("{it}: {} coordinates{kinds}", it.coordinates())
    }));
}

#[test]
fn operators() {
    let module = Module::new();
    let (vec2, vec3) = (Type::vector(Scalar::F32, 2), Type::vector(Scalar::F32, 3));
    let matrix = Type::matrix(Scalar::F32, 2, 3);
    let types = [Type::BOOL, Type::I32, Type::U32, Type::F32, vec2, vec3, matrix];
    let name = |ty| module.type_name(ty);
    let mut out = String::new();
    for &op in UnaryOp::ALL {
        for (ty, result) in types.iter().filter_map(|&ty| Some((ty, op.result(ty)?))) {
            writeln!(out, "{}{} is {}", op.symbol(), name(ty), name(result)).unwrap();
        }
    }
    for &op in BinaryOp::ALL {
        for (left, right) in types.iter().flat_map(|&left| types.map(|right| (left, right))) {
            let Some(result) = op.result(left, right) else { continue };
            writeln!(out, "{} {} {} is {}", name(left), op.symbol(), name(right), name(result))
                .unwrap();
        }
    }
    assert_snapshot!(out);
}

#[test]
fn the_nearest_overload_has_the_same_texture() {
    let mut module = Module::parse("var %t: texture_3d<f32> @binding(0, 0)").unwrap();
    let args = [module.global_type(module.globals().next().unwrap()), Type::F32];
    assert_eq!(module.resolve_builtin(Builtin::TextureLoad, &args, false), None);
    let overloads = Builtin::TextureLoad.overloads().iter();
    let nearest = overloads.min_by_key(|overload| overload.distance(&module, &args)).unwrap();
    assert_eq!(nearest.distance(&module, &args), 5);
    assert_snapshot!(nearest.spell(|_| true));
}

#[test]
fn a_rewritten_struct_keeps_its_layout_and_is_made_once() {
    let mut module = Module::new();
    let flags = module.types.strided_array(Type::BOOL, Length::Fixed(2), 16);
    let inner = module.define_struct("Inner", &[("a", Type::F32), ("flags", flags)]);
    let plain = module.define_struct("Plain", &[("a", Type::F32)]);
    let outer = module.define_struct("Outer", &[("x", inner), ("y", inner), ("z", plain)]);
    let mut map = TypeMap::new(Contents::BOOL, "_words");
    let mut rule = |_: &mut Module, ty| if ty == Type::BOOL { Type::U32 } else { ty };
    let pointer = outer.pointer(AddressSpace::Private, Access::ReadWrite);
    let rewritten = map.get(&mut module, pointer, &mut rule);
    assert_eq!(map.get(&mut module, outer, &mut rule), rewritten.pointee());
    module.define_global("v", rewritten, None);
    assert_snapshot!(module);
}
