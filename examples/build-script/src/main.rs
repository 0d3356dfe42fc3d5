//! The program holds the SPIR-V, and no compiler.

static TRIANGLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/triangle.spv"));
static GRAY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gray.spv"));

fn main() {
    println!("triangle.wesl became {} bytes of SPIR-V, and {} in gray", TRIANGLE.len(), GRAY.len());
}

#[test]
fn the_variants_are_spirv_and_differ() {
    assert_eq!(TRIANGLE[..4], 0x0723_0203u32.to_le_bytes());
    assert!(GRAY[..4] == TRIANGLE[..4] && GRAY != TRIANGLE);
}
