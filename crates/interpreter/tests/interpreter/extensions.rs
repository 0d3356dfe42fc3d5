//! wgpu's extensions: wide atomics, binding arrays, and what is refused.

use chiaro_interpreter::{Image, Options, Program, Resources};
use chiaro_ir::{Binding, Module, TexelFormat};
use chiaro_wgsl_reader::{Dialect, ReadOptions};

const FIRST: Binding = Binding::new(0, 0);

/// Reads wgpu's dialect.
pub(crate) fn parse(source: &str) -> Module {
    let options = ReadOptions::default().with_dialect(Dialect::Wgpu);
    let read = chiaro_wgsl_reader::parse_with(source, &options);
    read.unwrap_or_else(|errors| panic!("{source}: {errors:?}")).module
}

/// Dispatches one workgroup, and returns the message of any error.
fn dispatch(source: &str, resources: &mut Resources, options: &Options) -> Result<(), String> {
    Program::new(&parse(source), None, options)
        .and_then(|program| program.dispatch(resources, [1; 3]))
        .map_err(|error| error.message().to_owned())
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn wide_atomics_compare_without_a_sign_and_keep_every_bit() {
    let source = "enable atomic_vec2u_min_max;
        struct Cells { whole: atomic<u64>, halves: atomic<vec2u>, texel: u64 }
        @group(0) @binding(0) var<storage, read_write> cells: Cells;
        @group(0) @binding(1) var image: texture_storage_2d<r64uint, atomic>;
        @compute @workgroup_size(1) fn main() {
            atomicMax(&cells.whole, 0x8000000000000001lu);
            atomicStoreMax(&cells.halves, vec2(1, 0x80000000));
            textureAtomicMax(image, vec2(0), 0x8000000000000001lu);
            textureAtomicMax(image, vec2(1, 0), 0xfffffffffffffffflu);
            cells.texel = textureLoad(image, vec2(0)).x;
        }";
    let mut resources = Resources::default();
    resources.buffers.insert(FIRST, words(&[5, 0, 5, 0, 0, 0]));
    let image = Image::new(TexelFormat::R64Uint, [1; 3], words(&[5, 0]));
    resources.textures.insert(Binding::new(0, 1), image);
    dispatch(source, &mut resources, &Options::default()).unwrap();
    assert_eq!(resources.buffers[&FIRST], words(&[1, 1 << 31].repeat(3)));
}

fn lists(length: &str) -> String {
    format!(
        "enable wgpu_binding_array;
        struct List {{ items: array<u32> }}
        @group(0) @binding(0) var<storage, read_write> lists: binding_array<List{length}>;
        @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {{
            lists[i].items[0] += arrayLength(&lists[i].items);
        }}"
    )
}

fn with_lists(lists: &[&[u32]]) -> Resources {
    let mut resources = Resources::default();
    resources.buffer_arrays.insert(FIRST, lists.iter().map(|list| words(list)).collect());
    resources
}

#[test]
fn an_index_stays_within_the_declared_size_or_else_within_what_is_given() {
    for (length, first, second, third) in [(", 2", 1, 4, 0), ("", 1, 2, 3)] {
        let mut resources = with_lists(&[&[0], &[0, 0], &[0, 0, 0]]);
        dispatch(&lists(length), &mut resources, &Options::default()).unwrap();
        assert_eq!(resources, with_lists(&[&[first], &[second, 0], &[third, 0, 0]]));
    }
    assert_eq!(
        dispatch(&lists(""), &mut with_lists(&[&[0], &[0]]), &Options::strict()).unwrap_err(),
        "undefined on some targets: the index 2 into 2 elements"
    );
}

#[test]
fn a_missing_or_short_element_is_named() {
    let error = |length, given| {
        dispatch(&lists(length), &mut with_lists(given), &Options::default()).unwrap_err()
    };
    assert_eq!(error(", 2", &[&[0]]), "`lists[1]` at @group(0) @binding(0) was given no buffer");
    assert_eq!(error("", &[]), "`lists[0]` at @group(0) @binding(0) was given no buffer");
    assert_eq!(
        error("", &[&[0], &[]]),
        "`lists[1]` at @group(0) @binding(0) needs at least 4 bytes, but was given 0"
    );
}

#[test]
fn a_subgroup_barrier_does_not_open_that_of_the_workgroup() {
    let source = "@group(0) @binding(0) var<storage, read_write> out: u32;
        var<workgroup> late: u32;
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
            if i >= 4 { subgroupBarrier(); late = 7; }
            workgroupBarrier();
            if i == 0 { out = late; }
        }";
    let mut resources = Resources::default();
    resources.buffers.insert(FIRST, words(&[0]));
    dispatch(source, &mut resources, &Options::default().with_subgroup_size(4)).unwrap();
    assert_eq!(resources.buffers[&FIRST], words(&[7]));
}

#[test]
fn rays_are_refused_by_name() {
    let source = "enable wgpu_ray_query;
        @compute @workgroup_size(1) fn main() { var query: ray_query; rayQueryProceed(&query); }";
    assert_eq!(
        dispatch(source, &mut Resources::default(), &Options::default()).unwrap_err(),
        "the interpreter has no ray queries"
    );
}
