//! Buffers as JSON.

use chiaro_interpreter::{Options, Program, Resources, json};
use chiaro_ir::{Binding, Diagnostic, Module};

use crate::extensions::parse;

const START: &str = "enable f16; enable wgpu_int16; enable atomic_vec2u_min_max;
    struct Light { color: vec3f, id: u32 }
    struct Tail { head: vec4f, rest: array<u32> }
    struct Wide { @size(400000000) a: u32 }";

fn module(ty: &str) -> Module {
    parse(&format!("{START} @group(0) @binding(0) var<storage, read_write> v: {ty};"))
}

fn read(ty: &str, text: &str) -> Result<Vec<u8>, Diagnostic> {
    let module = module(ty);
    json::to_bytes(&module, module.globals().next().unwrap(), text)
}

#[test]
fn a_number_is_read_exactly() {
    for (ty, text, bits) in [
        ("u64", "18446744073709551615", u64::MAX),
        ("u64", "9007199254740993.0", (1 << 53) + 1),
        ("atomic<u64>", "\"9007199254740993\"", (1 << 53) + 1),
        ("i64", "-9223372036854775808", 1 << 63),
        ("i16", "-32768", 0x8000),
        ("i32", "-1.5e1", 0xffff_fff1),
        ("u32", "1200E-2", 12),
        ("u32", "-0.0e99999999999", 0),
        ("atomic<vec2u>", "[1, 2]", 0x2_0000_0001),
        ("f32", "-0", 0x8000_0000),
        ("f32", "1.00000005960464477539062501", 0x3f80_0001),
        ("f32", "\"NaN\"", 0x7fc0_0000),
        ("f32", "\"NaN:0xff800001\"", 0xff80_0001),
        ("f16", "65504", 0x7bff),
        ("f16", "\"-Infinity\"", 0xfc00),
        ("f64", "0.1", 0.1f64.to_bits()),
        ("buffer<6>", "[1, 2, 3]", 0x3_0002_0001),
    ] {
        let mut bytes = read(ty, text).unwrap();
        bytes.resize(8, 0);
        assert_eq!(bytes, bits.to_le_bytes(), "{ty} {text}");
    }
}

