//! Array lengths from a table, for the devices that need it.

use chiaro_glsl_writer::{Options, Output, Slots};
use chiaro_ir::Binding;
use chiaro_lowering::Options as Shared;
use chiaro_lowering::devices::{Device, Vendor};
use chiaro_lowering::requirements::{Kind, Role};

use crate::{compile, show_entry};

const PAIR: &str = "
    struct List { count: u32, items: array<vec4f> }
    @group(0) @binding(0) var<storage> places: List;
    @group(0) @binding(1) var<storage> colors: array<vec4f>;
    @group(0) @binding(2) var<uniform> scale: f32;
    fn last(all: ptr<storage, array<vec4f>>) -> vec4f { return all[arrayLength(all) - 1]; }
    @vertex fn place(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
        return places.items[i];
    }
    @fragment fn paint() -> @location(0) vec4f { return last(&colors) * scale; }";

fn on(vendor: Option<Vendor>, entry: &str) -> Shared {
    let shared = Shared::default().with_entry_point(Some(entry.into()));
    shared.with_device(Device::default().with_vendor(vendor))
}

#[test]
fn lengths_come_from_a_uniform() {
    let show = |entry| show_entry(PAIR, on(Some(Vendor::NVIDIA), entry), Options::default());
    insta::assert_snapshot!(["place", "paint"].map(show).join("\n"));
}

#[test]
fn only_the_devices_with_the_fault_get_the_table() {
    for (vendor, has_table) in
        [(None, false), (Some(Vendor::AMD), false), (Some(Vendor::IMAGINATION), true)]
    {
        let output = compile(PAIR, on(vendor, "paint"), Options::default()).unwrap();
        assert_eq!(output.text.contains(".length()"), !has_table);
        assert_eq!(output.buffer_sizes_slot.is_some(), has_table);
    }
}

#[test]
fn each_stage_has_its_own_rows_and_slot() {
    for slots in [Slots::Packed, Slots::Binding] {
        let options = Options::default().with_slots(slots);
        let stages = ["place", "paint"]
            .map(|entry| compile(PAIR, on(Some(Vendor::NVIDIA), entry), options.clone()).unwrap());
        let mut uniforms = Vec::new();
        for (Output { requirements, buffer_sizes_slot, .. }, row) in stages.iter().zip(0..) {
            assert_eq!(requirements.buffer_sizes, [Binding::new(0, row)]);
            let resources = &requirements.entry_points[0].resources;
            let table = resources.iter().find(|it| it.role == Role::BufferSizes).unwrap();
            assert_eq!((table.slot, table.binding), (*buffer_sizes_slot, None));
            uniforms.extend(resources.iter().filter(|it| it.kind == Kind::UniformBuffer));
        }
        let distinct: std::collections::BTreeSet<_> = uniforms.iter().map(|it| it.slot).collect();
        assert_eq!((uniforms.len(), distinct.len()), (4, 4), "{uniforms:?}");
    }
}
