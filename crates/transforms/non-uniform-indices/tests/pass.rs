//! Which indices get a mark, and where.

use chiaro_non_uniform_indices::{NonUniformIndices, Transform};
use chiaro_testing::{assert_pass, parse};

fn shader(functions: &str, body: &str) -> String {
    format!(
        "// dialect: wgpu
        enable wgpu_binding_array;
        struct Row {{ cells: array<u32, 4> }}
        @group(0) @binding(0) var<storage, read_write> rows: binding_array<Row, 4>;
        @group(0) @binding(1) var layers: binding_array<texture_2d<u32>, 4>;
        @group(0) @binding(2) var<uniform> chosen: u32;
        @group(0) @binding(3) var single: texture_2d<u32>;
        {functions}
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {{ {body} }}"
    )
}

#[test]
fn only_an_index_that_may_differ_is_marked() {
    let body = "rows[i].cells[i] = textureLoad(layers[chosen % 4], vec2(0), 0).x;
        rows[3].cells[i] = textureLoad(layers[i + 1], vec2(0), 0).x;";
    assert_pass!(NonUniformIndices::default(), &*shader("", body));
}

#[test]
fn a_function_that_is_passed_an_element_takes_its_index() {
    let functions = "fn texel(t: texture_2d<u32>) -> u32 { return textureLoad(t, vec2(0), 0).x; }
        fn twice(t: texture_2d<u32>) -> u32 { return 2 * texel(t); }
        fn put(cell: ptr<storage, u32, read_write>, value: u32) { *cell = value; }
        fn fill(row: ptr<storage, Row, read_write>, value: u32) { put(&row.cells[1], value); }";
    let body = "fill(&rows[i], twice(layers[i]) + texel(single));";
    assert_pass!(NonUniformIndices::default(), &*shader(functions, body));
}

#[test]
fn the_property_tells_whether_work_is_left() {
    let passed = "fn size(t: texture_2d<u32>) -> u32 { return textureDimensions(t).x; }";
    for (body, holds) in [
        ("rows[chosen].cells[i] = 1;", true),
        ("rows[i].cells[0] = 1;", false),
        ("_ = size(layers[chosen]);", false),
    ] {
        let mut module = parse(&shader(passed, body));
        assert_eq!(NonUniformIndices::PROPERTY.holds(&module), holds, "{body}");
        NonUniformIndices::default().run(&mut module).unwrap();
        assert!(NonUniformIndices::PROPERTY.holds(&module), "{body}");
        let once = module.to_string();
        NonUniformIndices::default().run(&mut module).unwrap();
        assert_eq!(module.to_string(), once);
    }
}

#[test]
fn lengths_can_be_taken_one_buffer_at_a_time() {
    assert_pass!(
        NonUniformIndices::default().with_serial_lengths(true),
        "// dialect: wgpu
        enable wgpu_binding_array;
        struct List { length: u32, items: array<u32> }
        @group(0) @binding(0) var<storage, read_write> lists: binding_array<List, 3>;
        @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
            lists[i].length = arrayLength(&lists[i].items) + arrayLength(&lists[0].items);
        }"
    );
}

#[test]
fn other_stages_get_no_subgroup_functions() {
    let mut module = parse("// dialect: wgpu
        enable wgpu_binding_array;
        struct List { items: array<u32> }
        @group(0) @binding(0) var<storage> lists: binding_array<List, 3>;
        fn count(i: u32) -> u32 { return arrayLength(&lists[i].items); }
        @compute @workgroup_size(3) fn step(@builtin(local_invocation_index) i: u32) { _ = count(i); }
        @fragment fn paint(@builtin(sample_index) i: u32) { _ = count(i); }");
    NonUniformIndices::default().with_serial_lengths(true).run(&mut module).unwrap();
    let text = module.to_string();
    assert!(text.contains("nonUniform") && !text.contains("subgroup"), "{text}");
}
