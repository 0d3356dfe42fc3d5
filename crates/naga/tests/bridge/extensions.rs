//! wgpu's extensions, there and back. The suites `extensions-naga-*` run them on a device.

use chiaro_ir::{Extension, Module};
use chiaro_naga::naga31::{export, import};
use chiaro_testing::{parse, refusal};
use chiaro_transform::Pipeline;
use naga::valid::{Capabilities, ValidationFlags, Validator};

fn exported(module: Module, capabilities: Capabilities) -> naga::Module {
    let theirs =
        export(module, &Default::default(), &mut Pipeline::new().with_verify(true)).unwrap();
    Validator::new(ValidationFlags::all(), capabilities).validate(&theirs).unwrap();
    theirs
}

fn wgpu(source: &str) -> String {
    format!("// dialect: wgpu\n{source}")
}

#[test]
fn each_extension_comes_back() {
    for (extension, source) in chiaro_testing::shaders::extensions() {
        let back = import(&exported(parse(&source), Capabilities::all())).unwrap();
        let expected = if extension == Extension::AtomicVec2u {
            Extension::Int64AtomicMinMax
        } else {
            extension
        };
        assert!(back.extensions().iter().any(|it| it.0 == expected), "{extension}");
    }
}

#[test]
fn a_wide_maximum_needs_no_more_than_metal_has() {
    let source = wgpu(
        "@group(0) @binding(0) var<storage, read_write> top: atomic<u64>;
        @compute @workgroup_size(1) fn main() { atomicMax(&top, 1lu); _ = atomicMin(&top, 2lu); }",
    );
    exported(
        parse(&source),
        Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_MIN_MAX,
    );
}

#[test]
fn a_format_stays_text() {
    let source = wgpu(
        r#"enable wgpu_debug_printf;
        @compute @workgroup_size(1) fn main() { debugPrintf("\"); x(\"\\ %u\n", 1u); }"#,
    );
    let theirs = exported(parse(&source), Capabilities::all());
    let spelled = r#"\"); x(\"\\ %u\n"#;
    let is_print = |it: &naga::Statement| matches!(it, naga::Statement::DebugPrintf { format, .. } if format == spelled);
    assert!(theirs.entry_points[0].function.body.iter().any(is_print));
    assert!(import(&theirs).unwrap().to_string().contains(spelled));
}

#[test]
fn a_query_in_a_loop_is_new_in_each_round() {
    let source = wgpu(
        "enable wgpu_ray_query;
        @compute @workgroup_size(1) fn main() {
            loop { var query: ray_query; if rayQueryProceed(&query) { break; } }
        }",
    );
    let text = import(&exported(parse(&source), Capabilities::all())).unwrap().to_string();
    assert!(text.split_once("loop").unwrap().1.contains("var"), "{text}");
}

#[test]
fn what_naga_would_get_wrong_is_refused() {
    for (source, expected) in [
        (
            "var<private> x: f64; fn f() -> i32 { return frexp(x).exp; }",
            "naga has no `frexp` of `f64` with a 32-bit exponent at `frexp(x)`",
        ),
        (
            "enable wgpu_ray_query, wgpu_binding_array;
            @group(0) @binding(0) var worlds: binding_array<acceleration_structure, 2>;
            fn f(i: u32) { var q: ray_query; rayQueryInitialize(&q, worlds[i], RayDesc()); }",
            "naga has no index into acceleration structures that is not a constant at `worlds[i]`",
        ),
    ] {
        let source = wgpu(source);
        let result = export(parse(&source), &Default::default(), &mut Pipeline::new());
        assert_eq!(refusal(&source, result), expected);
    }
}
