//! Help for what people write who come from HLSL, GLSL and C. Following it must give a valid shader.

use chiaro_ir::Diagnostic;

const PRELUDE: &str = "
    struct Light { colour: vec3f }
    struct Data { count: atomic<u32>, list: array<u32> }
    @group(1) @binding(0) var<storage, read_write> data: Data;
    @group(1) @binding(1) var t: texture_2d<f32>;
    @group(1) @binding(2) var depth: texture_depth_2d_array;
    @group(1) @binding(3) var s: sampler;
    @group(1) @binding(4) var compare: sampler_comparison;
    var<workgroup> tile: u32;
    var<private> v: vec3f;
    var<private> x: f32;
    var<private> n: i32;";

/// The body of a compute shader, and what the help makes of it.
const BODIES: &[(&str, &str)] = &[
    ("x = lerp(x, 1, frac(x));", "x = mix(x, 1, fract(x));"),
    ("x = sinf(fabsf(rsqrt(x))) + asfloat(n);", "x = sin(abs(inverseSqrt(x))) + bitcast<f32>(n);"),
    ("v = float3(ivec3(1));", "v = vec3f(vec3i(1));"),
    ("var m: mat4; var k: float3x2; var u: vec3;", "var m: mat4x4f; var k: mat2x3f; var u: vec3f;"),
    ("x = n > 0 ? 1.0 : x + 2;", "x = select(x + 2, 1.0, n > 0);"),
    (
        "x = (n > 0) ? 1 : n < 0 ? 2 : (n == 0 ? x : 3);",
        "x = select(select(select(3, x, n == 0), 2, n < 0), 1, n > 0);",
    ),
    ("x = max(n < 1 /* few */\n ? v[n] : 2, 3);", "x = max(select(2, v[n], n < 1), 3);"),
    ("let b = n > 1\n ? x > 0 : x < 0;", "let b = select((x < 0), x > 0, n > 1);"),
    ("if n < 1 ? x > 0 : true {}", "if select(true, x > 0, n < 1) {}"),
    ("for (int i = 0; i < 4; ++i) {}", "for (var i: i32 = 0; i < 4; i++) {}"),
    (
        "--n; unsigned int u = 1U; const float c = x * 2.0F;",
        "n--; var u: u32 = 1u; let c: f32 = x * 2.0f;",
    ),
    (
        "vec3 p = v; Light l; vec2<u32> q; highp float w;",
        "var p: vec3f = v; var l: Light; var q: vec2<u32>; var w: f32;",
    ),
    ("float a[2][3]; var b: f32[4];", "var a: array<array<f32, 3>, 2>; var b: array<f32, 4>;"),
    (
        "float a[] = { 1.0, x }; float2 b = {1, 2};",
        "var a = array(1.0, x); var b: vec2f = vec2f(1, 2);",
    ),
    (
        "x = (float)n + (float)(n + 1); let l = (Light)0;",
        "x = f32(n) + f32(n + 1); let l = Light();",
    ),
    ("auto b = (x > 0) ^^ true;", "var b = (x > 0) != true;"),
    ("let p = &data; n = i32(p->list[0]);", "let p = &data; n = i32(p.list[0]);"),
    ("if (n > 0) {} elif (n < 0) {}", "if (n > 0) {} else if (n < 0) {}"),
    ("static_assert(1 < 2);", "const_assert(1 < 2);"),
    ("_ = v.ts;", "_ = v.yx;"),
    ("v = clamp(v, 0.0, x);", "v = clamp(v, vec3(0.0), vec3(x));"),
    ("const int N = 2; var a: array<f32, N>;", "const N: i32 = 2; var a: array<f32, N>;"),
    ("let a = 1, b = a;", "let a = 1; let b = a;"),
    ("x = mix(x, 1, n > 0); _ = vec2(v);", "x = select(x, 1, n > 0); _ = vec2(v.xy);"),
    (
        "mat3 m = mat3(1.0); _ = mat2(m);",
        "var m: mat3x3f = mat3x3f(1.0, 0, 0, 0, 1.0, 0, 0, 0, 1.0); _ = mat2x2f(m[0].xy, m[1].xy);",
    ),
    ("_ = textureSample(t, s,\n v.xy);", "_ = textureSampleLevel(t, s, v.xy, 0);"),
    ("x = atan(x, 2);", "x = atan2(x, 2);"),
    (
        "_ = t.SampleLevel(s, v.xy, 0); _ = t.Gather(s, v.xy);",
        "_ = textureSampleLevel(t, s, v.xy, 0); _ = textureGather(0, t, s, v.xy);",
    ),
    (
        "_ = data.list.length(); v = v.normalize();",
        "_ = arrayLength(&data.list); v = normalize(v);",
    ),
    ("_ = arrayLength(data.list);", "_ = arrayLength(&data.list);"),
    ("let p = &data; _ = arrayLength(p.list);", "let p = &data; _ = arrayLength(&p.list);"),
    ("atomicAdd(data.count, 1);", "atomicAdd(&data.count, 1);"),
    ("_ = workgroupUniformLoad(tile);", "_ = workgroupUniformLoad(&tile);"),
    ("_ = textureSample(t, s, vec2(x, 1));", "_ = textureSampleLevel(t, s, vec2(x, 1), 0);"),
    (
        "_ = textureSample(depth, s, v.xy, n, vec2(1));",
        "_ = textureSampleLevel(depth, s, v.xy, n, 0, vec2(1));",
    ),
    ("_ = textureSampleBias(t, s, v.xy, x);", "_ = textureSampleLevel(t, s, v.xy, 0);"),
    (
        "_ = textureSampleCompare(depth, compare, v.xy, n, x);",
        "_ = textureSampleCompareLevel(depth, compare, v.xy, n, x);",
    ),
];

