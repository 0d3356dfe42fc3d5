//! What naga's modules of GLSL have and WGSL lacks, as the import spells it out.

use crate::{compute, run};

/// The first `N` floats after a body has run. `one` is 1, but the compiler cannot know.
fn floats<const N: usize>(body: &str) -> [f32; N] {
    let block = "layout(binding = 0) buffer B { float o[8]; uint eight; };";
    let words = run(&compute(block, &format!("float one = float(eight) / 8.0; {body}")).unwrap());
    std::array::from_fn(|at| f32::from_bits(words[at]))
}

#[test]
fn inverses_and_outer_products() {
    let body = "mat2 m = inverse(mat2(one, 2, 3, 4));
        o[0] = m[0][0]; o[1] = m[0][1]; o[2] = m[1][0]; o[3] = m[1][1];";
    assert_eq!(floats(body), [-2.0, 1.0, 1.5, -0.5]);
    let body = "mat3 m = mat3(one, 2, 3, 0, 1, 4, 5, 6, 0); vec3 v = (-inverse(m))[1];
        o[0] = v.x; o[1] = v.y; o[2] = v.z;";
    assert_eq!(floats(body), [-20.0, 15.0, 4.0]);
    let body = "mat2 m = outerProduct(vec2(one, 2), vec2(3, 5)); o[0] = m[0][1]; o[1] = m[1][0];";
    assert_eq!(floats(body), [6.0, 5.0]);
}

#[test]
fn scalars_where_wgsl_wants_vectors() {
    let body = "o[0] = -one; o[1] = (one * vec2(2, 6)).y;
        o[2] = max(vec2(one, 5), 2.0).x; o[3] = float(-eight % 10u);";
    assert_eq!(floats(body), [-1.0, 6.0, 2.0, 8.0]);
}

#[test]
fn infinities_and_nans() {
    let body = "float inf = uintBitsToFloat(0xff7ffff8u + eight);
        float nan = uintBitsToFloat(0x7fc00000u + eight);
        o[0] = float(isinf(inf)); o[1] = float(isnan(inf));
        o[2] = float(isinf(nan)); o[3] = float(isnan(nan)); o[4] = float(isinf(one));";
    assert_eq!(floats(body), [1.0, 0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_long_array_changes_its_stride_in_a_loop() {
    let block = "layout(std140, binding = 0) buffer B { uint a[17]; };";
    let module = compute(block, "uint copy[17] = a; a[0] = copy[16];").unwrap();
    assert!(module.to_string().contains("loop"));
}

#[test]
fn a_barrier_waits_for_the_workgroup() {
    let ir = compute("", "barrier();").unwrap().to_string();
    assert!(ir.contains("workgroupBarrier"), "{ir}");
}