#[test]
fn a_misfit_names_its_place_and_points_at_its_text() {
    let lights = |second: &str| format!(r#"[{{"color": [0, 0, 0], "id": 1}}, {second}]"#);
    let mut all = String::new();
    for (ty, text) in [
        ("array<Light>", &*lights(r#"{"color": [0, null, 0], "id": 1}"#)),
        ("array<Light>", &lights(r#"{"color": 1, "id": 1}"#)),
        ("array<Light>", &lights(r#"{"color": [0, 0, 0, 0], "id": 1}"#)),
        ("array<Light>", &lights(r#"{"colour": [0, 0, 0], "id": 1}"#)),
        ("array<Light>", &lights(r#"{"id": 1}"#)),
        ("array<Light>", &lights(r#"{"id": 1, "\u0069d": 2}"#)),
        ("array<Light>", &lights("[0]")),
        ("array<Light>", "[]"),
        ("array<Wide>", r#"[{"a": 1}, {"a": 1}, {"a": 1}]"#),
        ("Tail", r#"{"head": [0, 0, 0, 0], "rest": [1]}"#),
        ("mat2x2f", "[1, 0, 0, 1]"),
        ("array<u32, 2>", "[1]"),
        ("u32", "-1"),
        ("u32", "4294967296"),
        ("u32", "1e99999999999"),
        ("u32", "1.0000000000000000000001"),
        ("u32", "1e-99999999999"),
        ("u32", "\"1\""),
        ("i32", "true"),
        ("u64", "18446744073709551616"),
        ("f16", "65520"),
        ("f32", "1e39"),
        ("f32", "\"NaN:0x1\""),
        ("vec2f", "[1,\r\n NaN]"),
        ("vec2f", "[1, 2,]"),
        ("vec2f", "[1, 2] é"),
        ("vec2f", "[1,\n"),
        ("vec2f", " "),
    ] {
        let error = read(ty, text).unwrap_err();
        all += &format!("{}\n    at: {}\n", error.message(), &text[error.span().range()]);
        all.extend(error.help().map(|help| format!("    help: {help}\n")));
    }
    insta::assert_snapshot!(all);
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert!(read("array<u32>", &deep).unwrap_err().message().starts_with("`v[0]`"));
}

/// Makes random types, and declares the structs among them.
struct Maker {
    random: fastrand::Rng,
    structs: String,
}

impl Maker {
    /// A type, and the path to each scalar in it.
    fn ty(&mut self, depth: u32) -> (String, Vec<String>) {
        let repeated = |count: u32, inner: &[String]| {
            let one = |at| inner.iter().map(move |path| format!("[{at}]{path}"));
            (0..count).flat_map(one).collect::<Vec<_>>()
        };
        let scalars = ["f16", "f32", "f64", "i16", "u16", "i32", "u32", "i64", "u64"];
        let scalar = scalars[self.random.usize(..9)];
        let leaf = vec![String::new()];
        let [columns, rows] = [(); 2].map(|()| self.random.u32(2..=4));
        match self.random.u32(if depth == 0 { 0..3 } else { 2..6 }) {
            0 => (scalar.into(), leaf),
            2 if scalar.starts_with('f') => (
                format!("mat{columns}x{rows}<{scalar}>"),
                repeated(columns, &repeated(rows, &leaf)),
            ),
            1 | 2 => (format!("vec{rows}<{scalar}>"), repeated(rows, &leaf)),
            3 => {
                let (element, inner) = self.ty(depth - 1);
                (format!("array<{element}, {rows}>"), repeated(rows, &inner))
            }
            _ => {
                let (mut members, mut all) = (String::new(), Vec::new());
                for at in 0..rows {
                    let (ty, inner) = self.ty(depth - 1);
                    let align = if self.random.u32(..4) == 0 { "@align(64)" } else { "" };
                    members += &format!("{align} m{at}: {ty},");
                    all.extend(inner.into_iter().map(|path| format!(".m{at}{path}")));
                }
                let name = format!("S{}", self.structs.len());
                self.structs += &format!("struct {name} {{ {members} }}");
                (name, all)
            }
        }
    }
}

#[test]
fn random_bytes_read_back_as_the_shader_would_copy_them() {
    for seed in 0..100 {
        let mut maker = Maker { random: fastrand::Rng::with_seed(seed), structs: String::new() };
        let (ty, scalars) = maker.ty(2);
        let copies: String =
            scalars.iter().map(|path| format!("b[i]{path} = a[i]{path};")).collect();
        let module = parse(&format!(
            "{START} {}
            @group(0) @binding(0) var<storage> a: array<{ty}>;
            @group(0) @binding(1) var<storage, read_write> b: array<{ty}>;
            @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {{ {copies} }}",
            maker.structs
        ));
        let a = module.globals().next().unwrap();
        let size = 3 * module.types.size(module.global_type(a).pointee()) as usize;
        // Many bytes of all ones make many NaNs.
        let byte = |_| if maker.random.bool() { 0xff } else { maker.random.u8(..) };
        let bytes: Vec<u8> = (0..size).map(byte).collect();
        let text = json::from_bytes(&module, a, &bytes).unwrap();
        assert!(json::from_bytes(&module, a, &bytes[..size / 3 - 1]).is_err());

        let mut resources = Resources::default();
        resources
            .buffers
            .extend([(Binding::new(0, 0), bytes), (Binding::new(0, 1), vec![0; size])]);
        let program = Program::new(&module, None, &Options::default()).unwrap();
        program.dispatch(&mut resources, [1; 3]).unwrap();
        let copied = &resources.buffers[&Binding::new(0, 1)];
        assert_eq!(&json::to_bytes(&module, a, &text).unwrap(), copied, "seed {seed}: {text}");
    }
}
