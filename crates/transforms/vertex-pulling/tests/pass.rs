//! The values of pulled attributes. The suite `state` compares them with a driver's own fetch.

use chiaro_interpreter::{Options, Program, Resources, Slots};
use chiaro_ir::{Binding, BuiltinValue, Diagnostic, Literal, Module, Slot};
use chiaro_vertex_pulling::VertexFormat::{self, *};
use chiaro_vertex_pulling::{Attribute, StepMode, Transform, VertexBuffer, VertexPulling};

fn pulled(source: &str, buffers: Vec<VertexBuffer>) -> Result<Module, Diagnostic> {
    let mut module = chiaro_testing::parse(source);
    VertexPulling::default().with_buffers(buffers).run(&mut module)?;
    module.verified()
}

fn passing_on(ty: &str) -> String {
    format!(
        "enable f16;
        struct Out {{ @builtin(position) p: vec4f, @location(0) @interpolate(flat) v: {ty} }}
        @vertex fn main(@location(3) v: {ty}) -> Out {{ return Out(vec4f(), v); }}"
    )
}

fn one(stride: u32, offset: u32, format: VertexFormat) -> Vec<VertexBuffer> {
    vec![VertexBuffer::new(stride, StepMode::Vertex, vec![Attribute::new(3, offset, format)])]
}

/// What vertex 1 reads as a `ty`, if `bytes` lie `offset` bytes into its element.
fn read(format: VertexFormat, offset: u32, bytes: &[u8], ty: &str) -> Vec<f64> {
    let module = pulled(&passing_on(ty), one(20, offset, format)).unwrap();
    let (mut resources, mut buffer) = (Resources::default(), vec![0xa5; 40]);
    buffer[20 + offset as usize..][..bytes.len()].copy_from_slice(bytes);
    resources.buffers.insert(Binding::new(5, 0), buffer);
    let inputs = Slots::from([(Slot::Builtin(BuiltinValue::VertexIndex), vec![Literal::U32(1)])]);
    let program = Program::new(&module, None, &Options::strict()).unwrap();
    let outputs = program.invoke(&mut resources, &inputs).unwrap();
    outputs.slots[&Slot::Location(0)].iter().map(|it| it.to_f64()).collect()
}

#[test]
fn narrow_numbers_anywhere_in_a_word() {
    assert_eq!(read(Uint8, 3, &[200], "u32"), [200.0]);
    assert_eq!(read(Sint8x2, 2, &[0x80, 5], "vec2i"), [-128.0, 5.0]);
    assert_eq!(
        read(Sint16x4, 4, &[0xff, 0xff, 2, 0, 0, 0x80, 0, 1], "vec4i"),
        [-1.0, 2.0, -32768.0, 256.0]
    );
    assert_eq!(read(Snorm8, 1, &[0x80], "f32"), [-1.0]);
    assert_eq!(read(Unorm16, 2, &[0xff, 0xff], "f32"), [1.0]);
    assert_eq!(read(Float16, 6, &[0, 0xc1], "f32"), [-2.5]);
}

#[test]
fn packed_formats() {
    assert_eq!(read(Unorm8x4Bgra, 0, &[255, 0, 0, 255], "vec4f"), [0.0, 0.0, 1.0, 1.0]);
    let word = |x: u32, y: u32, z: u32, w: u32| (x | y << 10 | z << 20 | w << 30).to_le_bytes();
    assert_eq!(read(Unorm10_10_10_2, 0, &word(1023, 0, 1023, 3), "vec4f"), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(read(Snorm10_10_10_2, 0, &word(511, 512, 513, 2), "vec4f"), [1.0, -1.0, -1.0, -1.0]);
}

#[test]
fn the_shaders_type_decides_the_components() {
    let floats = [1.5f32, 2.5, 3.5].map(f32::to_le_bytes);
    assert_eq!(read(Float32x3, 8, floats.as_flattened(), "vec2h"), [1.5, 2.5]);
    assert_eq!(read(Float32x2, 8, floats.as_flattened(), "vec4f"), [1.5, 2.5, 0.0, 1.0]);
    assert_eq!(read(Uint16, 0, &[7, 0], "vec4u"), [7.0, 0.0, 0.0, 1.0]);
}

#[test]
fn each_format_gives_valid_code_for_each_width() {
    assert_eq!(VertexFormat::ALL.len(), 42);
    for &format in VertexFormat::ALL {
        let scalar = match &format.name()[..4] {
            "uint" => "u32",
            "sint" => "i32",
            _ => "f32",
        };
        let zeros = vec![0; format.size() as usize];
        assert_eq!(read(format, 4, &zeros, scalar), [0.0], "{format:?}");
        assert_eq!(read(format, 4, &zeros, &format!("vec3<{scalar}>")), [0.0; 3], "{format:?}");
    }
}

#[test]
fn structs_instances_and_a_stride_of_zero() {
    let source =
        "struct In { @location(0) a: f32, @builtin(instance_index) i: u32, @location(1) b: u32 }
        @vertex fn main(v: In, @location(2) c: f32) -> @builtin(position) vec4f {
          return vec4f(v.a, f32(v.i), f32(v.b), c);
        }";
    let buffer = |stride, mode, at, format| {
        VertexBuffer::new(stride, mode, vec![Attribute::new(at, 4, format)])
    };
    let buffers = vec![
        buffer(8, StepMode::Vertex, 0, Float32),
        buffer(8, StepMode::Vertex, 7, Float32),
        buffer(12, StepMode::Instance, 1, Uint32),
        buffer(0, StepMode::Vertex, 2, Float32),
    ];
    insta::assert_snapshot!(pulled(source, buffers).unwrap().to_string());
}

#[test]
fn what_webgpu_refuses_is_refused() {
    let source = passing_on("vec2f");
    let message = |buffers| pulled(&source, buffers).unwrap_err().message().to_owned();
    assert!(message(one(6, 0, Float16)).contains("the stride 6"));
    assert!(message(one(8, 1, Float16)).ends_with("which is no multiple of 2"));
    assert!(message(one(8, 4, Float32x2)).ends_with("past the stride of 8"));
    assert!(message(one(8, u32::MAX - 3, Float32)).ends_with("past the stride of 8"));
    assert_eq!(message(one(8, 0, Uint32)), "a `uint32` attribute cannot be read as `vec2<f32>`");
    let twice = [one(8, 0, Float32), one(8, 0, Float32)].concat();
    assert_eq!(message(twice), "two attributes have the location 3");
    let none = pulled(&source, vec![VertexBuffer::new(4, StepMode::Vertex, vec![])]);
    let refusal = chiaro_testing::refusal(&source, none);
    assert!(
        refusal.starts_with("no vertex buffer has an attribute for location 3 at `v"),
        "{refusal}"
    );
}
