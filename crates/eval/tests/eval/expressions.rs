//! Folds the WGSL in the `.txt` files beside this one, a case on each line, and snapshots the results.

use chiaro_eval::Numbers;

/// What the cases of `refused.txt` may use for a value that is not constant.
const VARIABLES: &str = "
    var<private> i: i32; var<private> f: f32; var<private> h: f16; var<private> v: vec3u;
    struct Tail { head: vec2u, rest: array<vec2u> }
    @group(0) @binding(0) var<storage> fixed: buffer<64>;
    @group(0) @binding(1) var<storage> any_size: buffer;
    @group(0) @binding(2) var t: texture_2d<f32>; @group(0) @binding(3) var s: sampler;";

/// The value of a const-expression, in its default concrete type.
fn value(expression: &str) -> String {
    let source = format!("enable f16; var<private> result = {expression};");
    let parsed = chiaro_wgsl_reader::parse(&source);
    let module = parsed.unwrap_or_else(|errors| panic!("{expression}: {errors:?}")).module;
    let result = module.globals().find_map(|global| module[global].init).unwrap();
    Numbers::of_constant(&module, result).unwrap().to_string()
}

/// The error for an expression that holds `[a|b]`. It must be valid with `a`, and invalid with `b`.
fn error(case: &str) -> String {
    let (head, rest) = case.rsplit_once('[').unwrap();
    let (pieces, tail) = rest.split_once(']').unwrap();
    let (valid, invalid) = pieces.split_once('|').unwrap();
    let parse = |piece| {
        let source = format!("enable f16, subgroups; fn main() {{ _ = {head}{piece}{tail}; }}");
        chiaro_wgsl_reader::parse(&(source + VARIABLES)).map(drop)
    };
    assert_eq!(parse(valid), Ok(()), "{case}");
    parse(invalid).expect_err(case)[0].message().to_owned()
}

fn check(name: &str, file: &str, result: fn(&str) -> String) {
    let cases = file.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
    let text: String = cases.map(|case| format!("{case}\n  => {}\n", result(case))).collect();
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn operators() {
    check("operators", include_str!("operators.txt"), value);
}

#[test]
fn functions() {
    check("functions", include_str!("functions.txt"), value);
}

#[test]
fn refused() {
    check("refused", include_str!("refused.txt"), error);
}
