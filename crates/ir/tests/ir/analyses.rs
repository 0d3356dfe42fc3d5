//! What the IR works out about a module.

use std::fmt::Write;

use chiaro_ir::{
    AddressSpace, BinaryOp, Builtin, BuiltinClass, CallGraph, Contents, Feature, Module, Op,
    ResourceUses, Stage,
};
use insta::assert_snapshot;

use crate::{function, value};

fn every_construct() -> Module {
    Module::parse(include_str!("cases/every_construct.ir")).unwrap()
}

#[test]
fn a_feature_is_recorded_just_where_it_occurs() {
    let module = every_construct();
    let present = [
        Feature::Override,
        Feature::Index,
        Feature::ValueIndex,
        Feature::Convert,
        Feature::Bitcast,
        Feature::If,
        Feature::Loop,
        Feature::Switch,
        Feature::ShortCircuit,
        Feature::Call,
        Feature::Discard,
        Feature::Kill,
        Feature::PointerParam,
        Feature::Binary(BinaryOp::Divide),
        Feature::IntegerBinary(BinaryOp::Multiply),
        Feature::Builtin(Builtin::Modf),
        Feature::BuiltinClass(BuiltinClass::Interlock),
        Feature::Space(AddressSpace::Output),
        Feature::Type(Contents::F16),
        Feature::Memory(AddressSpace::Storage, Contents::ATOMIC),
    ];
    for feature in present {
        assert!(module.may_contain(feature) && !Module::new().may_contain(feature), "{feature:?}");
    }
    let absent = [
        Feature::HandleParam,
        Feature::Binary(BinaryOp::Xor),
        Feature::IntegerBinary(BinaryOp::Divide),
        Feature::Builtin(Builtin::Frexp),
        Feature::BuiltinClass(BuiltinClass::Derivative),
        Feature::Type(Contents::BGRA_TEXTURE),
        Feature::Memory(AddressSpace::Workgroup, Contents::ATOMIC),
    ];
    for feature in absent {
        assert!(!module.may_contain(feature), "{feature:?}");
    }
    let text = "fn $f(%s: sampler, %p: ptr<function, vec2<u32>>) {\n%a: ptr<function, u32> = index %p, 1u\ndiscard\n}";
    let module = Module::parse(text).unwrap();
    let features = [
        Feature::HandleParam,
        Feature::Index,
        Feature::ValueIndex,
        Feature::Discard,
        Feature::Kill,
    ];
    assert_eq!(
        features.map(|feature| module.may_contain(feature)),
        [true, true, false, true, false]
    );
}

#[test]
fn effects() {
    let text = "
        var %u: ptr<uniform, f32> @binding(0, 0)
        var %w: ptr<workgroup, atomic<u32>>
        var %t: texture_1d<f32> @binding(0, 1)
        var %s: texture_storage_1d<r32float, read_write> @binding(0, 2)
        fn $f() {
          %variable: ptr<function, f32> = var
          %load_of_uniform: f32 = load %u
          %load_of_variable: f32 = load %variable
          %math: f32 = sin 1.0f
          %derivative: f32 = dpdx 1.0f
          %subgroup: f32 = subgroupAdd 1.0f
          %atomic: u32 = atomicLoad %w
          %texel: vec4<f32> = textureLoad %t, 0u, 0u
          %storage_texel: vec4<f32> = textureLoad %s, 0u
          textureStore %s, 0u, %texel
        }";
    let module = Module::parse(text).unwrap();
    let line =
        |inst| format!("{}: {:?}\n", module.name_str(inst).unwrap_or("store"), module.effect(inst));
    assert_snapshot!(
        module.instructions(module[function(&module, "f")].body).map(line).collect::<String>()
    );
}

#[test]
fn calls_variables_and_ports() {
    let module = every_construct();
    let (graph, mut out) = (CallGraph::new(&module), String::new());
    assert_eq!(CallGraph::callees_first(&module), graph.reachable(module.entry_points()));
    for entry in Stage::ALL.iter().flat_map(|&stage| module.entry_points_of(stage)) {
        let functions: Vec<_> =
            graph.reachable([entry]).into_iter().map(|it| module.function_name(it)).collect();
        let globals: Vec<_> =
            graph.reachable_globals(entry).into_iter().map(|it| module.global_name(it)).collect();
        writeln!(out, "{functions:?} use {globals:?}").unwrap();
        for port in module.ports(entry) {
            let (way, name) =
                (if port.is_input { "in" } else { "out" }, &module.names[port.name.unwrap()]);
            writeln!(out, "  {way} {name}: {} at {:?}", module.type_name(port.ty), port.io.slot)
                .unwrap();
        }
        for (location, port) in module.varyings(entry) {
            writeln!(out, "  varying {location}: {:?}", port.interpolation()).unwrap();
        }
    }
    assert_snapshot!(out);
}

