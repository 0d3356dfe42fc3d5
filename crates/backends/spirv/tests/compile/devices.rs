//! What each device gets in place of the patterns that its driver gets wrong.

use chiaro_lowering::devices::{Device, System, Vendor, Version};
use chiaro_transform::Pipeline;

use crate::constructs::{assert_listing, nameless};

const ADRENO: &str = include_str!("cases/adreno.wgsl");
const MALI: &str = include_str!("cases/mali.wgsl");

fn of(vendor: Vendor) -> Device {
    Device::default().with_vendor(Some(vendor))
}

fn listing(source: &str, device: Device) -> String {
    let shared = chiaro_lowering::Options::default()
        .with_texture_checks(false)
        .with_zero_workgroup_memory(false)
        .with_device(device);
    let (module, mut pipeline) = (chiaro_testing::parse(source), Pipeline::new().with_verify(true));
    let output = chiaro_spirv_writer::compile(module, &shared, &nameless(), &mut pipeline);
    crate::listing::of(&output.unwrap())
}

/// Takes a snapshot for `device`, which must have none of the `patterns`. A device without faults
/// must have all.
#[track_caller]
fn assert_avoids(name: &str, source: &str, device: Device, patterns: &[&str]) {
    let (sound, faulty) = (listing(source, of(Vendor::NVIDIA)), listing(source, device));
    for pattern in patterns {
        assert!(sound.contains(pattern), "{pattern} is not in {sound}");
        assert!(!faulty.contains(pattern), "{pattern} is in {faulty}");
    }
    assert_listing(name, &faulty);
}

const ADRENO_PATTERNS: [&str; 4] = [
    "OpFunctionParameter mat4",
    "OpExtInst vec4<f32> %1 NClamp",
    "OpAccessChain ptr<Uniform,f32>",
    "OpImageSampleDref",
];
const MALI_PATTERNS: [&str; 3] =
    ["PackUnorm4x8", "UnpackSnorm4x8", "OpFunctionParameter ptr<UniformConstant"];

#[test]
fn by_default_only_what_keeps_the_results_is_rewritten() {
    let adreno = listing(ADRENO, Device::default());
    assert_eq!(ADRENO_PATTERNS.map(|it| adreno.contains(it)), [false, false, false, true]);
    let mali = listing(MALI, Device::default());
    assert_eq!(MALI_PATTERNS.map(|it| mali.contains(it)), [false; 3]);
}

#[test]
fn qualcomm() {
    assert_avoids("qualcomm", ADRENO, of(Vendor::QUALCOMM), &ADRENO_PATTERNS);
    let cubes = "@group(0) @binding(0) var t: texture_depth_cube_array;
        @group(0) @binding(1) var s: sampler_comparison;
        @fragment fn main(@location(0) p: vec4f) -> @location(0) f32 {
            return textureSampleCompareLevel(t, s, p.xyz, 1, p.w);
        }";
    assert!(listing(cubes, of(Vendor::QUALCOMM)).contains("OpImageSampleDref"));
    let small = of(Vendor::QUALCOMM).with_is_32_bit(true);
    assert_avoids("qualcomm_32_bit", cubes, small, &["OpImageSampleDref"]);
}

#[test]
fn arm() {
    assert_avoids("arm", MALI, of(Vendor::ARM), &MALI_PATTERNS);
}

#[test]
fn imagination() {
    let source = "@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) u32 {
        switch i { case 1 { return 5; } case 4000000000 { break; } default { return 6; } }
        return 7;
    }";
    assert_avoids("imagination", source, of(Vendor::IMAGINATION), &["4000000000 %"]);
}

#[test]
fn samsung() {
    let source = "var<workgroup> flag: atomic<u32>;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            if i == 0 { atomicStore(&flag, 1); }
        }";
    assert_avoids("samsung", source, of(Vendor::SAMSUNG), &["OpAtomicStore", "OpIEqual"]);
    let mended = of(Vendor::SAMSUNG).with_driver_version(Some(Version::new(25, 0, 0)));
    assert!(listing(source, mended).contains("OpIEqual"));
}

#[test]
fn amd() {
    let signs = "@fragment fn main(@location(0) x: f32) -> @location(0) vec3f {
        return vec3(-x, abs(x), length(x));
    }";
    assert_avoids("amd_mesa", signs, of(Vendor::AMD), &["OpFNegate", "FAbs", "Length"]);
    let mended = of(Vendor::AMD).with_driver_version(Some(Version::new(25, 3, 0)));
    assert_eq!(listing(signs, mended), listing(signs, of(Vendor::NVIDIA)));
    let extremes = "enable subgroups;
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
            return subgroupMin(subgroupMax(x));
        }";
    let windows = of(Vendor::AMD).with_system(Some(System::Windows));
    assert_avoids("amd_windows", extremes, windows, &["OpGroupNonUniformFMin"]);
}

#[test]
fn intel() {
    let source = "enable f16; @group(0) @binding(0) var<uniform> tint: vec4h;
        @fragment fn main() -> @location(0) vec4f { return vec4f(saturate(tint)); }";
    assert_avoids("intel", source, of(Vendor::INTEL), &["Clamp"]);
}
