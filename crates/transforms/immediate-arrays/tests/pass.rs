//! Each way to read an array in immediate data.

use chiaro_immediate_arrays::{ImmediateArrays, Transform};
use chiaro_testing::{Check, assert_pass, parse, refusal};

const DECLARATIONS: &str = "struct #Light size 16 align 8 {
  at: vec2<f32> offset 0
  power: array<f32, 2> offset 8
}
struct #Push size 112 align 8 {
  count: u32 offset 0
  color: array<f32, 3> offset 4
  spaced: array<f32, 2, stride 16> offset 16
  lights: array<#Light, 2> offset 48
  grid: array<array<f32, 2>, 2> offset 88
  one: array<f32, 1> offset 108
}
var %push: ptr<immediate, #Push>
var %out: ptr<storage, array<f32, 16>, read_write> @binding(0, 0)
var %copy: ptr<storage, #Push, read_write> @binding(0, 1)
";

/// A shader in which each of two invocations stores the `%x` that `body` makes from its `%i`.
fn shader(functions: &str, body: &str) -> String {
    format!(
        "{DECLARATIONS}{functions}
        fn $main(%i: u32 @builtin(local_invocation_index)) @compute(2u, 1u, 1u) {{
          {body}
          %to: ptr<storage, f32, read_write> = index %out, %i
          store %to, %x
        }}"
    )
}

/// Runs the shader before and after the pass, which must leave no array in immediate data.
#[track_caller]
fn check(functions: &str, body: &str) {
    let after = Check::from(&*shader(functions, body)).run(&ImmediateArrays::default());
    assert!(
        !after.contains("ptr<immediate, array") && after.contains("ptr<immediate, #Push_flat>")
    );
}

#[test]
fn constant_and_dynamic_indices() {
    let body = "%1: ptr<immediate, array<f32, 3>> = member %push, 1
        %2: ptr<immediate, f32> = member %1, 2
        %3: f32 = load %2
        %4: ptr<immediate, array<f32, 2, stride 16>> = member %push, 2
        %5: ptr<immediate, f32> = index %4, %i
        %6: f32 = load %5
        %x: f32 = add %3, %6";
    assert_pass!(ImmediateArrays::default(), &*shader("", body));
}

#[test]
fn steps_after_a_dynamic_index() {
    let light = "%1: ptr<immediate, array<#Light, 2>> = member %push, 3
        %2: ptr<immediate, #Light> = index %1, %i";
    for rest in [
        "%3: ptr<immediate, array<f32, 2>> = member %2, 1
        %4: ptr<immediate, f32> = index %3, %i
        %x: f32 = load %4",
        "%3: ptr<immediate, vec2<f32>> = member %2, 0
        %4: ptr<immediate, f32> = index %3, %i
        %x: f32 = load %4",
        "%3: #Light = load %2
        %4: array<f32, 2> = member %3, 1
        %x: f32 = member %4, 1",
    ] {
        check("", &format!("{light}\n{rest}"));
    }
}

#[test]
fn a_whole_load() {
    check("", "%1: #Push = load %push\nstore %copy, %1\n%x: f32 = let 1.0f");
}

#[test]
fn a_pointer_that_is_passed() {
    let function = "fn $second(%row: ptr<immediate, array<f32, 2>>) -> f32 {
          %1: ptr<immediate, f32> = member %row, 1
          %2: f32 = load %1
          return %2
        }";
    let body = "%1: ptr<immediate, array<array<f32, 2>, 2>> = member %push, 4
        %2: ptr<immediate, array<f32, 2>> = index %1, %i
        %x: f32 = call $second, %2";
    check(function, body);
}

#[test]
fn an_array_that_is_too_long_is_refused() {
    let source = "var %push: ptr<immediate, array<u32, 1024>>\nfn $f() {\n}\n";
    let message = refusal(source, ImmediateArrays::default().run(&mut parse(source)));
    assert!(message.starts_with("WGSL cannot express `array<u32, 1024>` in immediate data"));
}