/// The same for declarations.
const DECLARATIONS: &[(&str, &str)] = &[
    ("#define PI 3.14 // about", "const PI = 3.14; // about"),
    ("# define UP float3(0, frac(1.5), 0)", "const UP = vec3f(0, fract(1.5), 0);"),
    ("#define FAST\r\n#define real float", "const FAST = true;\r\nalias real = f32;"),
    ("static const float K = 1; int total;", "const K: f32 = 1; var<private> total: i32;"),
    ("groupshared uint cache[64];", "var<workgroup> cache: array<u32, 64>;"),
    ("uniform mat4 view;", "@group(0) @binding(0) var<uniform> view: mat4x4f;"),
    ("uniform sampler2D image;", "@group(0) @binding(0) var image: texture_2d<f32>;"),
    ("Texture2D<uint4> image : register(t0);", "@group(0) @binding(0) var image: texture_2d<u32>;"),
    (
        "RWStructuredBuffer<Light> all;",
        "@group(0) @binding(0) var<storage, read_write> all: array<Light>;",
    ),
    (
        "struct V { float4 p : SV_Position; uint id; };",
        "struct V { @builtin(position) p: vec4f, id: u32, };",
    ),
    ("struct V { @location(0) vec3 p, q: f32; }", "struct V { @location(0) p: vec3f, q: f32, }"),
    (
        "float f(in float a, out float3 b) { return a; }",
        "fn f(a: f32, b: ptr<function, vec3f>) -> f32 { return a; }",
    ),
    ("void f(void) {} function g() {}", "fn f() {} fn g() {}"),
    ("fn f(float a, int b): f32 { return a; }", "fn f(a: f32, b: i32)-> f32 { return a; }"),
    (
        "[numthreads(8, 8, 1)] void f(uint3 id : SV_DispatchThreadID) {}",
        "@compute @workgroup_size(8, 8, 1) fn f(@builtin(global_invocation_id) id: vec3u) {}",
    ),
    (
        "@fragment float4 f() : SV_Target { return float4(); }",
        "@fragment fn f() -> @location(0) vec4f { return vec4f(); }",
    ),
];

/// Shaders whose help replaces nothing, and a shader in which `$` stands for the last code that the help quotes.
const EXAMPLES: &[(&str, &str)] = &[
    ("fn f() { x = mod(x, 2); }", "fn f(y: f32) { x = $; }"),
    ("fn f(m: mat3x3f) { v = mul(m, v); }", "fn f(m: mat3x3f) { v = $; }"),
    ("fn f() { gl_Position = vec4f(); }", "@vertex fn f() -> $ vec4f { return vec4f(); }"),
    ("fn f() { do { n++; } while (n < 3); }", "fn f(c: bool) { $ }"),
    ("fn f() { let i = n++; }", "fn f() { var i = 0; $ }"),
    ("fn f() { int a, b; }", "fn f() { $ }"),
    ("fn f() { switch n { default { fallthrough; } } }", "fn f() { $ }"),
    ("fn f() { x = n > 0 ? 1; }", "fn f(a: f32, b: f32, c: bool) { x = $; }"),
    ("const a = {{1}, {2}};", "const a = $;"),
    ("typedef float3 Colour;", "$"),
    ("in vec2 uv;", "@fragment fn f($) {}"),
    ("layout(local_size_x = 8) in;", "$ fn f() {}"),
    ("cbuffer Frame : register(b0) { float time; }", "struct Block { a: f32 } $"),
    ("float f(Unknown a) { return 1; }", "$ { return a; }"),
];

