//! Cases that are too large for a text file, or hold characters that would not show in one.

use chiaro_wgsl_reader::parse;

use crate::cases::{compile, errors, snapshot};

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// For each limit, the largest count that it allows and a shader for a count.
type Limit = (usize, fn(usize) -> String);

const LIMITS: &[Limit] = &[
    (256, |n| format!("const a = {}1{};", "(".repeat(n), ")".repeat(n))),
    (256, |n| format!("const a = {}1{};", "abs(".repeat(n), ")".repeat(n))),
    (256, |n| format!("fn f(d: vec2i) {{ _ = {}1{}; }}", "d[".repeat(n), "]".repeat(n))),
    (128, |n| format!("const a = {}1{};", "(1 + ".repeat(n), ")".repeat(n))),
    (159, |n| format!("fn f(c: bool) {{ {}{} }}", "while c { ".repeat(n), "}".repeat(n))),
    (160, |n| format!("fn f() {}{}", "{".repeat(n), "}".repeat(n))),
    (800, |n| format!("fn f(c: bool) {{ {}{{}} }}", "if c {} else ".repeat(n))),
    (255, |n| format!("fn f({}) {{}}", each(n, |i| format!("p{i}: u32, ")))),
    (16_383, |n| format!("struct S {{ {} }}", each(n, |i| format!("m{i}: u32, ")))),
    (16_382, |n| {
        format!("fn f() {{ switch 0 {{ case {}default {{}} }} }}", each(n, |i| format!("{i}, ")))
    }),
    (chiaro_ir::MAX_TYPE_DEPTH, |n| {
        each(n, |i| format!("struct S{} {{ a: S{i} }}\n", i + 1)) + "alias S0 = u32;"
    }),
];

#[test]
fn each_limit_is_exact_and_fits_a_small_stack() {
    let check = || {
        let past = LIMITS.iter().map(|&(most, shader)| {
            compile(&shader(most));
            errors(&shader(most + 1))
        });
        past.collect::<Vec<_>>().join("\n")
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(check);
    snapshot("refused-limits", &thread.unwrap().join().unwrap());
}

#[test]
fn expressions_side_by_side_do_not_count_as_nested() {
    for operand in ["1 + 1", "1 + 1 * 1", "(1)", "-1", "abs(1)", "v.x", "v[0]", "vec2<i32>().x"] {
        compile(&format!(
            "const v = vec2(1); const a = array({});",
            each(300, |_| format!("{operand}, "))
        ));
    }
}

#[test]
fn a_huge_source_is_refused() {
    let source = String::from_utf8(vec![0; (1 << 27) + 1]).unwrap();
    assert_eq!(parse(&source).unwrap_err()[0].message(), "the source is larger than 128 MiB");
}

#[test]
fn errors_and_warnings_stop_at_a_cap() {
    let errors = parse(&format!("fn f() {{ {} }}", "_ = 1u + 1i;".repeat(100))).unwrap_err();
    assert_eq!(errors.len(), 20);
    assert_eq!(errors[19].notes(), ["checking stops after 20 errors"]);
    let parsed = parse(&each(100, |i| format!("diagnostic(off, rule{i});"))).unwrap();
    assert_eq!(parsed.warnings.len(), 20);
}

#[test]
fn characters_that_do_not_show() {
    for line_break in ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'] {
        compile(&format!("const a = b; // é{line_break}const{line_break}b\u{200e}=\u{200f}1; //"));
    }
    let sources = ["\u{feff}const a = 1;", "const\u{a0}a = 1;", "const a = 1;\0", "// \0"];
    snapshot("refused-characters", &sources.map(errors).join("\n"));
}
