//! WGSL in, and its description out.

mod extensions;
mod json;
mod pipeline;

use chiaro_ir::Module;
use chiaro_reflect::reflect;

fn parse(source: &str) -> Module {
    chiaro_wgsl_reader::parse(source).unwrap().module
}

#[test]
fn each_resource_has_its_default_layout() {
    let types = [
        ("<uniform>", "vec3f"),
        ("<storage>", "array<vec2f>"),
        ("<storage, read_write>", "buffer<64>"),
        ("<storage>", "buffer"),
        ("", "sampler"),
        ("", "sampler_comparison"),
        ("", "texture_1d<i32>"),
        ("", "texture_2d_array<u32>"),
        ("", "texture_3d<f32>"),
        ("", "texture_depth_cube"),
        ("", "texture_cube_array<f32>"),
        ("", "texture_multisampled_2d<f32>"),
        ("", "texture_depth_multisampled_2d"),
        ("", "texture_storage_2d<r32uint, read>"),
        ("", "texture_storage_2d<r32uint, write>"),
        ("", "texture_storage_2d<r32uint, read_write>"),
        ("", "texture_external"),
    ];
    let lines = types.map(|(space, ty)| {
        let used = if space.is_empty() { "r" } else { "&r" };
        let source =
            format!("@group(0) @binding(0) var{space} r: {ty}; @fragment fn f() {{ _ = {used}; }}");
        let resource = reflect(&parse(&source)).entry_points.remove(0).bindings.remove(0);
        format!("{}: {}", resource.ty, serde_json::to_string(&resource.layout).unwrap())
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn an_entry_point_lists_the_overrides_that_it_needs() {
    let source = "override a: u32; override b = a + 1; override c: bool; override d = true && c;
        override length: u32; override start: u32; override idle: u32;
        var<workgroup> sums: array<u32, length>; var<private> first = start;
        fn helper() -> bool { return d; }
        @compute @workgroup_size(b) fn sized() {}
        @compute @workgroup_size(1) fn calling() { _ = helper(); }
        @compute @workgroup_size(1) fn storing() { sums[0] = first; }";
    let entry_points = reflect(&parse(source)).entry_points;
    let used = Vec::from_iter(entry_points.iter().map(|entry| entry.overrides.join(" ")));
    assert_eq!(used, ["a b", "c d", "length start"]);
}

#[test]
fn sizes_are_rounded_up_as_webgpu_counts_them() {
    let source = "enable f16, subgroups, subgroup_size_control;
        var<workgroup> a: f32; var<workgroup> b: array<u32, 5>; var<immediate> c: vec3h;
        @compute @workgroup_size(8) @subgroup_size(4) fn f() { a = f32(b[0]) + f32(c.x); }";
    let entry = reflect(&parse(source)).entry_points.remove(0);
    assert_eq!((entry.workgroup_memory, entry.immediate_size), (Some(48), 8));
    assert_eq!(entry.subgroup_size, Some(4));
}

#[test]
fn an_input_may_be_an_attachment() {
    let source =
        "enable chromium_experimental_framebuffer_fetch; @fragment fn f(@color(2) old: f32) {}";
    let input = reflect(&parse(source)).entry_points.remove(0).inputs.remove(0);
    assert_eq!((input.color, input.location, input.builtin), (Some(2), None, None));
}
