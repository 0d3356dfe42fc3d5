//! A view must reach the same bytes once its buffer is an array of words.

use chiaro_buffer_view::BufferView;
use chiaro_testing::{Check, assert_pass};

#[test]
fn a_vector_at_a_run_time_offset() {
    let shader = "
        @group(0) @binding(0) var<storage, read_write> heap: buffer;
        @compute @workgroup_size(1) fn main() { *bufferView<vec2f>(&heap, *bufferView<u32>(&heap, 80)) = vec2(1, 2); }";
    assert_pass!(BufferView::default(), shader);
}

#[test]
fn views_of_every_kind_keep_their_bytes() {
    let shader = "
        enable f16;
        struct Item { a: f16, b: vec3h, m: mat2x3f }
        struct List { count: u32, items: array<vec2u> }
        @group(0) @binding(0) var<storage, read_write> heap: buffer;
        @group(0) @binding(1) var<uniform> source: buffer<128>;
        @group(0) @binding(2) var<storage, read_write> out: array<u32, 6>;
        var<workgroup> scratch: buffer<64>;
        fn length(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
        fn short(p: ptr<storage, buffer<32>, read_write>) -> u32 { return length(p); }
        fn count(p: ptr<storage, array<vec2u>, read_write>) -> u32 { p[1].y = 77; return arrayLength(p); }
        @group(0) @binding(3) var<storage, read_write> sized: buffer<64>;
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
            *bufferView<Item>(&scratch, 16) = *bufferView<Item>(&source, 16 + id.x * 17);
            *bufferView<Item>(&heap, 48 * id.x) = workgroupUniformLoad(bufferView<Item>(&scratch, 16));
            out[0] = length(&heap);
            out[1] = short(&sized);
            out[2] = count(&bufferView<List>(&heap, 128).items);
            out[3] = count(&bufferArrayView<List>(&heap, 160, 43 + id.x).items);
            out[4] = arrayLength(bufferView<array<vec4u>>(&source, 32));
            out[5] = u32(bufferView<array<f16>>(&source, 2)[id.x + 1] * 16384 * 1024);
        }";
    assert!(!Check::from(shader).run(&BufferView::default()).contains("buffer"));
}

#[test]
fn numbers_of_every_width_keep_their_bytes() {
    // The words of each buffer have another type.
    let shader = "// dialect: wgpu
        enable f16, wgpu_int16;
        @group(0) @binding(0) var<storage, read_write> words: buffer;
        @group(0) @binding(1) var<storage, read_write> shorts: buffer;
        @group(0) @binding(2) var<storage, read_write> halves: buffer;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            *bufferView<vec3<u64>>(&words, 32 * i) = *bufferView<vec3<u64>>(&shorts, 64);
            *bufferView<vec3<i16>>(&shorts, 8 * i) = *bufferView<vec3<i16>>(&words, 72);
            *bufferView<f16>(&shorts, 16 + 2 * i) = 1.5;
            *bufferView<i64>(&shorts, 24 + 8 * i) = *bufferView<i64>(&halves, 64);
            *bufferView<f16>(&halves, 2 * i) = f16(*bufferView<u16>(&halves, 66) & u16(0xff));
        }";
    let ir = Check::from(shader).run(&BufferView::default());
    assert!(["array<u32>", "array<u16>", "array<f16>"].iter().all(|it| ir.contains(it)), "{ir}");
}
