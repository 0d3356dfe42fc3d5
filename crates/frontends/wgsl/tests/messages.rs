//! What users read when a shader is wrong.

macro_rules! messages {
    ($($name:ident: $source:literal,)*) => {$(
        #[test]
        fn $name() {
            let source = $source.trim_start().replace("\n        ", "\n");
            let diagnostics = chiaro_wgsl_reader::parse(&source).map_or_else(|errors| errors, |parsed| parsed.warnings);
            let text: Vec<String> = diagnostics.iter().map(|diagnostic| diagnostic.render("a.wgsl", &source)).collect();
            assert!(!text.is_empty());
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(text.join("\n")) });
        }
    )*};
}

messages! {
    a_failed_call_lists_the_nearest_overloads: "
        @group(0) @binding(0) var t: texture_2d_array<f32>;
        @group(0) @binding(1) var s: sampler;
        fn f(uv: vec2f) -> vec4f { return textureSampleLevel(t, s, uv, 0.0); }
        fn g(n: u32) -> f32 { return sqrt(n); }",
    a_misspelt_name_gets_a_suggestion: "
        struct Light { colour: vec3f }
        fn f(light: Light, brightness: f32) {
          let a = light.color;
          let b = brigthness;
          let c = normalise(light.colour);
          var d: vec3F;
        }",
    a_misspelt_attribute_gets_a_suggestion: "
        enable f61;
        @compute @workgroupsize(1) fn a() {}
        @vertex fn b() -> @builtin(postion) vec4f { return vec4f(); }",
    uniformity_walks_from_the_call_to_the_value: "
        @group(0) @binding(0) var t: texture_2d<f32>;
        @group(0) @binding(1) var s: sampler;
        fn tap(uv: vec2f) -> vec4f { return textureSample(t, s, uv); }
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
          let edge = uv.x * 2;
          if edge > 1 { return vec4f(); }
          return tap(uv);
        }",
    uniformity_follows_pointers_and_results: "
        var<workgroup> count: u32;
        fn fetch(into: ptr<function, u32>) { *into = count; }
        @compute @workgroup_size(8) fn main() {
          var n = 0u;
          fetch(&n);
          for (var i = 0u; i < n; i++) { workgroupBarrier(); }
        }",
    a_filter_makes_a_warning: "
        diagnostic(warning, derivative_uniformity);
        @fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }",
    independent_errors_do_not_cascade: "
        struct S { a: f33 }
        const K = 1 / 0;
        fn uses_both(s: S) -> i32 { return K; }
        fn f() -> f32 {
          let a = missing + 1;
          let b = a * 2;
          var c: f32 = 1u;
          c += b;
          c = true;
          return c + missing;
        }",
    syntax_errors_are_found_past_the_first: "
        fn f() {
          let a = 1
          let b = 2;
          float c = 3;
          if a < b { let d = (1 + ; }
          let e = 1 << 2 & 3;
        }
        struct S { class: u32 }
        let top = 1;",
    an_unclosed_brace: "
        fn f() {
          if true {
        }
        fn g() {}",
    a_value_is_not_a_variable: "
        @group(0) @binding(0) var<storage> data: array<u32>;
        fn f(p: ptr<function, vec4f>) {
          let a = 1;
          a = 2;
          data[0] = 1;
          (*p).xx = vec2(1);
          p = vec4f();
        }",
    a_cycle_is_shown: "
        fn a() { b(); }
        fn b() { a(); }",
    a_stage_error_shows_the_calls: "
        fn cut() { discard; }
        fn helper() { cut(); }
        @compute @workgroup_size(1) fn main() { helper(); }",
    two_variables_share_a_binding: "
        @group(0) @binding(0) var<uniform> a: f32;
        @group(0) @binding(0) var<uniform> b: f32;
        @compute @workgroup_size(1) fn main() { _ = a + b; }",
    aliased_pointers: "
        fn swap(a: ptr<function, i32>, b: ptr<function, i32>) { *a = *b; }
        fn f() { var x = 1; swap(&x, &x); }",
    other_languages_get_the_wgsl_spelling: "
        fn f(a: f32, b: f32) -> f32 {
          for (int i = 0; i < 4; i++) {}
          if (a > 1) return +a;
          return a < b ? a : b;
        }",
    a_missing_extension_is_one_error: "
        fn f(a: f16) -> vec2h { return vec2(a * 2h); }",
}

#[test]
fn errors_stop_at_a_cap() {
    let source = format!("fn f() {{ {} }}", "_ = 1u + 1i;".repeat(1000));
    let errors = chiaro_wgsl_reader::parse(&source).unwrap_err();
    assert_eq!(errors.len(), 20);
    assert_eq!(errors[19].notes(), ["checking stops after 20 errors"]);
}
