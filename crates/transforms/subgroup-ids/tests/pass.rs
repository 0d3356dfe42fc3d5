//! The numbers that subgroups draw.

use chiaro_ir::Module;
use chiaro_shader_io::ShaderIo;
use chiaro_subgroup_ids::{SubgroupIds, Transform};
use chiaro_testing::{assert_pass, parse};

const SHADER: &str = "
    enable subgroups, subgroup_size_control;
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 12>;
    @compute @workgroup_size(12) @subgroup_size(4) fn main(
        @builtin(subgroup_id) id: u32,
        @builtin(num_subgroups) count: u32,
        @builtin(local_invocation_index) i: u32,
    ) { out[i] = 100 * id + count; }
    @compute @workgroup_size(1) fn other(@builtin(subgroup_size) size: u32) { out[0] = size; }";

fn with_variables(shader: &str) -> Module {
    let mut module = parse(shader);
    ShaderIo::default().run(&mut module).unwrap();
    module
}

#[test]
fn only_an_entry_point_that_asks_gets_a_counter() {
    assert_pass!(SubgroupIds::default(), with_variables(SHADER));
}

#[test]
fn parameters_are_refused() {
    let error = SubgroupIds::default().run(&mut parse(SHADER)).unwrap_err();
    assert_eq!(error.help(), Some("run the pass `shader-io` before it"));
}

#[test]
fn other_inputs_need_no_pass() {
    let shader = "@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {}";
    assert!(!SubgroupIds::default().is_needed(&parse(shader)));
}
