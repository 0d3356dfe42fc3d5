//! The workarounds for the faults of Direct3D's drivers.

use chiaro_hlsl_writer::{Options, Version};
use chiaro_lowering::Options as Shared;
use chiaro_lowering::devices::{Device, Vendor};

use crate::compile;

fn text(source: &str, vendor: Option<Vendor>, model: Option<Version>) -> String {
    let shared = Shared::default().with_device(Device::default().with_vendor(vendor));
    compile(source, shared, Options::default().with_shader_model(model)).unwrap().text
}

#[test]
fn workgroup_memory_is_flat_unless_the_device_is_known_to_be_another() {
    let source = "var<workgroup> tile: array<vec2f, 4>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { tile[i].y = 1; }";
    for vendor in [None, Some(Vendor::INTEL)] {
        assert!(text(source, vendor, None).contains("groupshared float tile[8];"));
    }
    assert!(text(source, Some(Vendor::AMD), None).contains("groupshared float2 tile[4];"));
}

#[test]
fn amd_gets_no_extreme_of_an_extreme() {
    let source = "enable subgroups;
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return subgroupMax(subgroupMin(x)); }";
    assert!(!text(source, None, None).contains("WaveActiveMax"));
    assert!(text(source, Some(Vendor::NVIDIA), None).contains("WaveActiveMax"));
}

#[test]
fn only_fxc_loses_trunc_and_reflect() {
    let source = "@fragment fn main(@location(0) v: vec2f) -> @location(0) vec2f {
        return reflect(trunc(v), modf(v).whole % v);
    }";
    let calls = |text: String| ["trunc(", "reflect("].map(|call| text.contains(call));
    let fxc = Some(Version::new(5, 1));
    assert_eq!(calls(text(source, None, None)), [true, true]);
    assert_eq!(calls(text(source, None, fxc)), [false, false]);
    assert_eq!(calls(text(source, Some(Vendor::AMD), fxc)), [false, true]);
}
