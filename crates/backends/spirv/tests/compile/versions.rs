//! What each version of SPIR-V writes, refuses, and asks of Vulkan.

use chiaro_spirv_writer::{Options, Version};

use crate::compile;
use crate::constructs::{assert_listing, listing, nameless};

fn options(version: Version) -> Options {
    nameless().with_version(Some(version))
}

#[test]
fn each_version_uses_what_it_has() {
    let source = "@group(0) @binding(0) var<storage> words: array<u32>;
        @fragment fn main(@location(0) v: vec2f) -> @location(0) vec2f {
            if dot4U8Packed(words[0], words[1]) > 9 { discard; }
            return select(v, v.yx, v.x > 0);
        }";
    let [v0, v1, v2, v3, v4, v5, v6] = Version::ALL.map(|it| listing(source, &options(it)));
    assert!(v0 == v1 && v0 == v2 && v4 == v5);
    assert_eq!(v3, listing(source, &nameless()));
    for (name, listing) in [("1_0", v0), ("1_3", v3), ("1_4", v4), ("1_6", v6)] {
        assert_listing(&format!("version_{name}"), &listing);
    }
}

/// The snapshot agrees with `vk.xml`, in what enables each capability and in what was promoted when.
#[test]
fn only_what_a_vulkan_lacks_is_an_extension() {
    let source = "enable f16;
        @group(0) @binding(0) var<storage> half: f16;
        @group(0) @binding(1) var all: binding_array<texture_2d<f32>, 4>;
        @vertex fn place(@builtin(draw_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(f32(half) + f32(dot4U8Packed(i, i)));
        }
        @fragment fn paint(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
            if i > 3 { discard; }
            return textureLoad(all[i], vec2(0), 0);
        }";
    let source = format!("// dialect: wgpu\nenable draw_index, wgpu_binding_array; {source}");
    let mut text = String::new();
    for (minor, version) in (0..).zip(Version::ALL) {
        let output = compile(&source, &options(version)).unwrap();
        assert_eq!(output.words[1], 0x1_0000 | minor << 8);
        let all = output.requirements;
        text += &format!("{}\n", all.version.unwrap());
        for needed in all.features.iter().chain(&all.extensions) {
            text += &format!("    {needed}\n");
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn what_a_version_lacks_is_refused() {
    let source = "enable subgroups; @fragment fn main() { _ = subgroupAny(true); }";
    assert_eq!(
        chiaro_testing::refusal(source, compile(source, &options(Version::V1_2))),
        "SPIR-V 1.2 has no subgroups at `subgroupAny(true)`"
    );
    assert!(compile(source, &options(Version::V1_3)).is_ok());
}
