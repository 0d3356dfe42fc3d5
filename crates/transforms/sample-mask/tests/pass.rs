//! The mask that a fragment shader gives.

use chiaro_interpreter::{Options, Program, Resources, Slots};
use chiaro_ir::{BuiltinValue, Diagnostic, Literal, Slot};
use chiaro_sample_mask::{SampleMask, Transform};
use chiaro_shader_io::ShaderIo;

fn mask(source: &str, mask: Option<u32>) -> Result<Option<Literal>, Diagnostic> {
    let mut module = chiaro_testing::parse(source);
    ShaderIo::default().run(&mut module)?;
    SampleMask::default().with_mask(mask).run(&mut module)?;
    let program = Program::new(&module, None, &Options::default())?;
    let outputs = program.invoke(&mut Resources::default(), &Slots::new())?;
    Ok(outputs.slots.get(&Slot::Builtin(BuiltinValue::SampleMask)).map(|mask| mask[0]))
}

#[test]
fn the_shaders_own_mask_is_cut_down() {
    let source = "@fragment fn main(@builtin(sample_mask) m: u32) -> @builtin(sample_mask) u32 { return m + 6; }";
    assert_eq!(mask(source, Some(5)), Ok(Some(Literal::U32(4))));
    assert_eq!(mask(source, None), Ok(Some(Literal::U32(6))));
}

#[test]
fn a_shader_gets_the_output_unless_all_samples_are_kept() {
    let source = "@fragment fn main() {}";
    assert_eq!(mask(source, Some(5)), Ok(Some(Literal::U32(5))));
    assert_eq!(mask(source, Some(u32::MAX)), Ok(None));
}

#[test]
fn an_early_test_would_not_see_the_mask() {
    let source = "// dialect: wgpu\n@fragment @early_depth_test(force) fn main() {}";
    assert!(mask(source, Some(1)).unwrap_err().message().ends_with("cannot apply a sample mask"));
}
