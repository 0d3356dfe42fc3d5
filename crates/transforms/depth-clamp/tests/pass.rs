//! The depth that a shader gives, for each source of the bounds.

use chiaro_depth_clamp::{Bounds, DepthClamp, Depths, Transform};
use chiaro_interpreter::{Options, Program, Resources, Slots};
use chiaro_ir::{Binding, BuiltinValue, Diagnostic, Literal, Module, Slot};
use chiaro_shader_io::ShaderIo;

const PLAIN: &str = "@fragment fn main(@location(0) z: f32) -> @builtin(frag_depth) f32 {
  if z > 0.5 { return z; }
  return z;
}";
const WITH_IMMEDIATES: &str = "var<immediate> scale: vec2f;
fn scaled(z: f32) -> f32 { return z * scale.y; }
@fragment fn main(@location(0) z: f32) -> @builtin(frag_depth) f32 { return scaled(z) + scale.x; }";

fn clamped(source: &str, bounds: Bounds) -> Result<Module, Diagnostic> {
    let mut module = chiaro_testing::parse(source);
    ShaderIo::default().run(&mut module)?;
    DepthClamp::default().with_bounds(bounds).run(&mut module)?;
    module.verified()
}

fn bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[track_caller]
fn assert_clamps_to_the_middle(module: &Module, mut resources: Resources) {
    let program = Program::new(module, None, &Options::strict()).unwrap();
    for (z, depth) in [(0.9, 0.75), (0.5, 0.5), (-1.0, 0.25)] {
        let inputs = Slots::from([(Slot::Location(0), vec![Literal::F32(z)])]);
        let outputs = program.invoke(&mut resources, &inputs).unwrap();
        assert_eq!(outputs.slots[&Slot::Builtin(BuiltinValue::FragDepth)], [Literal::F32(depth)]);
    }
}

#[test]
fn fixed_bounds() {
    let module = clamped(PLAIN, Bounds::Fixed(Depths(0.25, 0.75))).unwrap();
    assert_clamps_to_the_middle(&module, Resources::default());
}

#[test]
fn bounds_in_a_uniform() {
    let (binding, mut resources) = (Binding::new(1, 2), Resources::default());
    resources.buffers.insert(binding, bytes(&[0.25, 0.75]));
    assert_clamps_to_the_middle(&clamped(PLAIN, Bounds::Uniform(binding)).unwrap(), resources);
}

#[test]
fn bounds_after_the_immediate_data() {
    for source in [PLAIN, WITH_IMMEDIATES] {
        let mut resources = Resources::default();
        resources.immediate = bytes(&[0.0, 1.0, 9.0, 9.0, 0.25, 0.75]);
        assert_clamps_to_the_middle(&clamped(source, Bounds::Immediates(16)).unwrap(), resources);
    }
    insta::assert_snapshot!(clamped(WITH_IMMEDIATES, Bounds::Immediates(16)).unwrap().to_string());
}

#[test]
fn bounds_that_cannot_be_are_refused() {
    let message = |bounds| clamped(WITH_IMMEDIATES, bounds).unwrap_err().message().to_owned();
    assert!(message(Bounds::Immediates(4)).ends_with("the shader's immediate data lies there"));
    assert!(message(Bounds::Immediates(18)).contains("a multiple of 4"));
    for depths in [Depths(0.75, 0.25), Depths(0.0, 2.0), Depths(f32::NAN, 1.0)] {
        assert!(message(Bounds::Fixed(depths)).starts_with("a viewport cannot have the depths"));
    }
}

#[test]
fn a_shader_without_a_depth_is_left_alone() {
    let module = chiaro_testing::parse("@fragment fn main() -> @location(0) f32 { return 2; }");
    assert!(!DepthClamp::default().is_needed(&module));
}
