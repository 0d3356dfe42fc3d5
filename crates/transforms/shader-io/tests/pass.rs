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
