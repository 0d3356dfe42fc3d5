//! Which extensions a module is found to use.

use chiaro_ir::{Extension, Module};

const COUNTER: &str = "var %n: ptr<storage, atomic<u64>, read_write> @binding(0, 0)\n";

fn used(text: &str) -> String {
    let module = Module::parse(text).unwrap();
    assert_eq!(Module::parse(&module.to_string()).unwrap().to_string(), module.to_string());
    let found = module.extensions();
    assert!(found.iter().all(|(_, span)| !span.is_none()), "{found:?}");
    let mut names: Vec<_> = found.iter().map(|(extension, _)| extension.name()).collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn each_extension_is_found_with_a_place() {
    let function = |body: &str| format!("fn $f() {{\n{body}\n}}\n");
    let buffers = |space| {
        format!(
            "struct #S size 4 align 4 {{ a: u32 offset 0 }} var %a: ptr<{space}, binding_array<#S, 2>> @binding(0, 0)"
        )
    };
    let cases = [
        (function("%a: u32 = subgroupAdd 1u"), ""),
        (function("%a: bool = lt i16(-1), i16(2)\n%b: f64 = convert 1li"), "float64 int16 int64"),
        (COUNTER.to_owned() + &function("%a: u64 = atomicMax %n, 1lu\nuse %a"), "int64 int64-atomic-min-max"),
        (COUNTER.to_owned() + &function("%a: u64 = atomicMax %n, 1lu\n%b: u64 = let %a"), "int64 int64-atomic-min-max int64-atomics"),
        (COUNTER.replace("u64", "f32") + "@coherent @volatile", "coherent float32-atomics volatile"),
        (COUNTER.replace("u64", "vec2<u32>"), "atomic-vec2u"),
        ("var %t: binding_array<texture_storage_2d<r64uint, atomic>> @binding(0, 0)".into(), "int64-textures texture-arrays texture-atomics unsized-binding-arrays"),
        (buffers("uniform"), "uniform-buffer-arrays"),
        (buffers("storage"), "storage-buffer-arrays"),
        ("var %s: binding_array<acceleration_structure<vertex_return>, 2> @binding(0, 0)".into(), "acceleration-structure-arrays ray-queries ray-vertex-return"),
        (function("print \"a \\\"%u\\\"\\n\", 1u\nsubgroupBarrier"), "debug-printf subgroup-barrier"),
        (
            "fn $f(%a: u32 @builtin(draw_index), %b: f64 @location(0)) -> vec4<f32> @builtin(position) @vertex {
            %c: vec4<f32> = subgroupAdd vec4<f32>()\nreturn %c\n}".into(),
            "draw-index float64 vertex-subgroups wide-locations",
        ),
        (
            "fn $f(%a: u32 @builtin(view_index), %b: vec3<f32> @builtin(barycentric),
            %c: array<f32, 3> @location(0) @interpolate(per_vertex)) @fragment @early_depth_test(force) {}".into(),
            "barycentrics early-depth-test per-vertex view-index",
        ),
        (
            "struct #V size 16 align 16 { at: vec4<f32> offset 0 @builtin(position) }
            struct #P size 4 align 4 { at: u32 offset 0 @builtin(point_index) }
            fn $f() @mesh(1u, 1u, 1u) @outputs(#V, 1, #P, 1) {}".into(),
            "mesh-points mesh-shaders",
        ),
    ];
    for (text, expected) in &cases {
        assert_eq!(used(text), *expected, "{text}");
    }
    for extension in Extension::ALL {
        assert!(
            cases.iter().any(|case| case.1.split(' ').any(|it| it == extension.name())),
            "{extension}"
        );
    }
}

#[test]
fn a_refusal_names_the_target_and_the_extension() {
    let module = Module::parse(COUNTER).unwrap();
    assert_eq!(module.check_extensions("Toy", &[Extension::Int64]), Ok(()));
    assert_eq!(
        module.check_extensions("Toy", &[]).unwrap_err().message(),
        "Toy has no 64-bit integers"
    );
}
