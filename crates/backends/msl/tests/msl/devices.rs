//! What each device gets in place of the patterns that Metal gets wrong on it.

use chiaro_lowering::Options as Shared;
use chiaro_lowering::devices::{Device, Vendor, Version};
use chiaro_msl_writer::Options;

use crate::show_with;

const DIVISION: &str = include_str!("cases/u32_division.wgsl");

fn of(vendor: Vendor) -> Device {
    Device::default().with_vendor(Some(vendor))
}

fn show(source: &str, device: Device) -> String {
    show_with(source, Shared::default().with_device(device), Options::default())
}

/// Takes a snapshot for `device`, which must have none of the `patterns`. A device without faults
/// of its own must have all.
#[track_caller]
fn assert_avoids(name: &str, source: &str, device: Device, patterns: &[&str]) {
    let (sound, faulty) = (show(source, of(Vendor::NVIDIA)), show(source, device));
    for pattern in patterns {
        assert!(sound.contains(pattern), "{pattern} is not in {sound}");
        assert!(!faulty.contains(pattern), "{pattern} is in {faulty}");
    }
    insta::assert_snapshot!(name, faulty, name);
}

#[test]
fn no_device_returns_directly_in_a_case() {
    let source = include_str!("cases/return_in_switch.wgsl");
    let text = show(source, Device::default());
    assert!(text.contains("volatile") && text == show(source, of(Vendor::NVIDIA)), "{text}");
    insta::assert_snapshot!(text);
}

#[test]
fn apple_divides_a_sum_with_a_zero_from_the_host() {
    assert_avoids("apple_division", DIVISION, of(Vendor::APPLE), &["] / 3u", "] % 3u"]);
    let mended = of(Vendor::APPLE).with_system_version(Some(Version::new(26, 6, 1)));
    for device in [mended, Device::default()] {
        assert_eq!(show(DIVISION, device), show(DIVISION, of(Vendor::NVIDIA)));
    }
}

#[test]
fn apple_9_unpacks_by_shifts() {
    let source = "@fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
        return vec4(unpack2x16snorm(i), unpack2x16unorm(i));
    }";
    let family = |name: &str| of(Vendor::APPLE).with_architecture(Some(name.into()));
    assert_avoids("apple_9", source, family("apple9"), &["snorm2x16_to", "unorm2x16_to"]);
    assert_eq!(show(source, family("apple8")), show(source, of(Vendor::NVIDIA)));
}

#[test]
fn amd() {
    let source = "enable f16, subgroups;
        @group(0) @binding(0) var<storage, read_write> v: vec4f;
        var<workgroup> flag: bool;
        @compute @workgroup_size(1) fn f() {
            flag = v.x > 0;
            let word = bitcast<u32>(subgroupMin(subgroupMax(v.x)));
            v = vec4(unpack2x16snorm(word), f32(tanh(f16(v.z))), clamp(v.w, v.x, v.y));
        }";
    assert_avoids(
        "amd",
        source,
        of(Vendor::AMD),
        &["bool flag", "simd_min", "snorm2x16_to", "tanh(clamp(half"],
    );
}

#[test]
fn intel() {
    let source = "enable f16;
        const WEIGHTS = array(0.5h, 1.5h, 2.5h);
        @fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
            var flags: vec4<bool>;
            flags[i] = true;
            return vec4f(flags) * f32(WEIGHTS[i]);
        }";
    assert_avoids("intel", source, of(Vendor::INTEL), &["flags[", "constant wgsl_array<half"]);
}
