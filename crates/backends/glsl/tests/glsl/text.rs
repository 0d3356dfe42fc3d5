//! Whole shaders, and single rules of the text.

use chiaro_glsl_writer::{HostSampler, Options, Version};
use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_testing::refusal;
use chiaro_testing::shaders::{DRAWING, STATEMENTS};

use crate::compile;

#[test]
fn statements() {
    insta::assert_snapshot!(
        compile(STATEMENTS, Shared::default(), Options::default()).unwrap().text
    );
}

#[test]
fn drawing() {
    let entry = |name: &str| Shared::default().with_entry_point(Some(name.into()));
    let vertex = compile(DRAWING, entry("place"), Options::default()).unwrap();
    let fragment =
        compile(DRAWING, entry("paint"), Options::default().with_first_slots(vertex.next_slots))
            .unwrap();
    assert_eq!((vertex.draw_parameters_slot, fragment.resources[0].slot), (Some(1), 2));
    let pairs: Vec<_> = fragment.samplers.iter().map(|it| (it.texture, it.sampler)).collect();
    assert_eq!(pairs, [(Binding::new(1, 0), Some(Binding::new(1, 1)))]);
    insta::assert_snapshot!(vertex.text + &fragment.text);
}

#[test]
fn several_entry_points_are_listed() {
    let error = compile(DRAWING, Shared::default(), Options::default()).unwrap_err();
    assert_eq!(error.help(), Some("choose one of `place`, `paint`"));
}

#[test]
fn the_version_rises_unless_it_was_chosen() {
    let source = "@fragment fn f(@location(0) x: f32) -> @location(0) f32 { return dpdxFine(x); }";
    assert_eq!(
        compile(source, Shared::default(), Options::default()).unwrap().version,
        Version::Desktop450
    );
    assert_eq!(
        refusal(
            source,
            compile(
                source,
                Shared::default(),
                Options::default().with_version(Some(Version::Es310))
            )
        ),
        "`dpdxFine` needs desktop GLSL, but ES 3.10 was chosen at `dpdxFine(x)`"
    );
}

#[test]
fn es_takes_level_counts_from_a_uniform() {
    let source = "@group(0) @binding(0) var t: texture_1d<f32>;
        @fragment fn f() -> @location(0) u32 { return textureNumLevels(t); }";
    let output =
        compile(source, Shared::default(), Options::default().with_version(Some(Version::Es310)))
            .unwrap();
    assert_eq!(output.samplers[0].count_uniform.as_deref(), Some("wgsl_f0_t_count"));
    assert!(output.text.contains("sampler2D wgsl_f0_t;"));
}

#[test]
fn a_constant_that_holds_a_large_zero_is_spelled_once() {
    let source = "struct Table { scale: f32, rows: array<f32, 100> }
        const one = Table(1.25, array<f32, 100>()); const two = array(one, one);
        @fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) f32 {
            var copy = one;
            return two[i].scale + two[i + 1].rows[i] + copy.scale;
        }";
    let text = compile(source, Shared::default(), Options::default()).unwrap().text;
    assert_eq!(text.matches("1.25").count(), 1, "{text}");
}

#[test]
fn the_return_after_a_discard_stays() {
    let source = include_str!("../../../../../tests/reports/discard-then-return.wgsl");
    let text = compile(source, Shared::default(), Options::default()).unwrap().text;
    assert!(text.contains("discard;\n    return vec4(alpha);"), "{text}");
}

#[test]
fn nothing_is_computed_from_a_value_of_low_or_medium_precision() {
    let integers = include_str!("../../../../../tests/reports/bit-counts-keep-precision.wgsl");
    let floats = include_str!("../../../../../tests/reports/unpack-keeps-precision.wgsl");
    for source in [integers, floats] {
        let text = compile(source, Shared::default(), Options::default()).unwrap().text;
        let (_, main) = text.split_once("void main").unwrap();
        let narrow = ["bitCount", "findMSB", "findLSB", "packHalf", "norm4x8"];
        assert!(narrow.iter().all(|name| !main.contains(name)), "{text}");
    }
    let source = "enable subgroups;
        @fragment fn f(@builtin(subgroup_size) n: u32) -> @location(0) u32 { return n * 100000; }";
    let text = compile(source, Shared::default(), Options::default()).unwrap().text;
    assert!(text.contains("wgsl_high(gl_SubgroupSize)"), "{text}");
}

#[test]
fn stages_that_share_a_unit_ask_for_one_sampler() {
    let source = "
        @group(0) @binding(0) var image: texture_2d<f32>;
        fn texel(t: texture_2d<f32>) -> vec4f { return textureLoad(t, vec2(0), 1); }
        @vertex fn place() -> @builtin(position) vec4f { return texel(image); }
        @fragment fn paint() -> @location(0) vec4f { return textureLoad(image, vec2(0), 0); }";
    for name in ["place", "paint"] {
        let shared = Shared::default().with_entry_point(Some(name.into()));
        let unit = compile(source, shared, Options::default()).unwrap().samplers.remove(0);
        assert_eq!((unit.unit, unit.host_sampler), (0, Some(HostSampler::NearestMipmapNearest)));
    }
}

#[test]
fn a_location_that_glsl_lacks_is_refused() {
    for (source, expected) in [
        ("@fragment fn f() -> @location(32) f32 { return 1; }", "more than 32 colour attachments"),
        ("@fragment fn f(@location(4095) x: f32) {}", "a location past 4,094"),
    ] {
        let error = compile(source, Shared::default(), Options::default()).unwrap_err();
        assert!(error.message().ends_with(expected), "{error}");
    }
}
