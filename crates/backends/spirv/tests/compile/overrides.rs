//! Overrides that stay, as specialisation constants.

use chiaro_spirv_writer::{Options, Version};

use crate::compile;
use crate::constructs::assert_listing;

const SIZES: &str = "override n: u32; override wide = false;
    var<workgroup> tile: array<u32, n * 2>;
    @compute @workgroup_size(n, select(1u, 4u, wide)) fn main() { tile[5] = 1; }";

fn keeping(version: Version) -> Options {
    Options::default().with_keep_overrides(true).with_version(Some(version))
}

/// The listing, and then what the host is told.
fn show(source: &str, version: Version) -> String {
    let output = compile(source, &keeping(version)).unwrap();
    let (all, listing) = (&output.requirements, crate::listing::of(&output));
    let overrides: String = all.overrides.iter().map(|it| format!("; {it:?}\n")).collect();
    let size = all.entry_points[0].open_workgroup_size;
    format!("{listing}\n{overrides}; {size:?} {:?} {:?}", all.features, all.extensions)
}

#[test]
fn defaults_hold() {
    let source = "@id(0) override gain = 1.5; override bias = gain / 2; override unused = 1;
        @id(9) override on: bool;
        @fragment fn main() -> @location(0) f32 { return select(0, bias, on); }";
    assert_listing("kept_defaults", &show(source, Version::V1_3));
}

#[test]
fn sizes_are_constants_of_the_pipeline() {
    assert_listing("kept_sizes", &show(SIZES, Version::V1_3));
    let latest = show(SIZES, Version::V1_6);
    assert!(
        latest.contains("LocalSizeId") && latest.ends_with("[\"maintenance4\"] []"),
        "{latest}"
    );
}

#[test]
fn a_second_entry_point_needs_sizes_by_id() {
    let source = format!("{SIZES} @compute @workgroup_size(1) fn other() {{}}");
    assert!(show(&source, Version::V1_2).ends_with("[\"maintenance4\"] [\"VK_KHR_maintenance4\"]"));
    assert_eq!(
        chiaro_testing::refusal(&source, compile(&source, &keeping(Version::V1_1))),
        "SPIR-V 1.1 has no workgroup size that an override decides beside another entry point's at `main`"
    );
}
