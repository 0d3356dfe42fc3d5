//! A snapshot for each kind of operation, resource, input and output.

use chiaro_ir::TexelFormat;
use chiaro_spirv_writer::Options;
use chiaro_testing::shaders::{CONSTRUCTS, UNSIGNED_ATOMICS};
use chiaro_testing::typed::{self, INTEGERS, NUMBERS};
use chiaro_transform::Pipeline;

/// The safety measures are off, as they are passes with tests of their own.
pub(crate) fn listing(source: &str, options: &Options) -> String {
    let shared = chiaro_lowering::Options::default()
        .with_bounds_checks(false)
        .with_texture_checks(false)
        .with_loop_guards(false)
        .with_zero_workgroup_memory(false);
    let (module, mut pipeline) = (chiaro_testing::parse(source), Pipeline::new().with_verify(true));
    crate::listing::of(
        &chiaro_spirv_writer::compile(module, &shared, options, &mut pipeline).unwrap(),
    )
}

pub(crate) fn assert_listing(name: &str, listing: &str) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, listing);
    });
}

pub(crate) fn nameless() -> Options {
    Options::default().with_names(false)
}

#[test]
fn shared_shaders() {
    for &(name, source) in CONSTRUCTS {
        assert_listing(name, &listing(source, &Options::default().with_names(name == "names")));
    }
}

#[test]
fn halves_in_every_kind_of_memory() {
    let options = nameless().with_f16_io(true).with_uniform_buffer_standard_layout(true);
    assert_listing("half_memory", &listing(include_str!("cases/half_memory.wgsl"), &options));
}

#[test]
fn pixel_local_storage_in_images_or_attachments() {
    let shader = include_str!("cases/pixel_local.wgsl");
    assert_listing("pixel_local_images", &listing(shader, &nameless()));
    let options = nameless().with_framebuffer_fetch(true);
    assert_listing("pixel_local_attachments", &listing(shader, &options));
}

#[test]
fn an_attachment_of_halves_is_read_as_floats() {
    let shader = "enable chromium_experimental_framebuffer_fetch, f16;
        @fragment fn main(@color(3) before: vec2h) -> @location(3) vec2h { return before; }";
    assert_listing("half_attachment", &listing(shader, &nameless().with_f16_io(true)));
}

#[test]
fn unsigned_atomics() {
    assert_listing("unsigned_atomics", &listing(UNSIGNED_ATOMICS, &nameless()));
}

#[test]
fn a_promise_about_the_depth() {
    for (promise, mode) in [("less", "DepthLess"), ("greater", "DepthGreater")] {
        let shader =
            format!("@fragment fn main() -> @builtin(frag_depth, {promise}) f32 {{ return 0; }}");
        assert!(listing(&shader, &nameless()).contains(mode));
    }
}

#[test]
fn blocks_that_nothing_reaches() {
    assert_listing("unreachable", &listing(include_str!("cases/unreachable.wgsl"), &nameless()));
}

#[test]
fn every_texel_format() {
    let row = |format: &TexelFormat| {
        let shader = format!(
            "// dialect: wgpu
            @group(0) @binding(0) var t: texture_storage_2d<{format}, write>;
            @fragment fn main() {{ _ = textureDimensions(t); }}"
        );
        let listing = listing(&shader, &nameless());
        let (_, image) = listing.lines().find_map(|line| line.split_once("OpTypeImage ")).unwrap();
        let extended =
            if listing.contains("StorageImageExtendedFormats") { ", extended" } else { "" };
        format!("{format}: {image}{extended}\n")
    };
    assert_listing("texel_formats", &TexelFormat::ALL.iter().map(row).collect::<String>());
}

#[test]
fn instructions_that_depend_on_the_type() {
    let more = [
        ("extractBits(a, 1, 2)", INTEGERS),
        ("subgroupAdd(a)", NUMBERS),
        ("subgroupMul(a)", NUMBERS),
        ("subgroupMin(a)", NUMBERS),
        ("subgroupMax(a)", NUMBERS),
        ("subgroupShuffle(1f, a)", INTEGERS),
        ("mat2x2h(a)", &["mat2x2f"]),
    ];
    let table = typed::table(&more, |shader| {
        let listing = listing(shader, &nameless());
        let body = listing.split("OpLabel").nth(1).unwrap().split("OpReturn").next().unwrap();
        let is_name = |word: &&str| word.starts_with(char::is_uppercase);
        body.split_whitespace().filter(is_name).collect::<Vec<_>>().join(" ")
    });
    insta::assert_snapshot!(table);
}
