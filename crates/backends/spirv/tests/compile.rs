//! Whether the output is valid, and computes the right bytes, is for the conformance suites to say.

use chiaro_spirv_writer::{Options, Output, Source};
use chiaro_transform::Pipeline;
use rspirv::binary::Disassemble;

fn compile(source: &str, options: &Options) -> Result<Output, chiaro_ir::Diagnostic> {
    chiaro_spirv_writer::compile(
        chiaro_testing::parse(source),
        &Default::default(),
        options,
        &mut Pipeline::new().with_verify(true),
    )
}

fn assembly(source: &str, options: &Options) -> String {
    rspirv::dr::load_words(compile(source, options).unwrap().words).unwrap().disassemble()
}

const COLOR: &str = "enable chromium_experimental_framebuffer_fetch;
@group(0) @binding(2) var<uniform> fade: f32;
@fragment fn main(@color(2) before: vec2f) -> @location(2) vec2f {
  return before * fade;
}";

#[test]
fn a_compute_shader() {
    let shader = "
        struct Particle { position: vec3f, age: f32 }
        @group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
            for (var i = 0; i < 3; i++) { particles[id.x].position[i] += 1; }
        }";
    insta::assert_snapshot!(assembly(shader, &Options::default()));
}

#[test]
fn an_input_attachment_with_source_lines() {
    let options =
        Options::default().with_names(false).with_debug(Some(Source::new("fade.wgsl", COLOR)));
    insta::assert_snapshot!(assembly(COLOR, &options));
}

#[test]
fn input_attachments_are_reported_and_may_not_collide() {
    let attachments = compile(COLOR, &Options::default()).unwrap().input_attachments;
    assert_eq!(
        attachments.iter().map(|input| (input.index, input.binding)).collect::<Vec<_>>(),
        [(2, chiaro_ir::Binding::new(4, 2))]
    );
    let error =
        compile(COLOR, &Options::default().with_input_attachment_group(Some(0))).unwrap_err();
    assert_eq!(error.message(), "`fade` is at the binding of an input attachment");
}

#[test]
fn a_long_source_is_continued() {
    let source = format!("// {}\n{COLOR}", "é".repeat(150_000));
    let words =
        compile(&source, &Options::default().with_debug(Some(Source::new("long.wgsl", &source))))
            .unwrap()
            .words;
    assert_eq!(
        rspirv::dr::load_words(words).unwrap().disassemble().matches("OpSourceContinued").count(),
        1
    );
}

#[test]
fn a_module_with_no_entry_point_gets_one() {
    assert!(assembly("fn helper() {}", &Options::default()).contains("OpEntryPoint GLCompute"));
}

#[test]
fn the_printer_names_the_missing_pass() {
    let error = chiaro_spirv_writer::print(
        &chiaro_testing::parse("@fragment fn main() { discard; }"),
        &Options::default(),
    )
    .unwrap_err();
    assert_eq!(error.help(), Some("run the pass `demote` first"));
}
