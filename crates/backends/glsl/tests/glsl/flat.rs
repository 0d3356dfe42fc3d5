//! Which `flat` outputs may differ between the vertices of one instance.

use chiaro_glsl_writer::Options;
use chiaro_lowering::Options as Shared;

use crate::compile;

/// Whether `x` may differ after `body`, in which `v` is the vertex and `i` the instance.
#[track_caller]
fn differs(body: &str) -> bool {
    let source = format!(
        "struct Out {{ @builtin(position) p: vec4f, @location(0) @interpolate(flat) x: u32 }}
        struct Two {{ a: u32, b: u32 }}
        var<private> state: u32;
        fn twice(a: u32) -> u32 {{ var b = a; b *= 2; return b; }}
        fn both(a: u32, b: u32) -> Two {{ return Two(a, b); }}
        fn first_over(a: u32) -> u32 {{ for (var n = 0u;; n++) {{ if n > a {{ return n; }} }} }}
        fn put(p: ptr<function, u32>, a: u32) {{ *p = a; }}
        fn peek(p: ptr<function, u32>) -> u32 {{ return *p; }}
        fn look(p: ptr<function, u32>) -> u32 {{ return peek(p); }}
        fn mark() {{ state = 1; }}
        fn mark_unless(a: bool) {{ if a {{ return; }} state = 1; }}
        fn read() -> u32 {{ return state; }}
        fn read_twice() -> u32 {{ return read() * 2; }}
        @vertex fn f(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Out {{
            var x = 0u;
            {body}
            return Out(vec4(f32(v)), x);
        }}"
    );
    let promised = Options::default().with_first_vertex_convention(true);
    let output = compile(&source, Shared::default(), promised).unwrap();
    let differs = output.requirements.entry_points[0].first_vertex_convention;
    let error = compile(&source, Shared::default(), Options::default()).err();
    assert_eq!(error.is_some_and(|it| it.message().contains("the flat output `x`")), differs);
    differs
}

#[test]
fn a_value_differs_just_if_the_vertex_decides_it() {
    for body in [
        "x = $ + 1;",
        "if $ > 0 { x = 1; }",
        "switch $ { case 1 { x = 1; } default {} }",
        "switch 0 { default { if $ > 0 { break; } x = 1; } }",
        "while x < $ { x++; }",
        "for (var n = 0u; n < 4; n++) { if n == $ { continue; } x++; }",
        "loop { x++; continuing { break if $ > 0; } }",
        "x = u32(i > 0 && $ > 0);",
        "x = u32($ > 0 || i > 0);",
        "var a: array<u32, 2>; a[$] = 1; x = a[0];",
        "var a = array(1u, 2u); x = a[$];",
        "var a: array<u32, 2>; put(&a[$], 1); x = a[0];",
        "var t = Two(v, $); x = t.b;",
        "x = both(v, $).b;",
        "var a: array<u32, 2>; a[0] = $; x = look(&a[0]);",
        "var a = array(1u, 2u); x = look(&a[$]);",
        "x = twice($); _ = twice(v);",
        "x = first_over($);",
        "put(&x, $);",
        "if $ > 0 { mark(); } x = read();",
        "mark_unless($ > 0); x = read_twice();",
    ] {
        assert!(differs(&body.replace('$', "v")), "{body}");
        assert!(!differs(&body.replace('$', "i")), "{body}");
    }
}
