//! Which indices and coordinates get a check.

use chiaro_robustness::{Robustness, Transform};
use chiaro_testing::{Check, Hazard, assert_pass, parse};

#[test]
fn indices() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> data: array<i32>;
        @compute @workgroup_size(1) fn main() {
            let table = array(1, 2, 3);
            var v = vec2(4, 5);
            data[100] = table[-data[0]] + v[data[2]];
        }";
    assert_pass!(Robustness::default(), Check::from(shader).removing(Hazard::Index));
}

#[test]
fn textures() {
    let shader = "
        @group(0) @binding(0) var source: texture_2d_array<f32>;
        @group(0) @binding(1) var destination: texture_storage_2d<rgba8unorm, write>;
        @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
            textureStore(destination, vec2(i, 0), textureLoad(source, vec2(i32(i) - 1), i, i));
        }";
    assert_pass!(Robustness::default(), Check::from(shader).removing(Hazard::Texel));
}

/// How many checks this body gets. `a` has eight elements, and `n` and `u` may be anything.
fn checks(body: &str) -> u32 {
    let shader = format!(
        "var<private> a: array<u32, 8>; var<private> n: i32; var<private> u: u32;
        fn change(p: ptr<function, i32>) {{ *p = n; }}
        @compute @workgroup_size(8, 2) fn main(@builtin(local_invocation_id) id: vec3u) {{ {body} }}"
    );
    Robustness::default().run(&mut parse(&shader)).unwrap().added
}

#[test]
fn an_index_that_is_surely_inside_gets_no_check() {
    for body in [
        "a[n & 7] = a[u % 8] + a[min(u, 7)] + a[clamp(n, 0, 7)] + a[u >> 29];",
        "a[id.x] = a[id.y * 4 + 3] + a[select(1, 2, n > 0)];",
        "for (var i = 0; i < 8; i++) { a[i] = 1; }",
        "for (var i = 7; i >= 1; i -= 2) { a[i] = a[i - 1]; }",
        "for (var i = 0u; i < 2; i++) { for (var j = 0u; j <= 3; j++) { a[i * 4 + j] = 1; } }",
        "var i = 0; loop { if i >= 8 { break; } a[i] = 1; continuing { i++; } }",
    ] {
        assert_eq!(checks(body), 0, "{body}");
    }
}

#[test]
fn any_other_index_gets_one() {
    for body in [
        "a[n % 8] = 1;",
        "a[min(n, 7)] = 1;",
        "a[id.x + id.y] = 1;",
        "a[id.x - 1] = 1;",
        "for (var i = 0; i <= 8; i++) { a[i] = 1; }",
        "for (var i = n; i < 8; i++) { a[i] = 1; }",
        "for (var i = 0; i < 8; i++) { i += n; a[i] = 1; }",
        "for (var i = 0; i < 8; i++) { change(&i); a[i] = 1; }",
        "for (var i = 7u; i >= 0; i--) { a[i] = 1; }",
        "var i = 0; for (; i < 8; i++) {} a[i] = 1;",
        "var i = 0; loop { if i >= 8 { a[i] = 1; break; } continuing { i++; } }",
        "var i = 0; loop { if i >= 8 { break; } continuing { i++; a[i] = 1; } }",
        "var i = 0; let stale = i < 8; loop { if stale {} else { break; } a[i] = 1; continuing { i++; } }",
    ] {
        assert_eq!(checks(body), 1, "{body}");
    }
}

#[test]
fn layers_samples_and_levels() {
    let shader = "
        @group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
        @group(0) @binding(1) var row: texture_storage_1d<r32float, write>;
        @group(0) @binding(2) var layers: texture_storage_2d_array<r32float, write>;
        @group(0) @binding(3) var levels: texture_2d<f32>;
        @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
            textureStore(row, i, textureLoad(samples, vec2(0), i));
            textureStore(layers, textureDimensions(levels, i), i, vec4(1));
        }";
    assert_pass!(Robustness::default(), Check::from(shader).removing(Hazard::Texel));
}

#[test]
fn each_switch_turns_off_its_own_checks() {
    let shader = "
        @group(0) @binding(0) var t: texture_1d<f32>;
        fn f(v: vec4i, i: u32) -> vec4f { return textureLoad(t, v[i] + v[i & 3], 0); }";
    let run = |pass: Robustness| {
        let mut module = parse(shader);
        let checks = pass.run(&mut module).unwrap();
        (checks.added, checks.avoided, module.to_string().contains("textureDimensions"))
    };
    assert_eq!(run(Robustness::default().with_textures(false)), (1, 1, false));
    assert_eq!(run(Robustness::default().with_indices(false)), (0, 0, true));
}

#[test]
fn binding_arrays_and_texture_atomics() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array;
        struct List { items: array<u32> }
        @group(0) @binding(0) var<storage, read_write> sized: binding_array<List, 2>;
        @group(0) @binding(1) var open: binding_array<texture_storage_2d<r32uint, atomic>>;
        @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
            textureAtomicAdd(open[i], vec2(9 * i, 0), 1u);
            sized[i].items[9 * i] = i;
        }";
    let check = Check::from(shader).removing(Hazard::Index);
    assert_pass!(Robustness::default(), check);
}
