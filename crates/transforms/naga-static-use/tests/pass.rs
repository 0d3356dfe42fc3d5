//! Which resources get a mark.

use chiaro_naga_static_use::{NagaStaticUse, Transform};
use chiaro_testing::{Check, assert_pass, parse};

#[test]
fn arguments_lengths_and_dead_code_are_marked_but_accesses_are_not() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> passed: u32;
        @group(0) @binding(1) var<storage, read_write> stored: u32;
        @group(0) @binding(2) var<storage> measured: array<u32>;
        @group(0) @binding(3) var<storage, read_write> added: atomic<u32>;
        @group(0) @binding(4) var<uniform> in_continuing: u32;
        var<immediate> late: u32;
        var<private> own: u32;
        fn ignore(p: ptr<storage, u32, read_write>) {}
        @compute @workgroup_size(1) fn main() {
            ignore(&passed);
            if true { stored = arrayLength(&measured); }
            atomicAdd(&added, 1);
            loop { break; continuing { own = in_continuing; } }
            return;
            own = late;
        }";
    assert_pass!(NagaStaticUse::default(), shader);
}

#[test]
fn a_call_after_a_discard_gets_a_stand_in() {
    let shader = "
        @group(0) @binding(0) var<uniform> tint: f32;
        @group(0) @binding(1) var video: texture_external;
        fn inner() -> f32 { return tint; }
        fn outer() -> f32 { return inner(); }
        @fragment fn main() { _ = textureDimensions(video); discard; _ = outer(); }";
    assert_pass!(NagaStaticUse::default(), Check::from(shader).without_running());
}

#[test]
fn a_module_without_resources_needs_no_pass() {
    assert!(!NagaStaticUse::default().is_needed(&parse("var<private> own: u32;")));
}
