//! What a host can choose, and what it is told.

use chiaro_ir::{Binding, TexelFormat};
use chiaro_spirv_reader::{Options, SamplerMove, StorageFormat};

use crate::{read, read_with, wgsl};

const TEXTURES: &str = include_str!("cases/textures.spvasm");

#[test]
fn a_sampler_goes_where_the_option_says_and_is_reported() {
    let [from, to] = [0, 500].map(|binding| Binding::new(0, binding));
    let parsed = read(TEXTURES);
    assert_eq!(parsed.samplers[0], SamplerMove { from, to });
    assert!(
        parsed.remarks[0].message().ends_with("is `picture_sampler`, at @group(0) @binding(500)")
    );

    let moved =
        |to| read_with(TEXTURES, &Options::default().with_samplers(vec![SamplerMove { from, to }]));
    let text = wgsl(moved(Binding::new(3, 4)).unwrap().module);
    assert!(text.contains("@group(3) @binding(4) var picture_sampler: sampler;"), "{text}");
    assert!(
        moved(Binding::new(0, 1)).unwrap_err().diagnostic.message().ends_with("which is taken")
    );
}

#[test]
fn a_sampler_avoids_a_binding_that_is_taken() {
    let parsed = read(&TEXTURES.replace("%Shadow Binding 1", "%Shadow Binding 500"));
    let places: Vec<_> = parsed.samplers.iter().map(|it| it.to.binding).collect();
    assert_eq!(places[..2], [999, 998]);
}

#[test]
fn a_storage_texture_without_a_format_needs_one() {
    let text = TEXTURES.replace("Rgba8", "Unknown");
    let error = read_with(&text, &Options::default()).unwrap_err().diagnostic;
    assert_eq!(error.message(), "Chiaro does not take a storage texture without a format");
    let format = StorageFormat { binding: Binding::new(1, 0), format: TexelFormat::Rgba16Float };
    let parsed = read_with(&text, &Options::default().with_storage_formats(vec![format])).unwrap();
    assert!(wgsl(parsed.module).contains("texture_storage_2d<rgba16float, write>"));
}

#[test]
fn a_constant_that_sizes_an_array_gets_its_value_as_the_binary_is_read() {
    let text = include_str!("cases/specialisation.spvasm");
    let parsed = read(text);
    assert_eq!(parsed.fixed_constants, [2]);
    assert!(
        parsed.remarks[0]
            .message()
            .starts_with("the specialisation constant 2 (`taps`) is no override")
    );
    let with =
        |value| read_with(text, &Options::default().with_fixed_constants([(2, value)].into()));
    let parsed = with(9.0).unwrap();
    assert!(parsed.remarks.is_empty() && wgsl(parsed.module).contains("array<u32, 10>"));
    assert!(with(1.5).unwrap_err().diagnostic.message().starts_with("1.5 is no `u32`"));
}

#[test]
fn the_base_vertex_stays_unless_the_host_promises_zero() {
    let text = r#"
        OpEntryPoint Vertex %main "main" %base %out
        OpDecorate %base BuiltIn BaseVertex
        OpDecorate %out Location 0
        %base = OpVariable %ptr_Input_i32 Input
        %out = OpVariable %ptr_Output_i32 Output
        Main
        OpCopyMemory %out %base
        OpReturn
        OpFunctionEnd"#;
    assert!(read(text).module.to_string().contains("@builtin(base_vertex)"));
    let parsed = read_with(text, &Options::default().with_zero_base_indices(true)).unwrap();
    assert!(wgsl(parsed.module).contains("out.output = 0;"));
}
