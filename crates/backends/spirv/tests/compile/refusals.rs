//! What the printer says of a module that has not been lowered, or that is too large.

use chiaro_shader_io::{ShaderIo, Transform};
use chiaro_spirv_writer::{Options, print};

/// Declarations, and the body of an entry point that has the input `i`.
const CASES: &[(&str, &str)] = &[
    ("", "discard;"),
    ("override n = 1;", "var x = n;"),
    ("", "let table = array(1, 2); _ = table[i];"),
    ("", "_ = countLeadingZeros(i);"),
    ("@group(0) @binding(0) var<storage> b: array<u32, 2>;", "let copy = b;"),
    ("fn f(p: ptr<function, u32>) {}", "var v: array<u32, 2>; f(&v[0]);"),
    ("@group(0) @binding(0) var<storage> b: u32; fn f(p: ptr<storage, u32>) {}", "f(&b);"),
    (
        "@group(0) @binding(0) var<storage> b: array<u32>;
        fn f(p: ptr<storage, array<u32>>) { _ = arrayLength(p); }",
        "f(&b);",
    ),
    (
        "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;",
        "_ = textureSampleBaseClampToEdge(t, s, vec2());",
    ),
    (
        "var<workgroup> w: u32; @compute @workgroup_size(1) fn c() { _ = workgroupUniformLoad(&w); }",
        "",
    ),
    ("@compute @workgroup_size(1) fn c(@builtin(workgroup_index) n: u32) { var x = n; }", ""),
    ("enable chromium_experimental_framebuffer_fetch; @fragment fn c(@color(0) x: f32) {}", ""),
];

#[test]
fn the_printer_names_the_missing_pass() {
    let describe = |(declarations, body): &(&str, &str)| {
        let mut module = chiaro_testing::parse(&format!(
            "{declarations} @fragment fn main(@builtin(sample_index) i: u32) {{ {body} }}"
        ));
        ShaderIo::default().run(&mut module).unwrap();
        let error = print(&module, &Options::default()).expect_err(body);
        format!("{}\n    {}\n", error.message(), error.help().unwrap_or("(no help)"))
    };
    let text: String = CASES.iter().map(describe).collect();
    insta::assert_snapshot!(text);
}

#[test]
fn the_printer_needs_an_entry_point() {
    let error = print(&chiaro_testing::parse("fn f() {}"), &Options::default()).unwrap_err();
    assert_eq!(error.message(), "the shader has no entry point");
}

#[test]
fn an_instruction_has_at_most_65535_words() {
    let compile = |count: u32| {
        let module = format!(
            "var %p: ptr<private, array<u32, {count}>>
            fn $main() @fragment {{
              store %p, array<u32, {count}>(7u)
            }}"
        );
        crate::compile(&module, &Options::default())
    };
    compile(65_532).unwrap();
    assert_eq!(compile(65_533).unwrap_err().message(), "the shader is too large for SPIR-V");
}
