//! Random types, and random copies between them: each layout pass must leave every byte the same.

use chiaro_ir::{
    Access, AddressSpace, Binding, Builder, Contents, Diagnostic, EntryPoint, Length, Literal,
    Module, Scalar, Span, StructBuilder, Type, TypeKind, Value,
};
use chiaro_packed_vec3::PackedVec3;
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_preserve_padding::PreservePadding;
use chiaro_specialize_pointers::SpecializePointers;
use chiaro_spill_values::SpillValues;
use chiaro_split_access::SplitAccess;
use chiaro_std140::Std140;
use chiaro_testing::{Check, Resources};
use chiaro_transform::Transform;
use fastrand::Rng;

const SEEDS: u64 = 100;

fn random_type(module: &mut Module, rng: &mut Rng, depth: u32) -> Type {
    let scalar = [Scalar::F32, Scalar::F16, Scalar::U32, Scalar::I32][rng.usize(..4)];
    match if depth == 0 { rng.u32(..3) } else { rng.u32(2..8) } {
        0 | 1 => Type::vector(scalar, [1, 2, 3, 3, 4][rng.usize(..5)]),
        2 => Type::matrix(
            if scalar.is_float() { scalar } else { Scalar::F32 },
            rng.u32(2..5),
            rng.u32(2..5),
        ),
        3 | 4 => {
            let element = random_type(module, rng, depth - 1);
            let stride = module.types.natural_stride(element)
                + module.types.align(element) * [0, 0, 1, 3][rng.usize(..4)];
            let length = if depth == 1 { [1, 2, 3, 9][rng.usize(..4)] } else { 2 };
            module.types.strided_array(element, Length::Fixed(length), stride)
        }
        _ => {
            let mut declaration = StructBuilder::new(module.names.intern("S"), Span::NONE);
            for name in &["a", "b", "c"][..rng.usize(1..4)] {
                let inner = rng.u32(..depth);
                let ty = random_type(module, rng, inner);
                let (align, size) = (
                    module.types.align(ty) << [0, 0, 1, 2][rng.usize(..4)],
                    module.types.size(ty) + [0, 0, 2, 20][rng.usize(..4)],
                );
                declaration.member_with(module.names.intern(name), ty, align, size);
            }
            declaration.finish(&mut module.types)
        }
    }
}

fn random_constant(module: &mut Module, rng: &mut Rng, ty: Type) -> Value {
    match module.types.part_count(ty) {
        None => module.constant(Literal::from_f64(ty.scalar().unwrap(), rng.u8(..).into())),
        Some(_) if rng.u32(..6) == 0 => module.zero(ty),
        Some(count) => {
            let parts: Vec<_> = (0..count)
                .map(|at| random_constant(module, rng, module.types.part(ty, at).unwrap()))
                .collect();
            module.composite_constant(ty, &parts)
        }
    }
}

/// Takes one step into each of two values or pointers of one type: to the same member of a struct,
/// or otherwise to a random element of each.
fn descend(b: &mut Builder, rng: &mut Rng, zero: Value, pair: [Value; 2]) -> [Value; 2] {
    let ty = b.type_of(pair[0]).pointee();
    let Some(count) = b.module().types.part_count(ty) else { return pair };
    let member = rng.u32(..count);
    pair.map(|base| match rng.u32(..count) {
        _ if b.kind(ty) == TypeKind::Struct => b.member(base, member),
        at if rng.bool() => b.member(base, at),
        at => b.index(base, b.add(zero, b.u32(at))),
    })
}

fn random_copy(b: &mut Builder, rng: &mut Rng, zero: Value, mut pair: [Value; 2]) {
    let mut is_component = false;
    for _ in 0..rng.u32(..5) {
        is_component |= b.type_of(pair[0]).pointee().is_vector();
        pair = descend(b, rng, zero, pair);
    }
    let [to, from] = pair;
    let ty = b.type_of(to).pointee();
    let [to, value] = match (rng.u32(..5), b.module().types.part_count(ty)) {
        (0, _) => [to, random_constant(b.module(), rng, ty)],
        (1, _) => descend(b, rng, zero, [to, b.load(from)]),
        (2, Some(count)) => [
            to,
            b.construct(ty, &(0..count).map(|at| b.load(b.member(from, at))).collect::<Vec<_>>()),
        ],
        (3, _) if !is_component => {
            let params = [("to", b.type_of(to)), ("from", b.type_of(from))];
            let copy = b.module().define_function("copy", &params, ty, |b, params| {
                b.store(params[0], b.load(params[1]));
                b.ret(b.load(params[1]));
            });
            b.call(copy, &[to, from]);
            return;
        }
        _ => [to, b.load(from)],
    };
    b.store(to, value);
}

