//! The text that the back end writes. The conformance suites check that llc takes such text, and
//! that it computes the right bytes.

mod constructs;
mod exports;
mod growth;
mod refusals;

use chiaro_amdgpu_writer::{Options, Output};
use chiaro_diagnostic::Source;
use chiaro_ir::Diagnostic;
use chiaro_transform::Pipeline;

fn compile(source: &str, gpu: &str) -> Result<Output, Diagnostic> {
    let options = Options::default().with_gpu(gpu.into());
    chiaro_amdgpu_writer::compile(
        chiaro_testing::parse(source),
        &Default::default(),
        &options,
        &mut Pipeline::new().with_verify(true),
    )
}

fn listing(source: &str, gpu: &str) -> String {
    let output = compile(source, gpu).unwrap();
    format!("{}\n{}", output.args, output.text)
}

#[test]
fn compute() {
    let shader = "
        struct Given { unused: u32, scale: f32 }
        var<immediate> given: Given;
        @group(2) @binding(1) var<storage, read_write> data: array<f32>;
        fn scaled(x: f32) -> f32 { return x * given.scale; }
        @compute @workgroup_size(64) fn main(@builtin(workgroup_id) id: vec3u) { data[id.y] = scaled(data[0]); }";
    insta::assert_snapshot!(listing(shader, "gfx1100"));
}

#[test]
fn vertex() {
    let shader = "
        struct Varyings { @builtin(position) position: vec4f, @location(2) @interpolate(flat) id: u32 }
        @vertex fn main(@location(1) xy: vec2f, @builtin(instance_index) i: u32) -> Varyings { return Varyings(xy.xyxy, i); }";
    insta::assert_snapshot!(listing(shader, "gfx1030"));
}

#[test]
fn fragment() {
    let shader = "
        @group(0) @binding(0) var t: texture_depth_2d;
        @group(0) @binding(1) var s: sampler_comparison;
        @fragment fn main(@location(0) @interpolate(linear) u: f32, @builtin(front_facing) front: bool) -> @location(0) f32 {
            if !front { discard; }
            return textureSampleCompare(t, s, vec2(u), 0.5, vec2(-1, 2));
        }";
    insta::assert_snapshot!(listing(shader, "gfx900"));
}

#[test]
fn frexp_takes_one_component_at_a_time() {
    let shader = "enable f16;
        @fragment fn main(@location(0) x: vec3h) -> @location(0) vec3i { return frexp(x).exp; }";
    let text = compile(shader, "gfx1030").unwrap().text;
    assert_eq!(text.matches("call { half, i32 } @llvm.frexp.f16.i32(").count(), 3, "{text}");
}

#[test]
fn a_shader_with_subgroups_needs_whole_waves() {
    let size = |body| {
        let shader =
            format!("enable subgroups; @compute @workgroup_size(1) fn main() {{ {body} }}");
        compile(&shader, "gfx1030").unwrap().requirements.entry_points[0].subgroup_size
    };
    assert_eq!([size("_ = subgroupElect();"), size("")], [Some(64), None]);
}

#[test]
fn comments_lead_back_to_the_source() {
    let shader = "@compute @workgroup_size(1) fn main() {\n  var a = 1;\n\n  a = 2;\n}";
    let options = Options::default().with_line_comments(Some(Source::new("a\n.wgsl", shader)));
    let (module, pipeline) = (chiaro_testing::parse(shader), &mut Pipeline::new());
    let output = chiaro_amdgpu_writer::compile(module, &Default::default(), &options, pipeline);
    let text = output.unwrap().text;
    assert!(text.contains("; #line 4 \"a\\n.wgsl\"\n  store i32 2,"), "{text}");
}
