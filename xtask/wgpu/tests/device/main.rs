//! The export on a real wgpu device. `cargo xtask wgpu` runs these on lavapipe.

mod layouts;
mod macros;
mod overrides;
mod stages;
mod video;

use chiaro_wgpu_checks::{GPU, export, words};

#[test]
fn a_pointer_into_a_buffer_and_an_override_run() {
    let numbers: Vec<u32> = (0..64).map(|at| at * at % 97).collect();
    let sums = (0..numbers.len()).map(|at| numbers[..=at].iter().sum()).collect();
    let (source, buffer) =
        (include_str!("../../../../examples/sums.wgsl"), GPU.buffer(&words(&numbers)));
    assert_eq!(GPU.run(source, "main", &[("width", 64.0)], &[buffer]), Ok(sums));
}

/// wgpu has no text to go with a `naga::Module`, and must still be able to word its errors.
#[test]
fn what_the_device_lacks_is_an_error_and_no_panic() {
    for (lacking, source) in [
        ("SUBGROUP", "enable subgroups; fn sum(x: u32) -> u32 { return subgroupAdd(x); }"),
        ("IMMEDIATES", "var<immediate> tint: vec4f;"),
        ("TEXTURE_EXTERNAL", "@group(0) @binding(0) var frame: texture_external;"),
    ] {
        let mut module = None;
        assert!(GPU.catching(|| module = Some(GPU.module(export(source)))).is_err());
        let info = pollster::block_on(module.unwrap().get_compilation_info());
        assert!(info.messages[0].message.contains(lacking), "{info:?}");
    }
}

#[test]
fn a_chain_of_lets_runs() {
    let lets: String = (0..70).map(|at| format!("let x{} = x{at} * 3 + 1;", at + 1)).collect();
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> state: u32;
        @compute @workgroup_size(1) fn main() {{ let x0 = state; {lets} state = x70; }}"
    );
    let expected = (0..70).fold(7u32, |x, _| x.wrapping_mul(3).wrapping_add(1));
    assert_eq!(GPU.run(&source, "main", &[], &[GPU.buffer(&words(&[7]))]), Ok(vec![expected]));
}