fn first_error(source: &str) -> Option<Diagnostic> {
    chiaro_wgsl_reader::parse(&format!("{source}\n{PRELUDE}"))
        .err()
        .map(|mut errors| errors.remove(0))
}

/// Takes the advice on the first error until there is none.
fn mended(mut source: String) -> String {
    for _ in 0..10 {
        let Some(error) = first_error(&source) else { return source };
        let wgsl = error.help().and_then(|help| help.strip_prefix("write `")?.strip_suffix('`'));
        let wgsl = wgsl.unwrap_or_else(|| panic!("{}", error.render("a.wgsl", &source)));
        source.replace_range(error.span().range(), wgsl);
    }
    panic!("the advice never ends: {source}")
}

fn in_function(body: &str) -> String {
    format!("@compute @workgroup_size(1) fn main() {{ {body} }}")
}

#[test]
fn advice_on_statements_gives_a_valid_shader() {
    for (foreign, wgsl) in BODIES {
        assert_eq!(mended(in_function(foreign)), in_function(wgsl));
    }
}

#[test]
fn a_deeply_nested_conditional_gets_general_advice() {
    for (before, after) in [("(", ")"), ("n > 0 ? ", " : 2"), ("n > 0 ? 2 : ", "")] {
        let help = |depth| {
            let body = format!("x = n > 0 ? {}1{} : 3;", before.repeat(depth), after.repeat(depth));
            first_error(&in_function(&body)).unwrap().help().unwrap().to_owned()
        };
        assert!(help(7).starts_with("write `select("), "{}", help(7));
        assert_eq!(help(8), "`c ? a : b` is `select(b, a, c)` in WGSL");
    }
}

#[test]
fn advice_on_declarations_gives_a_valid_shader() {
    for &(foreign, wgsl) in DECLARATIONS {
        assert_eq!(mended(foreign.into()), wgsl);
    }
}

#[test]
fn examples_are_valid() {
    for (foreign, frame) in EXAMPLES {
        let error = first_error(foreign).unwrap();
        let help = error.help().unwrap_or_else(|| panic!("{}", error.render("a.wgsl", foreign)));
        let example = frame.replace('$', help.rsplit('`').nth(1).unwrap());
        assert_eq!(first_error(&example), None, "{example}");
    }
}

#[test]
fn the_names_of_other_languages_are_free_to_use() {
    let source = "alias float3 = vec3u; fn lerp(frac: float3) -> float3 { return frac; }";
    assert_eq!(first_error(source), None);
    assert_eq!(
        mended("alias half = u32; fn f() { half a; }".into()),
        "alias half = u32; fn f() { var a: half; }"
    );
}

#[test]
fn other_mistakes_get_no_such_advice() {
    for body in
        ["retrun x;", "_ = arrayLength(missing);", "_ = texture;", "x = max(v, n);", "_ = (x) n;"]
    {
        let error = first_error(&in_function(body)).unwrap();
        assert!(error.help().is_none_or(|help| help.starts_with("did you mean")), "{error:?}");
    }
}

#[test]
fn every_error_in_a_damaged_shader_has_a_place() {
    let bodies = BODIES.iter().map(|case| in_function(case.0));
    for source in bodies.chain(DECLARATIONS.iter().chain(EXAMPLES).map(|case| case.0.into())) {
        for cut in 0..source.len() {
            let (head, tail) = source.split_at(cut);
            for damaged in [head, tail, &format!("{head}{}", &tail[1..])] {
                for error in chiaro_wgsl_reader::parse(damaged).err().unwrap_or_default() {
                    let (span, length) = (error.span(), damaged.len() as u32);
                    assert!(
                        !span.is_none() && span.start() <= span.end() && span.end() <= length,
                        "{damaged}: {error:?}"
                    );
                }
            }
        }
    }
}
