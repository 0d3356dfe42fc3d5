//! The host's sizes, and those that cannot be.

use chiaro_size_binding_arrays::{ArraySize, Binding, SizeBindingArrays, Transform};
use chiaro_testing::{assert_pass, parse, refusal};

const SHADER: &str = "// dialect: wgpu
    enable wgpu_binding_array;
    struct Row { cells: array<u32> }
    @group(0) @binding(0) var<storage, read_write> rows: binding_array<Row>;
    @group(0) @binding(1) var open: binding_array<texture_2d<u32>>;
    @group(0) @binding(2) var closed: binding_array<texture_2d<u32>, 2>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
        rows[2].cells[i] = textureLoad(open[i], vec2(0), 0).x + textureLoad(closed[i], vec2(0), 0).x;
    }";

fn sizes(sizes: &[(u32, u32)]) -> SizeBindingArrays {
    let size = |&(binding, size)| ArraySize { binding: Binding::new(0, binding), size };
    SizeBindingArrays::default().with_sizes(sizes.iter().map(size).collect())
}

#[test]
fn only_an_open_array_with_a_given_size_changes() {
    assert_pass!(sizes(&[(0, 3), (2, 9), (7, 1)]), SHADER);
}

#[test]
fn a_wrong_size_is_refused_before_any_edit() {
    let refused = |given| {
        let mut module = parse(SHADER);
        let message = refusal(SHADER, sizes(given).run(&mut module));
        assert_eq!(module.to_string(), parse(SHADER).to_string());
        message
    };
    assert_eq!(refused(&[(0, 3), (1, 0)]), "`open` is given a size of 0 at `open`");
    assert_eq!(refused(&[(0, 3), (0, 4)]), "`rows` is given two sizes at `rows`");
    assert_eq!(refused(&[(0, 2)]), "the index 2 is out of range for `rows` at `2`");
}
