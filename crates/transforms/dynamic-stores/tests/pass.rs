//! `assert_pass!` runs a shader before and after the pass, and compares the IR with a snapshot.

use chiaro_dynamic_stores::{DynamicStores, Transform};
use chiaro_testing::{Check, assert_pass, parse};

/// A shader whose `body` stores its own `data[at]`, with `i` from -1 to 4 and `j` from 0 to 2.
fn shader(declarations: &str, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<mat4x4f, 6>;
        {declarations}
        @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) at: u32) {{
            let i = i32(at) - 1;
            let j = at % 3;
            {body}
        }}"
    )
}

fn for_fxc() -> DynamicStores {
    DynamicStores::default().with_vectors(true).with_matrices(true).with_arrays_in_structs(true)
}

#[test]
fn only_an_index_that_may_be_out_of_range_is_clamped() {
    let body = "var v = data[at][0]; v[i] = 7; v[j] += 1; data[at][0] = v; data[at][1][j] = 8;";
    assert_pass!(DynamicStores::default().with_vectors(true), &*shader("", body));
}

#[test]
fn bool_vectors_leave_other_vectors_alone() {
    let body = "var v = vec3f(); v[j] = 1; flags[at][j] = true; data[at][0] = vec4(v, 0) + vec4f(flags[at]);";
    let source = shader("var<workgroup> flags: array<vec4<bool>, 6>;", body);
    assert_pass!(DynamicStores::default().with_bool_vectors(true), &*source);
}

#[test]
fn a_column_is_chosen_among_all() {
    let body = "m[i] = vec4(5); m[j & 1].y = 6; data[at][0] = m[0]; data[at][1] = m[1];";
    let source = shader("var<private> m: mat2x4f;", body);
    assert_pass!(DynamicStores::default().with_matrices(true), &*source);
}

const STRUCT: &str = "struct S { first: f32, all: array<vec4f, 3> }";

#[test]
fn an_array_is_copied_out_of_a_struct_variable_only() {
    let body = "var s: S; var row: array<S, 2>; s.all[i].z = 1; row[1].all[j] = s.all[1];
        data[at] = mat4x4(s.all[0], s.all[2], row[1].all[1], row[1].all[2]);";
    assert_pass!(DynamicStores::default().with_arrays_in_structs(true), &*shader(STRUCT, body));
}

#[test]
fn a_callee_that_writes_gets_a_copy() {
    let functions = "fn put(p: ptr<function, vec4f>) { p.x = 3; }
        fn relay(p: ptr<function, vec4f>) { put(p); }
        fn take(p: ptr<function, vec4f>) -> vec4f { return *p; }";
    let body = "var s: S; relay(&s.all[i]); data[at][0] = take(&s.all[j]);";
    assert_pass!(for_fxc(), &*shader(&format!("{STRUCT} {functions}"), body));
}

#[test]
fn the_copy_of_private_memory_is_private() {
    let declarations = "var<private> m: mat4x4f; fn bump(p: ptr<private, vec4f>) { *p += 1; }";
    let source = shader(declarations, "bump(&m[j]); bump(&m[i]); data[at] = m;");
    assert_eq!(Check::from(&*source).run(&for_fxc()).matches("var %copy").count(), 2);
}

#[test]
fn a_pointer_that_is_not_written_is_not_stored_back() {
    let declarations = "var<private> m: mat4x4f;
        fn ignore(p: ptr<private, vec4f>) { m[1] = vec4(9); }";
    let source = shader(declarations, "ignore(&m[j]); data[at] = m;");
    assert!(!Check::from(&*source).run(&for_fxc()).contains("copy"));
}

#[test]
fn aliased_pointers_are_passed_as_they_are() {
    let text = "var %data: ptr<storage, vec2<f32>, read_write> @binding(0, 0)
        var %m: ptr<private, mat2x2<f32>>
        fn $set(%p: ptr<private, vec2<f32>>) {
          %1: vec2<f32> = load %data
          store %p, %1
          %2: ptr<private, vec2<f32>> = member %m, 0
          %3: vec2<f32> = load %2
          %4: vec2<f32> = add %3, %1
          store %data, %4
        }
        fn $main() @compute(1u, 1u, 1u) {
          %1: u32 = let 0u
          %2: ptr<private, vec2<f32>> = index %m, %1
          call $set, %2
        }";
    assert!(!Check::from(text).run(&for_fxc()).contains("copy"));
}

#[test]
fn every_step_of_a_long_path_is_rewritten_at_once() {
    let declarations = "struct S { all: array<array<mat4x4f, 2>, 3> }";
    let body = "var s: S;
        for (var k = 0; k < 3 && s.all[0][0][0][0] < 9; s.all[j][k & 1][i][k] = f32(k)) { k++; }
        data[at] = s.all[j][0] + s.all[j][1] * 2;";
    let mut module = Check::from(&*shader(declarations, body)).run_with(|it| for_fxc().run(it));
    let once = module.to_string();
    assert_eq!(once.matches("select").count(), 5);
    for_fxc().run(&mut module).unwrap();
    assert_eq!(module.to_string(), once);
}

#[test]
fn it_is_idle_on_buffers_and_plain_arrays() {
    let module = parse(&shader("", "var a: array<f32, 4>; a[i] = 1; data[at][i][j] = a[j];"));
    assert!(!for_fxc().with_bool_vectors(true).is_needed(&module));
}
