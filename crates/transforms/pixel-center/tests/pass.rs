//! Which shaders get the centre. The suite `state` draws with it.

use chiaro_interpreter::{Options, Program, Resources, Slots};
use chiaro_ir::{BuiltinValue, Literal, Module, Slot};
use chiaro_pixel_center::{PixelCenter, Transform};
use chiaro_shader_io::ShaderIo;

fn centered(input: &str) -> Module {
    let mut module = chiaro_testing::parse(&format!(
        "@fragment fn main(@builtin(position) p: vec4f, {input}) -> @location(0) vec4f {{
          if p.x > 100 {{ return vec4f(); }}
          return p;
        }}"
    ));
    ShaderIo::default().run(&mut module).unwrap();
    PixelCenter::default().run(&mut module).unwrap();
    module.verified().unwrap()
}

fn position(module: &Module) -> Vec<Literal> {
    let sample = [3.375, 7.875, 0.25, 2.0].map(Literal::F32).to_vec();
    let inputs = Slots::from([(Slot::Builtin(BuiltinValue::Position), sample)]);
    let program = Program::new(module, None, &Options::default()).unwrap();
    program.invoke(&mut Resources::default(), &inputs).unwrap().slots[&Slot::Location(0)].clone()
}

#[test]
fn each_cause_of_sample_shading_counts() {
    for input in
        ["@builtin(sample_index) i: u32", "@location(0) @interpolate(linear, sample) v: f32"]
    {
        assert_eq!(position(&centered(input)), [3.5, 7.5, 0.25, 2.0].map(Literal::F32));
    }
    insta::assert_snapshot!(centered("@builtin(sample_index) i: u32").to_string());
}

#[test]
fn other_shaders_keep_their_position() {
    assert_eq!(position(&centered("@builtin(sample_mask) m: u32"))[0], Literal::F32(3.375));
}

fn location(vertex: &str, body: &str) -> Option<u32> {
    let fragment = chiaro_testing::parse(&format!(
        "struct In {{ @builtin(position) p: vec4f, @location(0) v: f32 }}
        fn whole(all: In) -> f32 {{ return all.v; }}
        @fragment fn main(all: In, @builtin(sample_index) i: u32) -> @location(0) f32 {{ {body} }}"
    ));
    PixelCenter::for_stages(&fragment, Some(&chiaro_testing::parse(vertex))).w_location
}

#[test]
fn w_is_passed_on_only_if_it_may_be_read_and_the_vertex_shader_is_known() {
    let vertex =
        "struct Out { @builtin(position) p: vec4f, @location(0) v: f32, @location(1) u: f32 }
        @vertex fn main() -> Out { return Out(); }";
    for body in ["return all.p.w;", "let p = all.p; return p.zw.x;", "return whole(all);"] {
        assert_eq!(location(vertex, body), Some(2), "{body}");
        assert_eq!(location("", body), None);
    }
    assert_eq!(location(vertex, "let p = all.p; return p.z + p.xy.y + all.v;"), None);
}