#[test]
fn many_entry_points_each_reach_their_own_variables() {
    let mut text =
        "var %common: ptr<private, u32>\nfn $shared() {\nuse %common\nuse %common\n}\n".to_owned();
    for at in 0..8 {
        let call = if at % 2 == 0 { "call $shared\ncall $shared" } else { "" };
        write!(text, "var %own{at}: ptr<private, u32>\nfn $main{at}() @fragment {{\nuse %own{at}\n{call}\n}}\n").unwrap();
    }
    let module = Module::parse(&text).unwrap();
    let graph = CallGraph::new(&module);
    assert_eq!(graph.globals(function(&module, "shared")).len(), 1);
    for (at, entry) in module.entry_points().enumerate() {
        let names: Vec<_> =
            graph.reachable_globals(entry).into_iter().map(|it| module.global_name(it)).collect();
        let expected = if at % 2 == 0 { format!("common own{at}") } else { format!("own{at}") };
        assert_eq!((names.join(" "), graph.callees(entry).len()), (expected, 1 - at % 2));
    }
}

#[test]
fn uses_of_resources_are_followed_through_parameters() {
    let text = "
        struct #Tail size 32 align 16 {
          head: vec4<f32> offset 0
          rest: array<f32> offset 16
        }
        var %a: texture_2d<f32> @binding(0, 0)
        var %b: texture_2d<f32> @binding(0, 1)
        var %linear: sampler @binding(0, 2)
        var %heap: ptr<storage, buffer<64>, read> @binding(0, 3)
        fn $helper(%t: texture_2d<f32>, %s: sampler, %p: ptr<storage, buffer, read>) {
          %1: vec4<f32> = textureSampleLevel %t, %s, vec2<f32>(), 1.0f
          %2: vec4<f32> = textureLoad %t, vec2<u32>(), 1u
          %3: ptr<storage, #Tail, read> = bufferView %p, 0u
        }
        fn $main() @fragment {
          %1: ptr<storage, buffer, read> = convert %heap
          call $helper, %a, %linear, %1
          %2: vec4<f32> = textureLoad %b, vec2<u32>(), 0u
          %3: ptr<storage, u32, read> = bufferView %heap, 0u
        }";
    let module = Module::parse(text).unwrap();
    let (uses, main) =
        (ResourceUses::new(&module, &CallGraph::new(&module)), function(&module, "main"));
    let [a, b, linear, heap] = ["a", "b", "linear", "heap"].map(|name| value(&module, name));
    assert_eq!(uses.textures(main).collect::<Vec<_>>(), [(a, None), (a, Some(linear)), (b, None)]);
    assert_eq!([a, b].map(|texture| uses.uses_levels(main, texture)), [true, false]);
    assert_eq!([heap, a].map(|buffer| uses.view_size(main, buffer)), [Some(20), None]);
}

#[test]
fn the_arguments_of_texture_functions_are_named() {
    let module = every_construct();
    let body = module[function(&module, "blend")].body;
    let named = module.instructions(body).filter_map(|inst| {
        let Op::Builtin { function, args } = module.op(inst) else { return None };
        let named = module.texture_args(function, args)?;
        assert!(named.values().eq(module.list(args).iter().copied()));
        Some(named)
    });
    let [grad, gather] = named.collect::<Vec<_>>()[..] else { panic!("there are two calls") };
    let uv = Some(value(&module, "uv"));
    assert_eq!((grad.coords, grad.ddx, grad.ddy, grad.level), (uv, uv, uv, None));
    assert!(grad.offset.is_some() && grad.array_index.is_some() && grad.component.is_none());
    assert_eq!((gather.component.and_then(|it| module.as_u32(it)), gather.offset), (Some(3), None));
}