fn random_module(seed: u64) -> Module {
    let (mut module, rng) = (Module::new(), &mut Rng::with_seed(seed));
    let ty = random_type(&mut module, rng, 3);
    let mut bound = |name, space, access, binding| {
        module.define_global(name, ty.pointer(space, access), Some(Binding::new(0, binding)))
    };
    let uniform = bound("uniform", AddressSpace::Uniform, Access::Read, 0);
    let outputs =
        [1, 2, 3].map(|binding| bound("output", AddressSpace::Storage, Access::ReadWrite, binding));
    let inner = [AddressSpace::Workgroup, AddressSpace::Private]
        .map(|space| module.define_global("inner", ty.pointer(space, Access::ReadWrite), None));
    let main = module.define_function("main", &[], Type::VOID, |b, _| {
        let zero = b.load(b.var("zero", Type::U32, None));
        let variables = [
            outputs[0],
            outputs[0],
            inner[0],
            inner[1],
            b.var("local", ty, None),
            uniform,
            uniform,
        ];
        for _ in 0..12 {
            let pair = [variables[rng.usize(..5)], variables[rng.usize(..7)]];
            random_copy(b, rng, zero, pair);
        }
        inner.iter().zip(&outputs[1..]).for_each(|(&from, &to)| _ = b.store(to, b.load(from)));
    });
    module[main].entry_point = Some(EntryPoint::compute([module.constant(Literal::U32(1)); 3]));
    module.verify().unwrap();
    module
}

/// Pads the uniform buffer, as the type that `std140` makes is a whole number of 16-byte registers.
fn to_whole_registers(resources: &mut Resources) {
    let uniform = resources.buffers.entry(Binding::new(0, 0)).or_default();
    uniform.resize(uniform.len().next_multiple_of(16), 0xee);
}

/// Checks that `passes` change no byte on any random module, and that afterwards no bound variable
/// has a type that contains `gone`. The passes must change more than a quarter of the modules.
fn keeps_every_byte(gone: Contents, passes: impl Fn(&mut Module) -> Result<(), Diagnostic>) {
    let is_there = |module: &Module| {
        module.globals().any(|global| {
            module[global].binding.is_some()
                && module.types.contains(module.global_type(global), gone)
        })
    };
    let mut changed = 0;
    for seed in 0..SEEDS {
        let before = random_module(seed);
        let after =
            Check::from(before.clone()).with_resources(to_whole_registers).run_with(&passes);
        assert!(!is_there(&after), "seed {seed}:\n{after}");
        changed += u64::from(after.to_string() != before.to_string());
    }
    assert!(changed > SEEDS / 4, "only {changed} modules gave the passes any work");
}

#[test]
fn packed_vec3() {
    keeps_every_byte(Contents::VEC3, |module| PackedVec3::default().run(module));
}

#[test]
fn pad_array_elements() {
    keeps_every_byte(Contents::EXPLICIT_STRIDE, |module| PadArrayElements::default().run(module));
}

#[test]
fn std140() {
    keeps_every_byte(Contents::empty(), |module| Std140::default().run(module));
}

#[test]
fn preserve_padding() {
    keeps_every_byte(Contents::empty(), |module| PreservePadding::default().run(module));
}

#[test]
fn split_and_specialize() {
    keeps_every_byte(Contents::empty(), |module| {
        SplitAccess::default().run(module)?;
        SpecializePointers::default().run(module)?;
        SpillValues::default().run(module)
    });
}

#[test]
fn the_three_compose_in_either_order() {
    keeps_every_byte(Contents::VEC3 | Contents::EXPLICIT_STRIDE, |module| {
        PadArrayElements::default().run(module)?;
        Std140::default().run(module)?;
        PackedVec3::default().run(module)
    });
    keeps_every_byte(Contents::VEC3 | Contents::EXPLICIT_STRIDE, |module| {
        PackedVec3::default().run(module)?;
        Std140::default().run(module)?;
        PadArrayElements::default().run(module)
    });
}
