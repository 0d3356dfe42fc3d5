//! Slots, for targets that have no groups.

use chiaro_c_like::{Occupant, SharedNumbers, SlotClass, Slots, report_slots};
use chiaro_ir::{Binding, Span, Stage};
use chiaro_lowering::requirements::{Kind, Resource, Role};
use chiaro_lowering::{Modules, Options, Program};

fn bound(group: u32, binding: u32) -> Occupant {
    Occupant::of(Some(Binding::new(group, binding)), false)
}

fn take(class: &mut SlotClass, occupant: Occupant) -> Result<u32, String> {
    class.take(occupant, Span::NONE).map_err(|error| error.message().to_owned())
}

#[test]
fn packed_slots_count_up_until_they_run_out() {
    let mut class = SlotClass::new("buffer", 2..4, Slots::Packed);
    assert_eq!(class.next(), 2);
    assert_eq!([bound(0, 7), bound(1, 7)].map(|it| take(&mut class, it)), [Ok(2), Ok(3)]);
    assert_eq!(take(&mut class, Occupant::Added), Err("this needs buffer slot 4".into()));
}

#[test]
fn a_binding_may_be_its_own_slot() {
    let mut class = SlotClass::new("buffer", 0..16, Slots::Binding);
    assert_eq!(take(&mut class, bound(0, 7)), Ok(7));
    assert_eq!(take(&mut class, bound(1, 7)), Err("two variables have buffer slot 7".into()));
    assert_eq!(take(&mut class, Occupant::of(None, false)), Ok(8));
}

#[test]
fn the_stages_of_a_program_agree() {
    let module = chiaro_testing::parse(
        "@group(0) @binding(5) var<uniform> a: f32; @group(1) @binding(5) var<uniform> b: f32;
        var<immediate> c: f32;
        @vertex fn v() -> @builtin(position) vec4f { return vec4(a); }
        @fragment fn f() -> @location(0) f32 { return b + c; }",
    );
    let program = Program::of(Modules::new(&module, None).unwrap(), &Options::default()).unwrap();
    let shared = |slots| {
        let mut class = SlotClass::new("buffer", 0..16, slots);
        class.share(&program, Stage::Fragment, |_| true);
        class
    };
    let mut packed = shared(Slots::Packed);
    let occupants = [bound(1, 5), Occupant::Immediates, Occupant::Added];
    assert_eq!(occupants.map(|it| take(&mut packed, it)), [Ok(1), Ok(2), Ok(3)]);
    assert_eq!(packed.rival(bound(1, 5)), None);
    assert_eq!(shared(Slots::Binding).rival(bound(0, 5)), Some(Binding::new(1, 5)));
    assert_eq!(shared(Slots::Binding).rival(bound(0, 6)), None);
}

#[test]
fn the_stages_take_unplanned_numbers_in_turns() {
    let taken = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let mut numbers = SharedNumbers::new(vec![('a', 3)], 0, stage);
        ['a', 'b', 'c'].map(|key| numbers.take(&key))
    });
    assert_eq!(taken, [[3, 4, 6], [3, 5, 7]]);
}

#[test]
fn the_host_is_told_of_the_resources_that_have_slots() {
    let at = |binding| {
        let mut resource = Resource::new(Role::Declared, Kind::Texture);
        (resource.space, resource.slot) = (Some(0), Some(binding));
        resource
    };
    let immediates = Resource::new(Role::Immediates, Kind::Constants);
    let mut resources =
        vec![at(0), at(1), immediates, Resource::new(Role::BufferSizes, Kind::UniformBuffer)];
    let slots = [bound(0, 1), Occupant::Immediates, Occupant::Added];
    report_slots(&mut resources, |occupant| {
        Some(slots.iter().position(|&it| it == occupant)? as u32)
    });
    let reported = Vec::from_iter(resources.iter().map(|it| (it.kind, it.space, it.slot)));
    let expected = [
        (Kind::Texture, None, Some(0)),
        (Kind::UniformBuffer, None, Some(1)),
        (Kind::UniformBuffer, None, Some(2)),
    ];
    assert_eq!(reported, expected);
}
