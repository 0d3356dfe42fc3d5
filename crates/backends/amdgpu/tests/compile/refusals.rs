//! What this back end leaves out, and the limits of the hardware.

use crate::compile;

const VERTEX: &str = "@vertex fn main() -> @builtin(position) vec4f { return vec4(); }";

/// Each GPU with a shader that it cannot run.
const CASES: &[(&str, &str)] = &[
    ("gfx1100", VERTEX),
    ("gfx803", VERTEX),
    ("gfx1030", "fn no_entry_point() {}"),
    ("gfx1030", "@fragment fn a() {} @fragment fn b() {}"),
    ("gfx1030", "@fragment fn main() -> @location(8) f32 { return 0; }"),
    ("gfx1030", "@fragment fn main(@location(31) x: f32) { let y = x + 1; }"),
    (
        "gfx1030",
        "struct Out { @builtin(position) p: vec4f, @location(31) x: f32 }
        @vertex fn main() -> Out { return Out(); }",
    ),
    (
        "gfx1100",
        "enable dual_source_blending;
        struct Out { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
        @fragment fn main() -> Out { return Out(); }",
    ),
    (
        "gfx1030",
        "enable chromium_experimental_framebuffer_fetch;
        @fragment fn main(@color(0) c: f32) { let y = c + 1; }",
    ),
    (
        "gfx1030",
        "enable chromium_experimental_pixel_local;
        struct Pixel { n: u32 } var<pixel_local> pixel: Pixel;
        @fragment fn main() { pixel.n++; }",
    ),
    (
        "gfx1030",
        "@group(0) @binding(0) var t: texture_cube<f32>; @group(0) @binding(1) var s: sampler;
        @fragment fn main() { _ = textureSampleGrad(t, s, vec3(1), vec3(), vec3()); }",
    ),
    ("gfx1030", "@group(32) @binding(0) var<uniform> u: f32; @fragment fn main() { let x = u; }"),
    (
        "gfx1030",
        "@group(0) @binding(1 << 26) var<uniform> u: f32; @fragment fn main() { let x = u; }",
    ),
    ("gfx1030", "@compute @workgroup_size(41, 25) fn main() {}"),
    (
        "gfx1030",
        "var<workgroup> flag: u32; var<workgroup> w: array<vec4u, 4096>;
        @compute @workgroup_size(1) fn main() { w[flag].x = 1; }",
    ),
    (
        "gfx1030",
        "var<private> p: array<u32, 16000>;
        @compute @workgroup_size(1) fn main() { var v: array<u32, 16000>; p[0] = 1; }",
    ),
    (
        "gfx1030",
        "enable subgroups, subgroup_size_control;
        @compute @workgroup_size(32) @subgroup_size(32) fn main() {}",
    ),
];

#[test]
fn each_says_what_is_not_supported() {
    let describe = |&(gpu, source): &(&str, &str)| {
        let error = compile(source, gpu).expect_err(source);
        let more = error.notes().iter().map(String::as_str).chain(error.help());
        more.fold(error.message().to_owned(), |text, line| format!("{text}\n    {line}"))
    };
    let text = CASES.iter().map(describe).collect::<Vec<_>>().join("\n");
    insta::assert_snapshot!(text);
}

#[test]
fn a_shader_at_the_limits_compiles() {
    let shader = "enable subgroups, subgroup_size_control;
        var<workgroup> w: array<u32, 16384>;
        @group(31) @binding((1 << 26) - 1) var<uniform> u: u32;
        @compute @workgroup_size(1024) @subgroup_size(64) fn main() {
            var v: array<u32, 30719>;
            w[0] = u;
        }";
    compile(shader, "gfx1030").unwrap();
}

#[test]
fn a_function_that_no_pass_has_replaced_is_not_misprinted() {
    let shader = "@fragment fn main(@location(0) x: f32) { let width = fwidth(x); }";
    let mut pipeline = chiaro_transform::Pipeline::new().without("amdgpu-expand");
    let module = chiaro_testing::parse(shader);
    let output = chiaro_amdgpu_writer::compile(
        module,
        &Default::default(),
        &Default::default(),
        &mut pipeline,
    );
    assert_eq!(output.unwrap_err().message(), "the AMDGPU back end does not support this `fwidth`");
}
