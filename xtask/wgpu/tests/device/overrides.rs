//! Pipelines of modules with overrides, which naga evaluates.

use crate::GPU;

/// The first two words of a buffer of zeros, after one workgroup.
fn run(source: &str, entry: &str, constants: &[(&str, f64)]) -> Result<[u32; 2], String> {
    let source =
        format!("@group(0) @binding(0) var<storage, read_write> out: array<i32, 16>; {source}");
    GPU.run(&source, entry, constants, &[GPU.buffer(&[0; 64])]).map(|out| [out[0], out[1]])
}

#[test]
fn a_let_is_a_runtime_value() {
    let source = "override zero = 0; override twenty = 20; override all_bits = 32u;
        @compute @workgroup_size(1) fn divide() { let d = zero; if d != 0 { out[0] = 100 / d; } }
        @compute @workgroup_size(1) fn index() { let i = twenty; if i < 16 { out[i] = 1; } }
        @compute @workgroup_size(1) fn shift() { let n = all_bits; out[0] = select(0, 1 << n, n < 32); }
        @compute @workgroup_size(1) fn root() { let x = -1.0; out[0] = zero; if x > 0 { out[1] = i32(sqrt(x)); } }";
    for (entry, constant, expected) in [
        ("divide", ("zero", 4.0), [25, 0]),
        ("index", ("twenty", 1.0), [0, 1]),
        ("shift", ("all_bits", 3.0), [8, 0]),
        ("root", ("zero", 5.0), [5, 0]),
    ] {
        assert_eq!(run(source, entry, &[]), Ok([0, 0]), "{entry}");
        assert_eq!(run(source, entry, &[constant]), Ok(expected), "{entry}");
    }
}

#[test]
fn a_default_may_call_any_const_builtin() {
    for (default, at_a_half, at_a_quarter) in [
        ("mix(2.0, 6.0, blend)", 4, 3),
        ("smoothstep(0.0, 1.0, blend) * 32", 16, 5),
        ("bitcast<i32>(blend)", 0x3f00_0000, 0x3e80_0000),
        ("ldexp(blend, 5)", 16, 8),
        ("determinant(mat2x2(blend, 1, 2, 40))", 18, 8),
        ("pack4x8unorm(vec4(blend, 1, 0, 0))", 0xff80, 0xff40),
    ] {
        let source = format!(
            "override blend = 0.5; override radius = {default};
            @compute @workgroup_size(1) fn main() {{ out[0] = i32(radius); }}"
        );
        assert_eq!(run(&source, "main", &[]), Ok([at_a_half, 0]), "{default}");
        assert_eq!(run(&source, "main", &[("blend", 0.25)]), Ok([at_a_quarter, 0]), "{default}");
        assert_eq!(run(&source, "main", &[("radius", 9.0)]), Ok([9, 0]), "{default}");
    }
}

#[test]
fn a_short_circuit_skips_its_right_side() {
    let source = "override count = 0;
        override is_sparse = count != 0 && 100 / count > 9;
        @compute @workgroup_size(1) fn in_override() { out[0] = i32(is_sparse); }
        @compute @workgroup_size(1) fn in_function() { if count != 0 && 100 / count > 9 { out[0] = 1; } }";
    for entry in ["in_override", "in_function"] {
        for (count, expected) in [(0.0, 0), (5.0, 1), (50.0, 0)] {
            assert_eq!(run(source, entry, &[("count", count)]), Ok([expected, 0]), "{entry}");
        }
    }
}

#[test]
fn sizes_follow_their_expressions() {
    let source = "override blend = 0.5; override limit = 0;
        var<workgroup> parts: array<i32, i32(mix(4.0, 12.0, blend))>;
        @compute @workgroup_size(select(i32(mix(4.0, 12.0, blend)), 1, limit != 0 && 8 / limit > 2))
        fn main(@builtin(local_invocation_index) at: u32) {
            parts[at] = i32(at) + 1;
            let count = i32(mix(4.0, 12.0, blend));
            // A `let` of an override is uniform, whatever becomes of it.
            if count > 1 { workgroupBarrier(); }
            for (var i = 0; at == 0 && i < count; i++) { out[0] += parts[i]; }
        }";
    assert_eq!(run(source, "main", &[]), Ok([36, 0]));
    assert_eq!(run(source, "main", &[("blend", 0.25)]), Ok([21, 0]));
    assert_eq!(run(source, "main", &[("limit", 1.0)]), Ok([1, 0]));
}

#[test]
fn the_host_may_give_values_that_the_entry_point_does_not_use() {
    let source = "@id(7) override used: i32; override unused = 1; override elsewhere: i32;
        @compute @workgroup_size(1) fn main() { out[0] = used; }
        @compute @workgroup_size(1) fn other() { out[0] = elsewhere; }";
    assert_eq!(run(source, "main", &[("7", 3.0), ("unused", 2.0)]), Ok([3, 0]));
    assert!(run(source, "main", &[]).is_err());
}
