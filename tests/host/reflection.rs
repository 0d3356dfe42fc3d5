//! Reflection gives the same layouts that WebGPU would derive.

use chiaro::ir::Binding;
use chiaro::lowering::Move;
use chiaro::reflect::{EntryPoint, Layout, SampleType, SamplerKind};
use chiaro::{Options, Stages, Target};

use crate::{shader, slots};

fn reflect(source: &str, options: &Options) -> EntryPoint {
    shader(source).reflect(options).unwrap().entry_points.remove(0)
}

fn min_size(layout: &Layout) -> u32 {
    let Layout::Buffer { min_binding_size, .. } = layout else { panic!("{layout:?}") };
    *min_binding_size
}

#[test]
fn bindings_have_the_numbers_of_the_code() {
    let source = "
        @group(1) @binding(0) var picture: texture_2d<f32>;
        @group(1) @binding(1) var how: sampler;
        @fragment fn fs() -> @location(0) vec4f { return textureSample(picture, how, vec2f()); }";
    let (from, to) = (Binding::new(1, 0), Binding::new(0, 5));
    let mut options = Options::default();
    options.shared.remap_bindings.push(Move { from, to });
    let entry = reflect(source, &options);
    assert_eq!(Binding::new(entry.bindings[0].group, entry.bindings[0].binding), to);
    assert_eq!(entry.texture_sampler_pairs[0].texture, to);
    for &target in Target::ALL.iter().filter(|&&target| target != Target::Amdgpu) {
        let output = shader(source).compile(target, &options).unwrap();
        assert!(slots(&output, 0)[0].starts_with("Declared 0:5 at "), "{target:?}");
    }
}

#[test]
fn the_size_of_immediate_data_is_whole_words() {
    let source = "enable f16; var<immediate> tint: vec3h;
        @fragment fn fs() -> @location(0) f32 { return f32(tint.b); }";
    assert_eq!(reflect(source, &Options::default()).immediate_size, 8);
}

#[test]
fn an_unsized_buffer_needs_its_largest_view() {
    let source = "
        @group(0) @binding(0) var<storage, read_write> bytes: buffer;
        fn wide(all: ptr<storage, buffer, read_write>) { *bufferView<vec4u>(all, 0) = vec4u(1); }
        @compute @workgroup_size(1) fn main() { *bufferView<u32>(&bytes, 64) = 1; wide(&bytes); }";
    assert_eq!(min_size(&reflect(source, &Options::default()).bindings[0].layout), 16);
    for &target in Target::ALL {
        let output = shader(source).compile(target, &Options::default()).unwrap();
        assert_eq!(output.requirements().entry_points[0].resources[0].min_size, Some(16));
    }
}

#[test]
fn a_subgroup_size_has_its_overrides_resolved() {
    let source = "enable subgroups; enable subgroup_size_control; override lanes: u32;
        @compute @workgroup_size(64) @subgroup_size(lanes) fn main() {}";
    let options = Options::default().with_override("lanes", 32);
    assert_eq!(reflect(source, &Options::default()).subgroup_size, None);
    assert_eq!(reflect(source, &options).subgroup_size, Some(32));
    let output = shader(source).compile(Target::Spirv, &options).unwrap();
    assert_eq!(output.requirements().entry_points[0].subgroup_size, Some(32));
    assert_eq!(output.requirements().features, ["subgroupSizeControl", "computeFullSubgroups"]);
    assert_eq!(output.requirements().extensions, ["VK_EXT_subgroup_size_control"]);
}

#[test]
fn a_merged_layout_suits_both_stages() {
    let shader = shader(
        "@group(0) @binding(0) var picture: texture_2d<f32>;
        @group(0) @binding(1) var heights: texture_depth_2d;
        @group(0) @binding(2) var how: sampler;
        @group(0) @binding(3) var<uniform> small: f32;
        @group(0) @binding(3) var<uniform> large: mat2x4f;
        @vertex fn vs() -> @builtin(position) vec4f {
            return textureLoad(picture, vec2(0), 0) * textureSampleLevel(heights, how, vec2f(), 0) * small;
        }
        @fragment fn fs() -> @location(0) vec4f { return textureSample(picture, how, vec2f()) * large[1]; }",
    );
    let stages = Stages::new((&shader, "vs"), (&shader, "fs"));
    let merged = stages.reflect(&Options::default()).unwrap().pipeline.unwrap().bindings;
    assert_eq!(merged.iter().map(|it| it.visibility).collect::<Vec<_>>(), [3, 1, 3, 3]);
    assert!(matches!(merged[0].layout, Layout::Texture { sample_type: SampleType::Float, .. }));
    assert!(matches!(merged[2].layout, Layout::Sampler { kind: SamplerKind::NonFiltering, .. }));
    assert_eq!(min_size(&merged[3].layout), 32);
}

#[test]
fn a_binding_array_has_the_size_that_the_code_has() {
    let source = "enable wgpu_binding_array;
        override count = 2;
        @group(0) @binding(0) var by_override: binding_array<sampler, count>;
        @group(0) @binding(1) var by_host: binding_array<sampler>;
        @group(0) @binding(2) var open: binding_array<sampler>;
        @fragment fn fs() { _ = by_override[0]; _ = by_host[0]; _ = open[0]; }";
    let read = chiaro::ReadOptions::default().with_dialect(chiaro::Dialect::Wgpu);
    let shader = chiaro::Shader::from_wgsl_with(source, &read).unwrap();
    let mut options = Options::default().with_override("count", 5);
    let (binding, to) = (Binding::new(0, 1), Binding::new(1, 0));
    options.shared.binding_array_sizes.push(chiaro::lowering::ArraySize { binding, size: 7 });
    options.shared.remap_bindings.push(Move { from: binding, to });
    let entry = shader.reflect(&options).unwrap().entry_points.remove(0);
    let counts: Vec<_> = entry.bindings.iter().map(|it| it.count).collect();
    assert_eq!(counts, [Some(5), None, Some(7)]);
    let output = shader.compile(Target::Spirv, &options).unwrap();
    let resources = &output.requirements().entry_points[0].resources;
    assert_eq!(resources.iter().map(|it| it.count).collect::<Vec<_>>(), counts);
}

#[test]
fn a_mesh_shader_takes_the_place_of_a_vertex_shader() {
    let read = chiaro::ReadOptions::default().with_dialect(chiaro::Dialect::Wgpu);
    let shader =
        chiaro::Shader::from_wgsl_with(include_str!("../orders/meshes.wgsl"), &read).unwrap();
    let stages = Stages::new((&shader, "build"), (&shader, "paint"));
    let output = stages.compile(Target::Spirv, &Options::default()).unwrap();
    assert_eq!((&*output.layout().vertex, output.layout().bindings.len()), ("build", 1));
    assert_eq!(output.vertex().requirements().entry_points.len(), 2);
}
