//! Rules that are easy to get wrong, each with a shader on both sides of it.

const DATA: &str = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;";

/// Each is valid with the first piece in place of `$`, and invalid with the second.
const PAIRS: &[(&str, &str, &str)] = &[
    ("$ const a = 1;", "", "\u{feff}"),
    ("diagnostic(off, $);", "other.rule", "switch"),
    ("const $ = 1;", "größe", "__a"),
    ("fn f(a: i32, b: i32) { _ = select(false, $); }", "(a < b), (b > a)", "a < b, b > a"),
    ("fn f() { $(); }", "storageBarrier", "beginInterlock"),
    ("fn f(a: i32) { _ = a$1; }", "--", "++"),
    ("var<private> a: array<vec2<f32>, $>= array(vec2f(), vec2f());", "1 << 1", "4 >> 1"),
    ("const a = $ && 1 / 0 == 0;", "false", "true"),
    ("const a = false && array<bool, $>()[0];", "1", "0"),
    ("fn f(x: i32) { $ zero = 0; _ = x / zero; }", "let", "const"),
    ("const a = ldexp(1e100, $);", "2i", "2u"),
    ("const a = bitcast<u32>($);", "-2147483648) + bitcast<u32>(4294967295", "4294967296"),
    ("struct S { @align($) a: i32 }", "2147483648u", "2147483648"),
    (
        "struct S { @size(1 << 30) a: $ } @group(0) @binding(0) var<storage> s: S; fn f() { _ = s; }",
        "f32",
        "array<f32, 1 << 27>",
    ),
    (
        "fn f(a: ptr<function, i32>, b: ptr<function, i32>) { *a = $; } fn g() { var x = 0; f(&x, &x); }",
        "1",
        "*b",
    ),
    (
        "fn f() { loop { $ continuing { break if done; } } }",
        "let done = true; continue;",
        "continue; let done = true;",
    ),
    ("fn f() -> i32 { loop { $ } }", "return 1;", "break;"),
    ("fn f() { for (var i = 0;;) { $ } }", "var i = 1; break;", ""),
    ("fn f(a: i32) { $ }", "{ let a = 1; }", "let a = 1;"),
    ("fn f() { if data[0] > 0 { $ } workgroupBarrier(); }", "", "return;"),
    ("fn g() { workgroupBarrier(); } fn h() { g(); } fn f() { if $ > 0 { h(); } }", "1", "data[0]"),
    (
        "fn g() -> bool { workgroupBarrier(); return true; } fn f() { _ = (data[0] > 0) $ g(); }",
        "&",
        "&&",
    ),
    (
        "var<workgroup> w: array<u32, 4>; fn f() { _ = workgroupUniformLoad(&w[$]); }",
        "1",
        "data[0]",
    ),
    ("fn f() { var x = data[0]; $; if x > 0 { workgroupBarrier(); } }", "x = 1", "x += 1"),
    (
        "fn f() { var x = 0u; loop { if x > 0 { break; } workgroupBarrier(); x = $; } }",
        "1",
        "data[0]",
    ),
    (
        "fn f() { var x = 0u; switch 1 { case 1 { x = data[0]; $; } default {} } if x > 0 { storageBarrier(); } }",
        "return",
        "break",
    ),
    (
        "enable subgroups; fn f() { if subgroupAny(data[0] > 0) { $; } }",
        "_ = subgroupAdd(1)",
        "workgroupBarrier()",
    ),
    (
        "enable chromium_experimental_pixel_local; struct S { a: $ } var<pixel_local> p: S;",
        "u32",
        "vec2u",
    ),
    (
        "enable chromium_experimental_pixel_local; struct S { a: u32 } var<pixel_local> p: S; $ fn f() { p.a++; }",
        "@fragment",
        "@compute @workgroup_size(1)",
    ),
    (
        "enable chromium_experimental_framebuffer_fetch; @fragment fn f(@color(0) a: f32, @color($) b: f32) {}",
        "1",
        "0",
    ),
    (
        "enable chromium_experimental_framebuffer_fetch$;",
        ", f16",
        ", chromium_experimental_pixel_local",
    ),
];

#[test]
fn each_rule_has_two_sides() {
    for (text, valid, invalid) in PAIRS {
        let parse = |piece| chiaro_wgsl_reader::parse(&(text.replace('$', piece) + DATA));
        parse(valid)
            .unwrap_or_else(|errors| panic!("{text} with {valid}: {errors:?}"))
            .module
            .verify()
            .unwrap();
        assert!(parse(invalid).is_err(), "{text} with {invalid}");
    }
}

#[test]
fn one_wrong_entry_point_is_found_among_many() {
    let others: String =
        (0..10).map(|at| format!("@compute @workgroup_size(1) fn e{at}() {{ deep(); }}")).collect();
    let errors = |last: &str| -> Vec<String> {
        let source = format!(
            "{DATA} @group(0) @binding(0) var<uniform> rival: u32; var<workgroup> tile: u32;
            fn deep() {{ write(); }} fn write() {{ data[0] = 1; }}
            fn read() {{ _ = rival; }} fn wait() {{ workgroupBarrier(); }} fn share() {{ tile = 1; }}
            {others} @fragment fn last() {{ {last} }}"
        );
        let errors = chiaro_wgsl_reader::parse(&source).err().unwrap_or_default();
        errors.iter().map(|error| error.message().to_owned()).collect()
    };
    assert!(errors("deep();").is_empty() && errors("read();").is_empty());
    for (last, reason) in [
        ("deep(); read();", "uses both `data` and `rival`"),
        ("wait();", "`workgroupBarrier` cannot be used"),
        ("share();", "a `workgroup` variable"),
    ] {
        assert!(matches!(&errors(last)[..], [error] if error.contains(reason)), "{last}");
    }
}

#[test]
fn a_table_is_converted_for_each_type_that_it_is_used_as() {
    let parse = |second: &str| {
        chiaro_wgsl_reader::parse(&format!(
            "const t = array(1, -2); const a: array<i32, 2> = t; const b: array<{second}, 2> = t;
            const_assert a[1] == -2 && b[1] < 0;"
        ))
    };
    assert!(parse("f32").is_ok() && parse("u32").is_err());
}

#[test]
fn no_listed_word_is_a_name() {
    let lines =
        include_str!("../../words.def").lines().filter(|line| !line.starts_with(['#', '[']));
    for word in lines.flat_map(str::split_whitespace) {
        assert!(chiaro_wgsl_reader::parse(&format!("const {word} = 1;")).is_err(), "{word}");
        assert!(chiaro_wgsl_reader::parse(&format!("const {word}_2 = 1;")).is_ok(), "{word}");
    }
}
