//! A gather gives what a linear sampler gives at level 0.

use chiaro_compare_gather::{CompareGather, Transform};
use chiaro_interpreter::{AddressMode, Filter, Image, Sampler};
use chiaro_ir::{Binding, TexelFormat};
use chiaro_testing::{Check, assert_pass, parse};

fn planes() -> CompareGather {
    CompareGather::default().with_planes(true)
}

fn shader(body: &str) -> String {
    format!(
        "@group(0) @binding(0) var plane: texture_depth_2d;
        @group(0) @binding(1) var layers: texture_depth_2d_array;
        @group(0) @binding(2) var cube: texture_depth_cube;
        @group(0) @binding(3) var cubes: texture_depth_cube_array;
        @group(0) @binding(4) var compare: sampler_comparison;
        @group(0) @binding(5) var<storage, read_write> results: array<vec4f, 1024>;
        @fragment fn main() {{ {body} }}"
    )
}

/// Depths of 0 and 1 in no regular pattern, on textures that are not all square.
fn check(body: &str, address: AddressMode) -> Check {
    Check::from(&*shader(body)).with_resources(move |resources| {
        for (binding, size) in (0..).zip([[4, 2, 1], [2, 4, 2], [4, 4, 6], [4, 4, 12]]) {
            let depth = |at: u32| [0xff * (0x9e37_79b2_u32 >> (at % 31) & 1) as u8; 2];
            let texels = (0..size.iter().product()).flat_map(depth).collect();
            let image = Image::new(TexelFormat::R16Unorm, size, texels);
            resources.textures.insert(Binding::new(0, binding), image);
        }
        resources.samplers.insert(Binding::new(0, 4), Sampler::new(Filter::Linear, address));
    })
}

const LAYER_AND_CUBES: &str = "results[0] = vec4(
      textureSampleCompare(layers, compare, vec2(0.375, 0.5), 1, 0.5, vec2(1, -2)),
      textureSampleCompare(cubes, compare, vec3(1, 0, 0), 1, 0.5),
      textureSampleCompareLevel(cubes, compare, vec3(0.5, -1, 0), 0, 0.5),
      textureSampleCompareLevel(cube, compare, vec3(1, 0.3, 0), 0.5));";

#[test]
fn a_plane_is_weighed() {
    assert_pass!(planes(), check(LAYER_AND_CUBES, AddressMode::Repeat));
}

/// The directions point at corners of texels, where a sampler's four weights are equal too.
#[test]
fn a_cube_array_is_averaged() {
    let pass = CompareGather::default().with_cube_arrays(true);
    assert_pass!(pass, check(LAYER_AND_CUBES, AddressMode::Repeat));
}

/// The coordinates are multiples of 1/16, so that no step rounds.
#[test]
fn the_weights_are_right_inside_and_past_the_edges() {
    let body = "for (var i = 0; i < 1024; i++) {
          let uv = vec2f(vec2(i % 32, i / 32)) / 16 - 0.5;
          results[i] = vec4(
            textureSampleCompare(plane, compare, uv, 0.5),
            textureSampleCompareLevel(plane, compare, uv, 0.5, vec2(-1, 3)),
            textureSampleCompare(layers, compare, uv, i % 2, 0.5, vec2(1, 0)),
            textureSampleCompareLevel(layers, compare, uv, 1u, 0.5));
        }";
    for address in [AddressMode::ClampToEdge, AddressMode::Repeat, AddressMode::MirrorRepeat] {
        assert!(!check(body, address).run(&planes()).contains("textureSampleCompare"));
    }
}

#[test]
fn it_is_idle_without_its_switches_or_the_functions() {
    assert!(!CompareGather::default().is_needed(&parse(&shader(LAYER_AND_CUBES))));
    assert!(!planes().is_needed(&parse(&shader(""))));
}
