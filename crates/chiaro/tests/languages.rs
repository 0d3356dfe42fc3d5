//! SPIR-V and GLSL through the facade. The GLSL reader's stand-in takes the place of glslang.

use chiaro::ir::Stage;
use chiaro::{Options, Shader, Stages, Target, glsl_in};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../frontends/glsl/tests");

fn binary(name: &str) -> Shader {
    Shader::from_spirv(&std::fs::read(format!("{FIXTURES}/answers/{name}.spv")).unwrap()).unwrap()
}

fn compute(text: &str) -> Result<Shader, chiaro::Error> {
    let options = glsl_in::Options::default().with_program(format!("{FIXTURES}/fake-glslang"));
    Shader::from_glsl_with(text, Stage::Compute, &options)
}

#[test]
fn a_fixed_constant_takes_its_value_on_every_way_out() {
    let (shader, options) = (binary("place"), Options::default().with_override("3", 5));
    let is_sized = |output: &chiaro::Output| output.text().unwrap().contains(", 5>");
    assert!(is_sized(&shader.compile(Target::Wgsl, &options).unwrap()));
    let consumed = shader.clone().into_output(Target::Wgsl, &options, &mut Default::default());
    assert!(is_sized(&consumed.unwrap()));
    let fragment = binary("shade");
    let stages = Stages::new((&shader, "main"), (&fragment, "main"));
    assert!(is_sized(stages.compile(Target::Wgsl, &options).unwrap().vertex()));
    for reflection in [shader.reflect(&options), stages.reflect(&options)] {
        assert!(reflection.unwrap().structs.iter().any(|it| it.size == Some(80)));
    }
    assert!(!is_sized(&shader.compile(Target::Wgsl, &Options::default()).unwrap()));
}

#[test]
fn a_specialized_shader_keeps_the_warnings_that_still_hold() {
    let text = std::fs::read_to_string(format!("{FIXTURES}/answers/sized.comp")).unwrap();
    let shader = compute(&(text + "//! echo 'WARNING: hm'")).unwrap();
    assert_eq!(shader.warnings().len(), 2);
    let options = Options::default().with_override("3", 5).with_override("4", 1);
    let (shader, others) = shader.specialized(&options).unwrap();
    assert_eq!(shader.warnings().iter().map(|it| it.message()).collect::<Vec<_>>(), ["hm"]);
    assert_eq!(*others, Options::default().with_override("4", 1));
}

#[test]
fn a_text_without_a_path_is_named_when_it_is_rendered() {
    let text = "x\n//! echo \"ERROR: 0.glsl:1: 'x' : no\"";
    let error = compute(text).unwrap_err();
    assert_eq!(error.to_string(), "1:1: error: `x`: no");
    assert!(error.render("a.comp", text).starts_with("a.comp:1:1: error: `x`: no"));
    let text = std::fs::read_to_string(format!("{FIXTURES}/answers/wide.comp")).unwrap();
    let error = compute(&text).unwrap().compile(Target::Msl, &Options::default()).unwrap_err();
    assert!(error.render("a.comp", &text).starts_with("a.comp:4:"));
}
