//! What becomes of `discard` for each kind of target.

use chiaro_demote::{Demote, Native, Transform};
use chiaro_testing::{assert_pass, parse};

#[test]
fn with_derivatives_the_invocation_lives_on() {
    let shader = "
        struct Hits { count: atomic<u32>, last: u32 }
        @group(0) @binding(0) var<storage, read_write> hits: Hits;
        fn test(x: f32) { if x < 1 { discard; } }
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
            hits.last = 9;
            test(x);
            hits.last = atomicAdd(&hits.count, 1);
            return dpdx(x);
        }";
    assert_pass!(Demote::default(), shader);
}

#[test]
fn without_them_it_ends() {
    assert_pass!(
        Demote::default(),
        "@fragment fn main(@location(0) x: f32) { if x < 1 { discard; } }"
    );
}

#[test]
fn in_continuing() {
    assert_pass!(
        Demote::default(),
        "@fragment fn main() { loop { continuing { discard; break if true; } } }"
    );
}

#[test]
fn where_it_runs_on_it_writes_nothing_and_waits_for_nothing() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
        @fragment fn main(@location(0) x: f32) {
            if x > 1000 { discard; }
            while (atomicAdd(&count, 1) & 3) == 0 {}
        }";
    assert_pass!(Demote::default().with_native(Native::RunsOn), shader);
}

#[test]
fn a_kill_still_ends_the_loop_of_its_caller() {
    let mut module = parse(
        "fn test(x: f32) -> f32 { if x < 0 { discard; } return x - 1; }
        @fragment fn main(@location(0) start: f32) -> @location(0) f32 {
            var x = start;
            loop { x = test(x); if x > 1000 { return x; } }
        }",
    );
    Demote::default().run(&mut module).unwrap();
    assert_pass!(Demote::default().with_native(Native::Demotes), module);
}

#[test]
fn where_it_may_run_on_a_derivative_postpones_it() {
    let shader = "
        @group(0) @binding(0) var image: texture_storage_2d<r32float, write>;
        @group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
        @fragment fn main(@location(0) x: f32) {
            if x < 1 { discard; }
            textureStore(image, vec2(atomicLoad(&count) & 1), vec4(dpdx(x)));
        }";
    assert_pass!(Demote::default().with_native(Native::RunsOn), shader);
}

#[test]
fn a_discard_stays_where_it_does_no_harm() {
    let source =
        "@fragment fn main(@location(0) x: f32) { var y = x; if y < 1 { discard; } y = 2; }";
    for native in [Native::RunsOn, Native::Demotes] {
        let mut module = parse(source);
        Demote::default().with_native(native).run(&mut module).unwrap();
        assert_eq!(module.to_string(), parse(source).to_string());
    }
}

#[test]
fn a_discarded_fragment_neither_changes_a_texel_nor_prints() {
    let shader = "// dialect: wgpu
        enable wgpu_debug_printf;
        @group(0) @binding(0) var counts: texture_storage_2d<r32uint, atomic>;
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
            if x < 1 { discard; }
            textureAtomicAdd(counts, vec2(0), 1u);
            debugPrintf(\"%f\", x);
            return dpdx(x);
        }";
    assert_pass!(Demote::default(), shader);
}
