//! The variables that parameters and results become.

use chiaro_shader_io::{ShaderIo, Transform};
use chiaro_testing::assert_pass;

#[test]
fn vertex_and_fragment() {
    let shader = "
        struct Varyings { @invariant @builtin(position) position: vec4f, @location(0) @interpolate(flat) id: u32 }
        fn shade(v: Varyings) -> f32 { return v.position.x; }
        @vertex fn vertex(@location(0) @interpolate(flat) p: vec4f, @builtin(vertex_index) i: u32) -> Varyings {
            if i == 0 { return Varyings(); }
            return Varyings(p, i);
        }
        @fragment fn fragment(v: Varyings, @builtin(sample_index) unused: u32) -> @location(0) f32 {
            return shade(v) + f32(v.id);
        }";
    assert_pass!(ShaderIo::default().with_point_size(true), shader);
}

#[test]
fn widened_f16() {
    let shader = "
        enable f16;
        struct Color { @location(0) rg: vec2h }
        @fragment fn main(c: Color, @location(1) k: f16) -> Color { if k < 0 { return c; } return Color(c.rg * k); }";
    assert_pass!(
        ShaderIo::default().with_widen_f16(true),
        chiaro_testing::Check::from(shader).without_running()
    );
}

#[test]
fn a_second_run_adapts_the_variables_of_the_first() {
    let mut module = chiaro_testing::parse(
        "enable f16;
        struct Out { @builtin(position) position: vec4f, @location(0) shade: f16 }
        @vertex fn main(@location(0) x: vec2h) -> Out { return Out(vec4(), x.y); }",
    );
    let pass = ShaderIo::default().with_point_size(true);
    pass.run(&mut module).unwrap();
    assert_pass!(pass.with_widen_f16(true), chiaro_testing::Check::from(module).without_running());
}

#[test]
fn short_integers_and_per_vertex_arrays_are_widened() {
    let shader = "// dialect: wgpu
        enable f16, wgpu_int16, wgpu_per_vertex;
        @fragment fn main(
            @location(0) @interpolate(flat) id: vec2<i16>,
            @location(1) @interpolate(per_vertex) shades: array<f16, 3>,
        ) -> @location(0) f32 { return f32(id.x) + f32(shades[2]); }";
    assert_pass!(ShaderIo::default().with_widen_f16(true), shader);
}

#[test]
fn the_structs_of_a_mesh_follow_the_options_once() {
    let text = "struct #Vertex size 32 align 16 {
          position: vec4<f32> offset 0 @builtin(position)
          point_size: f16 offset 16 @location(0)
        }
        struct #Point size 8 align 4 {
          index: u32 offset 0 @builtin(point_index)
          weight: f32 offset 4 @location(1) @per_primitive
        }
        fn $main() @mesh(1u, 1u, 1u) @outputs(#Vertex, 1, #Point, 1) {
          setMeshCounts 1u, 1u
          setMeshVertex 0u, #Vertex(vec4<f32>(), 2.0h)
          setMeshPrimitive 0u, #Point(0u, 3.0f)
        }";
    let pass = ShaderIo::default().with_point_size(true).with_widen_f16(true);
    let once = chiaro_testing::Check::from(text).without_running().run(&pass);
    assert_eq!(chiaro_testing::Check::from(&*once).without_running().run(&pass), once);
    insta::assert_snapshot!(once);
}
