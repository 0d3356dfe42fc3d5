//! `flat` outputs in GLSL. By default OpenGL takes them from the last vertex of a primitive, where
//! WGSL asks for the first.

use chiaro::{Options, Stages, Target};

use crate::shader;

fn source(interpolation: &str, body: &str) -> String {
    format!(
        "struct In {{ @builtin(vertex_index) v: u32, @builtin(instance_index) i: u32, @location(0) p: vec4f }}
        struct Out {{ @builtin(position) p: vec4f, @location(0) @interpolate({interpolation}) id: u32 }}
        @group(0) @binding(0) var<storage> table: array<u32>;
        var<private> kept: u32;
        fn keep(x: u32) {{ kept = x; }}
        fn bump() {{ kept++; }}
        fn put(to: ptr<function, u32>, x: u32) {{ *to = x; }}
        fn look_up(at: u32) -> u32 {{ return table[at / table[0]]; }}
        fn pick(x: u32) -> u32 {{ if x > 1 {{ return 1; }} return 2; }}
        fn make(in: In) -> Out {{ return Out(in.p, in.i); }}
        @vertex fn vs(in: In) -> Out {{ var out: Out; out.p = in.p; {body} return out; }}
        @fragment fn ignores() {{}}
        @fragment fn reads(@location(0) @interpolate({interpolation}) id: u32) {{}}"
    )
}

/// Whether the vertex shader is refused by default. With the option `first_vertex_convention` it
/// must always compile, and its requirements must ask for that convention exactly when it was
/// refused without.
fn is_refused(interpolation: &str, body: &str) -> bool {
    let (shader, options) =
        (shader(&source(interpolation, body)), Options::default().with_entry_point("vs"));
    let refusal = shader.compile(Target::Glsl, &options).err();
    let promise = chiaro::glsl::Options::default().with_first_vertex_convention(true);
    let promised = shader.compile(Target::Glsl, &options.with_glsl(promise)).unwrap();
    assert_eq!(promised.requirements().entry_points[0].first_vertex_convention, refusal.is_some());
    refusal.is_some_and(|it| it.diagnostics()[0].help().unwrap().contains("flat, either"))
}

#[test]
fn a_value_that_may_differ_between_vertices_is_refused() {
    for body in [
        "out.id = in.v + 10;",
        "out.id = u32(in.p.x);",
        "out.id = table[in.v];",
        "out.id = look_up(in.v);",
        "out.id = pick(in.v);",
        "if in.v == 1 { out.id = 1; }",
        "if in.v == 1 { return out; } out.id = 1;",
        "switch in.v { case 1: { out.id = 1; } default: {} }",
        "switch in.i { default: { if in.v == 1 { break; } out.id = 1; } }",
        "for (var n = 0u; n < in.v; n++) { out.id++; }",
        "loop { out.id++; continuing { break if in.v < 2; } }",
        "for (var n = 0u; n < 4; n++) { if n == in.v { continue; } out.id += n; }",
        "out.id = u32(in.i > 0 && in.v > 0);",
        "keep(in.v); out.id = kept;",
        "if in.v == 1 { bump(); } out.id = kept;",
        "put(&out.id, in.v);",
        "var a: array<u32, 2>; a[in.v] = 1; out.id = a[0];",
        "var a: array<u32, 2>; put(&a[in.v], 1); out.id = a[0];",
    ] {
        assert!(is_refused("flat", body), "{body}");
    }
    assert!(is_refused("flat, first", "out.id = in.v;"));
    assert!(!is_refused("flat, either", "out.id = in.v;"));
}

#[test]
fn a_value_that_is_the_same_for_an_instance_needs_nothing() {
    for body in [
        "out.id = 7;",
        "out.id = in.i;",
        "out.id = table[in.i]; out.p.x = f32(table[in.v]);",
        "out.id = look_up(in.i); out.p.x = f32(look_up(in.v));",
        "out.id = pick(in.i); if in.v == 1 { out.p.x = f32(pick(in.v)); }",
        "for (var n = 0u; n < in.i; n++) { out.id++; }",
        "keep(in.i); out.id = kept;",
        "put(&out.id, in.i);",
        "out = make(in);",
    ] {
        assert!(!is_refused("flat", body), "{body}");
    }
}

#[test]
fn in_a_pipeline_only_what_is_read_counts() {
    let shader = shader(&source("flat", "out.id = in.v;"));
    let compile = |fragment| {
        Stages::new((&shader, "vs"), (&shader, fragment)).compile(Target::Glsl, &Options::default())
    };
    assert!(compile("ignores").is_ok());
    assert_eq!(compile("reads").unwrap_err().stage(), Some(chiaro::ir::Stage::Vertex));
}
