//! Which inputs come from the uniform, and where that is bound.

use chiaro_draw_parameters::{DrawParameters, Transform};
use chiaro_ir::{Binding, Module};
use chiaro_shader_io::ShaderIo;

fn module() -> Module {
    let mut module = chiaro_testing::parse(
        "@group(0) @binding(2) var<uniform> scale: u32;
        @vertex fn place(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
          return vec4f(f32(v * scale + i));
        }
        @compute @workgroup_size(1) fn count(@builtin(num_workgroups) n: vec3u) { let all = n.x; }",
    );
    ShaderIo::default().run(&mut module).unwrap();
    module
}

#[test]
fn only_the_chosen_inputs_change() {
    let (mut module, pass) =
        (module(), DrawParameters::default().with_first_instance(true).with_num_workgroups(true));
    assert_eq!(pass.run(&mut module), Ok(Some(Binding::new(0, 3))));
    module.verify().unwrap();
    insta::assert_snapshot!(module.to_string());
}

#[test]
fn a_taken_binding_is_refused() {
    let pass =
        DrawParameters::default().with_first_vertex(true).with_binding(Some(Binding::new(0, 2)));
    let error = pass.run(&mut module()).unwrap_err();
    assert_eq!(
        error.message(),
        "the draw parameters and `scale` are both at @group(0) @binding(2)"
    );
}

#[test]
fn a_second_run_is_refused() {
    let (mut module, pass) = (module(), DrawParameters::default().with_first_vertex(true));
    pass.run(&mut module).unwrap();
    assert_eq!(pass.run(&mut module).unwrap_err().help(), Some("run `draw-parameters` only once"));
}

#[test]
fn with_every_switch_off_there_is_no_uniform() {
    assert!(!DrawParameters::default().is_needed(&module()));
}

#[test]
fn the_index_of_a_draw_is_a_sixth_word() {
    let mut module = chiaro_testing::parse(
        "// dialect: wgpu
        enable draw_index;
        @vertex fn place(@builtin(draw_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i)); }",
    );
    ShaderIo::default().run(&mut module).unwrap();
    DrawParameters::default().with_draw_index(true).run(&mut module).unwrap();
    let text = module.verified().unwrap().to_string();
    assert!(text.contains("draw_index: u32 offset 20") && !text.contains("load %i"), "{text}");
}
