//! What a Metal host sets or binds when it creates a pipeline: function constants, argument buffers
//! and the sample mask.

use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_msl_writer::Options;
use chiaro_testing::shaders::{FRAGMENT, VERTEX};

use crate::cases::{compile_stage, refused};
use crate::{compile, show};

fn keeping() -> Options {
    Options::default().with_keep_overrides(true)
}

fn arguments<const N: usize>(dynamic: [(u32, u32); N]) -> Options {
    let dynamic = dynamic.map(|(group, binding)| Binding::new(group, binding));
    Options::default().with_argument_buffers(true).with_dynamic_offsets(dynamic.into())
}

#[test]
fn overrides_become_function_constants() {
    let source = "@id(0) override gain = 1.5; override bias = gain / 2; override unused = 1;
        @id(9) override n: u32;
        var<workgroup> tile: array<f32, 8>;
        @compute @workgroup_size(n, max(n / 2, 1)) fn f() { tile[n] = bias; }";
    let all = compile(source, Shared::default(), keeping()).unwrap().requirements;
    let overrides: String = all.overrides.iter().map(|it| format!("// {it:?}\n")).collect();
    let size = all.entry_points[0].open_workgroup_size;
    insta::assert_snapshot!(format!("{}{overrides}// {size:?}", show(source, keeping())));
}

#[test]
fn the_length_of_an_array_must_be_given() {
    let source = "override n = 4; var<workgroup> tile: array<f32, n>;
        @compute @workgroup_size(1) fn f() { tile[0] = 1; }";
    assert_eq!(
        refused(source, keeping()),
        "the override `n` cannot stay: this target needs a constant for the length of an array at `n`"
    );
    assert!(compile(source, Shared::default().with_override("n", 8.0), keeping()).is_ok());
}

const GROUPS: &str = "@group(0) @binding(1) var<uniform> tint: vec4f;
    @group(0) @binding(4) var image: texture_2d<f32>;
    @group(0) @binding(5) var smooth_: sampler;
    @group(2) @binding(0) var<storage> weights: array<f32>;
    var<immediate> at: u32;
    @fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f {
        return tint * weights[at] * textureSample(image, smooth_, uv);
    }";

#[test]
fn each_group_is_an_argument_buffer() {
    insta::assert_snapshot!(show(GROUPS, arguments([(1, 7), (2, 0)])));
}

#[test]
fn a_buffer_that_is_only_measured_is_no_member() {
    let source = "@group(0) @binding(0) var<storage, read_write> out: u32;
        @group(0) @binding(3) var<storage> measured: array<u32>;
        @compute @workgroup_size(1) fn f() { out = arrayLength(&measured); }";
    let all = compile(source, Shared::default(), arguments([])).unwrap().requirements;
    let members = all.entry_points[0].resources.iter().filter_map(|it| it.place());
    assert_eq!(members.collect::<Vec<_>>(), [Binding::new(0, 0)]);
    assert_eq!(all.buffer_sizes, [Binding::new(0, 3)]);
}

#[test]
fn both_stages_start_their_own_slots_after_all_groups() {
    let slots = |source, partner| {
        let all = compile_stage(source, partner, arguments([])).unwrap().requirements;
        let own = all.entry_points[0].resources.iter().filter(|it| it.space.is_none());
        own.map(|it| format!("{:?} {}", it.role, it.slot.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(slots(VERTEX, FRAGMENT), ["BindGroup 0"]);
    assert_eq!(slots(FRAGMENT, VERTEX), ["Immediates 2", "BindGroup 1"]);
}

#[test]
fn what_an_argument_buffer_cannot_hold_is_refused() {
    assert_eq!(
        refused(GROUPS, arguments([(0, 4)])),
        "@group(0) @binding(4) is given a dynamic offset, which only a single buffer can have at `image`"
    );
    assert_eq!(
        refused(&VERTEX.replace("@group(0)", "@group(31)"), arguments([])),
        "there is no argument buffer for group 31, as Metal has 31 slots at `corner`"
    );
    assert_eq!(
        refused(&VERTEX.replace("@binding(1)", "@binding(500000)"), arguments([])),
        "an argument buffer has no id 500000: they end at 499999 at `corner`"
    );
}

#[test]
fn the_sample_mask_is_added_or_combined() {
    let source = "@fragment fn without() -> @location(0) f32 { return 1; }
        @fragment fn own(@builtin(sample_index) i: u32) -> @builtin(sample_mask) u32 { return i; }";
    let masked = |mask| show(source, Options::default().with_sample_mask(mask));
    assert_eq!(masked(Some(u32::MAX)), masked(None));
    insta::assert_snapshot!(masked(Some(0b0101)));
}
