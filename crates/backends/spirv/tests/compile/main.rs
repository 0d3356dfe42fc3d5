//! The instructions that the back end writes. The conformance suites check that such modules are
//! valid, and that they compute the right bytes.

mod constructs;
mod devices;
mod extensions;
mod listing;
mod overrides;
mod refusals;
mod requirements;
mod versions;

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
fn assembly_spells_halves_signed_cases_and_strings_as_spirv_as_reads_them() {
    let shader = "enable f16; // \"quoted\" \\
        @fragment fn main(@builtin(sample_index) i: u32) {
            switch i32(i) { case -2 { var h = 1.5h; } default {} }
        }";
    let options = Options::default().with_debug(Some(Source::new("a.wgsl", shader)));
    let text = compile(shader, &options).unwrap().disassemble().unwrap();
    for expected in [" 1.5\n", " -2 %", r#"// \"quoted\" \\"#] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn the_bytes_are_little_endian() {
    let bytes = compile(COLOR, &Options::default()).unwrap().to_bytes();
    assert_eq!(bytes[..8], [0x03, 0x02, 0x23, 0x07, 0, 3, 1, 0]);
}
