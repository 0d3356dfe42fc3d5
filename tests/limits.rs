//! Large shaders compile, and those past a limit get an error: for every target, on a 1 MiB stack.
//! docs/limits.md states the limits.

use chiaro::{Options, Shader, Target};

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> d: array<u32>;\n{declarations}\n@compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

fn nested(count: usize, open: &str, inside: &str, close: &str) -> String {
    format!("{}{inside}{}", open.repeat(count), close.repeat(count))
}

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

fn compiles(source: String) {
    on_small_stack(move || {
        let shader = Shader::from_wgsl(&source).unwrap();
        for &target in Target::ALL {
            let output = shader
                .compile(target, &Options::default())
                .unwrap_or_else(|error| panic!("{}: {error}", target.name()));
            assert!(output.to_bytes().len() > 100);
        }
    });
}

/// Asserts that the front end refuses the source, which is then refused for every target.
fn is_refused(source: String, reason: &'static str) {
    on_small_stack(move || {
        let error = Shader::from_wgsl(&source).map(drop).unwrap_err();
        let text = error.render("a.wgsl", &source);
        assert!(text.contains(reason) && text.len() < 20_000, "{text}");
        assert!(!error.diagnostics()[0].span().is_none());
    });
}

#[test]
fn a_long_else_if_chain_is_printed_flat() {
    let source = shader(
        "",
        &each(500, |i| format!("if d[d[1]] == {i} {{ d[0] = {i}; }} else "))
            .replace("= 499; } else ", "= 499; }"),
    );
    for &target in Target::ALL {
        let output = chiaro::compile(&source, target, &Options::default()).unwrap();
        let depths = output.text().unwrap_or_default().chars().scan(0, |depth, c| {
            *depth += i32::from(c == '{') - i32::from(c == '}');
            Some(*depth)
        });
        assert!(depths.max().unwrap_or(0) < 40, "{}", target.name());
    }
    compiles(source);
}

#[test]
fn long_sums_and_conjunctions() {
    compiles(shader("", &format!("d[0] = {}1;", "d[1] + ".repeat(400))));
    compiles(shader("override o = 1u;", &format!("d[0] = {}1;", "o + ".repeat(5000))));
    compiles(shader("", &format!("d[0] = u32({}true);", "d[1] > 0 && ".repeat(400))));
}

#[test]
fn a_deep_call_chain() {
    compiles(shader(
        &(each(20_000, |i| format!("fn f{i}() {{ f{}(); }}\n", i + 1))
            + "fn f20000() { d[0] = 1; }"),
        "f0();",
    ));
}

#[test]
fn a_long_function() {
    compiles(shader("", &format!("var x = d[0]; {} d[0] = x;", "x += 3;\n".repeat(200_000))));
}

#[test]
fn nesting_up_to_the_limits() {
    for (depth, open, close) in
        [(127, "(1 + ", ")"), (255, "abs(", ")"), (255, "d[", "]"), (255, "~", "")]
    {
        compiles(shader("", &format!("d[0] = {};", nested(depth, open, "d[1]", close))));
    }
    compiles(shader("", &nested(126, "if d[1] > 0 { ", "d[0] = 1;", "}")));
    compiles(shader("", &nested(126, "for (; d[1] > 0;) { ", "d[0] = 1;", "}")));
    compiles(shader(
        &format!("var<private> a: {};", nested(15, "array<", "u32", ", 1>")),
        &format!("let b = a; d[0] = b{};", "[0]".repeat(15)),
    ));
}

#[test]
fn nesting_past_the_limits() {
    const N: usize = 200_000;
    for (open, close) in [
        ("(", ")"),
        ("d[", "]"),
        ("abs(", ")"),
        ("~", ""),
        ("*&", ""),
        ("(1 + 2 * ", ")"),
        ("", ".x"),
    ] {
        is_refused(
            shader("", &format!("d[0] = {};", nested(N, open, "d[1]", close))),
            "nests more than",
        );
    }
    for open in ["{", "if true {", "loop {", "switch 1 { default {"] {
        is_refused(
            shader("", &nested(N, open, "", &"}".repeat(open.matches('{').count()))),
            "nest more than",
        );
    }
    is_refused(
        shader(&format!("alias A = {};", nested(N, "array<", "u32", ", 1>")), ""),
        "nests more than",
    );
    is_refused(
        shader(&(each(N, |i| format!("struct S{} {{ a: S{i} }}", i + 1)) + "alias S0 = u32;"), ""),
        "nests more than",
    );
    is_refused(shader("", &("if d[0] > 0 {} else ".repeat(N) + "{}")), "nests more than");
}

#[test]
fn values_that_would_fill_memory() {
    is_refused(
        shader(
            &(each(60, |i| format!("const c{} = array(c{i}, c{i});", i + 1))
                + "const c0 = vec2(1, 2);"),
            "_ = c60;",
        ),
        "4 MiB",
    );
    is_refused(shader("", "var a = array<u32, 2000000000>(); d[0] = a[d[1]];"), "4 GiB");
    is_refused(shader("var<private> a: array<u32, 1000000000>;", "d[0] = a[d[1]];"), "4 MiB");
}
