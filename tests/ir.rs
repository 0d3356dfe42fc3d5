//! IR that does not come from the front end. It must be verified at every way into the compiler,
//! and what is accepted must compile as the equivalent shader would.

use chiaro::ir::{AddressSpace, Binding, Module};
use chiaro::transform::Pipeline;
use chiaro::{Options, Shader, Target};

fn refusal(text: &str) -> String {
    Module::parse(text).unwrap_err().message().to_owned()
}

fn shader(text: &str) -> Shader {
    Shader::from_module(Module::parse(text).unwrap()).unwrap()
}

#[test]
fn what_would_compile_to_invalid_code_is_refused() {
    let refusals = [
        "var %p: ptr<private, u32> @binding(0, 0)\nfn $main() @compute(1u, 1u, 1u) {\n  store %p, 1u\n}",
        "var %w: ptr<workgroup, u32>\nfn $main() @fragment {\n  store %w, 1u\n}",
        "var %color: ptr<output, f32> @location(0)\nfn $main() @fragment {\n  store %color, 1.0f\n}",
    ];
    assert_eq!(
        refusals.map(refusal),
        [
            "invalid IR: `p` cannot have a binding",
            "invalid IR: this instruction is not allowed in a fragment shader",
            "invalid IR: an input is only loaded, and an output only stored, by the entry point that lists it"
        ]
    );
}

#[test]
fn a_module_that_is_edited_is_verified_by_each_back_end() {
    let source = "var<private> p: u32; @compute @workgroup_size(1) fn main() { p = 1; }";
    let mut module = Shader::from_wgsl(source).unwrap().into_module();
    let is_private = |&it: &_| module.global_type(it).space() == Some(AddressSpace::Private);
    let private = module.globals().find(is_private).unwrap();
    module[private].binding = Some(Binding::new(0, 0));
    let expected = module.verify().unwrap_err();
    macro_rules! refuses {
        ($($backend:ident)*) => {$(
            let (shared, own) = (Default::default(), Default::default());
            let result = chiaro::$backend::compile(module.clone(), &shared, &own, &mut Pipeline::new());
            assert_eq!(result.unwrap_err(), expected, stringify!($backend));
        )*};
    }
    refuses!(spirv msl hlsl glsl wgsl amdgpu);
    assert_eq!(chiaro::wgsl::print(&module, &Default::default()).unwrap_err(), expected);
    assert!(Shader::from_module(module).is_err());
}

#[test]
fn variables_for_inputs_and_outputs_follow_the_options_of_the_target() {
    let shader = shader(
        "var %at: ptr<input, vec4<f16>> @location(0)
        var %result: ptr<output, vec4<f32>> @builtin(position)
        fn $main() @vertex @interface(%at, %result) {
          %1: vec4<f16> = load %at
          %2: vec4<f32> = convert %1
          store %result, %2
        }",
    );
    let compile = |target| shader.compile(target, &Options::default()).unwrap();
    assert!(compile(Target::Glsl).text().unwrap().contains("gl_PointSize = 1.0"));
    assert_eq!(compile(Target::Spirv).requirements().features, ["shaderFloat16"]);
    let entry = shader.reflect(&Options::default()).unwrap().entry_points.remove(0);
    assert_eq!((entry.inputs[0].location, entry.outputs.len()), (Some(0), 1));
}

#[test]
fn wgsl_that_would_break_a_rule_of_wgsl_is_refused() {
    let shader = shader(
        "fn $main(%i: u32 @builtin(local_invocation_index)) @compute(2u, 1u, 1u) {
          %1: bool = eq %i, 0u
          if %1 {
            workgroupBarrier
          }
        }",
    );
    assert!(shader.compile(Target::Spirv, &Options::default()).is_ok());
    let error = shader.compile(Target::Wgsl, &Options::default()).unwrap_err();
    assert!(error.to_string().contains("WGSL cannot express this shader"), "{error}");
}
