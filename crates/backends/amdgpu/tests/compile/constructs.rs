//! A snapshot for each kind of operation, resource, input and output.

use chiaro_amdgpu_writer::Options;
use chiaro_testing::shaders::{CONSTRUCTS, UNSIGNED_ATOMICS};
use chiaro_testing::typed::{self, INTEGERS};
use chiaro_transform::Pipeline;

/// The functions and types of a shader. The safety measures are off, as they are passes with tests
/// of their own.
fn code(source: &str, options: &Options) -> String {
    let shared = chiaro_lowering::Options::default()
        .with_bounds_checks(false)
        .with_texture_checks(false)
        .with_loop_guards(false)
        .with_zero_workgroup_memory(false);
    let (module, mut pipeline) = (chiaro_testing::parse(source), Pipeline::new().with_verify(true));
    let output = chiaro_amdgpu_writer::compile(module, &shared, options, &mut pipeline).unwrap();
    let is_routine = |line: &str| {
        line.is_empty()
            || ["target ", "declare ", "attributes "].iter().any(|it| line.starts_with(it))
    };
    output.text.lines().filter(|line| !is_routine(line)).collect::<Vec<_>>().join("\n")
}

fn assert_code(name: &str, source: &str, options: &Options) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, code(source, options));
    });
}

fn on(gpu: &str) -> Options {
    Options::default().with_gpu(gpu.into())
}

#[test]
fn shared_shaders() {
    // These two are mostly the work of the pass `amdgpu-expand`, whose tests run its results.
    let is_expanded = |name| matches!(name, "float_functions" | "packing");
    for &(name, source) in CONSTRUCTS {
        if is_expanded(name) {
            assert!(code(source, &Options::default()).contains("define amdgpu_"));
        } else {
            assert_code(name, source, &Options::default());
        }
    }
}

#[test]
fn intrinsics() {
    assert_code("intrinsics", include_str!("cases/intrinsics.wgsl"), &Options::default());
}

#[test]
fn unsigned_atomics() {
    assert_code("unsigned_atomics", UNSIGNED_ATOMICS, &Options::default());
}

#[test]
fn a_cube_has_six_faces_for_each_layer() {
    let shader = "@group(0) @binding(0) var t: texture_cube_array<f32>;
        @compute @workgroup_size(1) fn main() { _ = textureNumLayers(t); }";
    assert_code("cube_layers", shader, &Options::default());
}

#[test]
fn large_values_and_private_variables() {
    assert_code("large_values", include_str!("cases/large_values.wgsl"), &Options::default());
}

#[test]
fn many_sets_and_immediates_at_run_time_offsets() {
    assert_code("resources", include_str!("cases/resources.wgsl"), &on("gfx1100"));
}

#[test]
fn gfx11_interpolates_in_registers() {
    let shader = "@fragment fn main(@location(0) x: f32, @location(1) @interpolate(flat) n: u32) {
        let y = x * f32(n);
    }";
    assert_code("gfx11_interpolation", shader, &on("gfx1100"));
}

#[test]
fn gfx9_has_no_1d_textures() {
    let shader = "@group(0) @binding(0) var t: texture_1d<f32>;
        @group(0) @binding(1) var s: sampler;
        @fragment fn main() { let sum = textureSample(t, s, 0.25) + textureLoad(t, 1, 0); }";
    assert_code("gfx9_1d_textures", shader, &on("gfx900"));
}

#[test]
fn an_attribute_may_step_with_the_instance() {
    let shader = "@vertex fn main(@location(2) p: vec4f) -> @builtin(position) vec4f { return p; }";
    assert_code("instanced", shader, &on("gfx900").with_instanced_locations([2].into()));
}

#[test]
fn a_continue_of_an_outer_loop_does_not_reach_the_continuing_of_an_inner_one() {
    let shader = "@group(0) @binding(0) var<storage, read_write> n: u32;
        @compute @workgroup_size(1) fn main() {
            loop {
                if n == 1 { continue; }
                loop { n = 1234; break; continuing { n = 5678; } }
                continuing { break if n > 9; }
            }
        }";
    let code = code(shader, &Options::default());
    assert!(code.contains("1234") && !code.contains("5678"), "{code}");
}

#[test]
fn instructions_that_depend_on_the_type() {
    let table = typed::table(&[("abs(a)", INTEGERS)], |shader| {
        let code = code(shader, &Options::default());
        let body = code.split("b0:").nth(1).unwrap().split("ret ").next().unwrap();
        // What stands before the first operand.
        let starts =
            body.lines().filter_map(|line| line.split_once(" = ")?.1.split(['%', '(']).next());
        starts.map(str::trim).collect::<Vec<_>>().join(" ")
    });
    insta::assert_snapshot!(table);
}
