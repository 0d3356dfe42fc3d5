//! A buffer that is cut short must give the same values, from no more bytes than WGSL asks for.

use chiaro_ir::Module;
use chiaro_naga_uniform_sizes::{NagaUniformSizes, Transform};
use chiaro_std140::Std140;
use chiaro_testing::{Check, parse};

/// Runs `std140` and then the pass. The runs bind only as many bytes as the shader declares.
fn cut(shader: &str) -> Module {
    let mut module = Check::from(shader).run_with(|module| {
        let pass = NagaUniformSizes::of(module);
        Std140::default().run(module)?;
        pass.run(module)
    });
    module.retain_marks(|_| false);
    module
}

fn first_size(module: &Module) -> u32 {
    module.types.size(module.global_type(module.globals().next().unwrap()))
}

#[test]
fn constant_indices() {
    let module = cut("@group(0) @binding(0) var<uniform> transform: mat3x2f;
        @fragment fn main() -> @location(0) vec2f { _ = &transform; return transform[0] + transform[2]; }");
    insta::assert_snapshot!(module.to_string());
}

#[test]
fn every_size_is_kept_and_every_element_is_found() {
    for (ty, count, size) in [
        ("array<u32, 1>", 1, 4),
        ("array<u32, 7>", 7, 28),
        ("array<u32, 8>", 8, 32),
        ("array<u32, 10>", 10, 40),
        ("array<f16, 11>", 11, 22),
    ] {
        let module = cut(&format!(
            "enable f16;
            @group(0) @binding(0) var<uniform> given: {ty};
            @group(0) @binding(1) var<storage, read_write> out: array<f32, {count}>;
            @compute @workgroup_size({count}) fn main(@builtin(local_invocation_index) i: u32) {{
                out[i] = f32(given[i]) + f32(given[{count} - 1]);
            }}"
        ));
        assert_eq!(first_size(&module), size, "{ty}");
    }
}

#[test]
fn a_buffer_that_keeps_its_type_is_left_alone() {
    let module = cut("@group(0) @binding(0) var<uniform> v: vec3f;
        @fragment fn main() -> @location(0) vec3f { return v; }");
    assert!(!module.to_string().contains("Registers"));
}

#[test]
fn a_load_of_all_registers_is_refused() {
    let pass = NagaUniformSizes::of(&parse("@group(0) @binding(0) var<uniform> u: mat3x2f;"));
    let mut module = parse(
        "@group(0) @binding(0) var<uniform> u: array<vec4u, 2>; @fragment fn main() { let all = u; }",
    );
    let before = module.to_string();
    let error = pass.run(&mut module).unwrap_err();
    assert_eq!(error.message(), "`u` must be read one register at a time to be cut short");
    assert_eq!(module.to_string(), before);
}
