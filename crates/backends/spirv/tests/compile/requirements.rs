//! The features and extensions that a Vulkan host must enable.

use chiaro_spirv_writer::Options;
use chiaro_testing::shaders::CONSTRUCTS;

use crate::compile;

const OTHERS: [(&str, &str); 4] = [
    ("half_memory", include_str!("cases/half_memory.wgsl")),
    ("pixel_local", include_str!("cases/pixel_local.wgsl")),
    (
        "fixed_subgroups",
        "enable f16, subgroups, subgroup_size_control;
        @compute @workgroup_size(8) @subgroup_size(8) fn main() { _ = subgroupAdd(1h); }",
    ),
    ("fragment_subgroups", "enable subgroups; @fragment fn main() { _ = subgroupAny(true); }"),
];

#[test]
fn each_shader_asks_only_for_what_it_uses() {
    let options = Options::default().with_f16_io(true).with_uniform_buffer_standard_layout(true);
    let mut text = String::new();
    for (name, source) in CONSTRUCTS.iter().chain(&OTHERS) {
        let all = compile(source, &options).unwrap().requirements;
        let flips = all.entry_points[0].flip_viewport.then_some(&"(a flipped viewport)");
        text += &format!("{name}\n");
        for needed in all.features.iter().chain(&all.extensions).chain(flips) {
            text += &format!("    {needed}\n");
        }
    }
    insta::assert_snapshot!(text);
}
