//! Direct3D matches the outputs of one stage with the inputs of the next by position.

use chiaro_hlsl_writer::{Options, Output};
use chiaro_ir::Diagnostic;
use chiaro_lowering::Options as Shared;
use chiaro_testing::{parse, refusal};
use chiaro_transform::Pipeline;

use crate::compile;

const VERTEX: &str = "
    struct Wide { @builtin(position) p: vec4f, @location(0) a: f32, @location(1) b: vec2f }
    @vertex fn wide() -> Wide { return Wide(); }";
const FRAGMENT: &str = "@fragment fn second(@location(1) b: vec2f) {}";

fn compile_stage(source: &str, partner: &str, options: Options) -> Result<Output, Diagnostic> {
    let (module, partner) = (parse(source), parse(partner));
    let (shared, mut pipeline) = (Shared::default(), Pipeline::new());
    chiaro_hlsl_writer::compile_stage(module, Some(&partner), &shared, &options, &mut pipeline)
}

/// The lines that declare the structs of the stages.
fn structs(output: Output) -> String {
    let is_wanted = |line: &&str| line.starts_with("struct wgsl_") || line.contains(" : ");
    Vec::from_iter(output.text.lines().filter(is_wanted)).join("\n")
}

#[test]
fn the_shaders_of_a_file_are_padded_to_match() {
    let source = format!(
        "{VERTEX} {FRAGMENT}
        struct Other {{ @builtin(position) p: vec4f, @location(0) a: vec3f, @location(1) b: vec2f }}
        struct Apart {{ @builtin(position) p: vec4f, @location(5) a: f32 }}
        @vertex fn other() -> Other {{ return Other(); }}
        @vertex fn apart() -> Apart {{ return Apart(); }}
        @fragment fn first(@location(0) a: f32) {{}}"
    );
    insta::assert_snapshot!(structs(
        compile(&source, Shared::default(), Options::default()).unwrap()
    ));
}

#[test]
fn a_pipeline_keeps_only_the_outputs_that_are_read() {
    let structs = structs(compile_stage(VERTEX, FRAGMENT, Options::default()).unwrap());
    assert!(structs.contains("TEXCOORD1") && !structs.contains("TEXCOORD0"), "{structs}");
}

#[test]
fn padding_may_not_use_up_the_registers() {
    let compile_with = |count: u32| {
        let members =
            String::from_iter((0..count).map(|at| format!("@location({at}) m{at}: f32,")));
        let source = format!(
            "struct Out {{ {members} @builtin(position) p: vec4f }}
            @vertex fn v() -> Out {{ return Out(); }}
            @fragment fn f(@location({}) last: f32) {{}}",
            count - 1
        );
        (compile(&source, Shared::default(), Options::default()), source)
    };
    assert!(compile_with(28).0.is_ok());
    let (result, source) = compile_with(29);
    assert!(refusal(&source, result).starts_with("Direct3D has too few registers"));
}
