//! Every byte must stay where it was when inner arrays become structs.

use chiaro_testing::{Check, assert_pass, parse, refusal};
use chiaro_wrap_inner_arrays::{Transform, WrapInnerArrays};

#[test]
fn memory_values_constants_and_functions() {
    let shader = "
        struct Block { first: u32, grid: array<array<vec3u, 2>, 2> }
        @group(0) @binding(0) var<storage, read_write> block: Block;
        var<private> start = array(array(1u, 2u), array(3u, 4u));
        fn swap(rows: array<array<vec3u, 2>, 2>) -> array<array<vec3u, 2>, 2> {
            return array(rows[1], rows[0]);
        }
        @compute @workgroup_size(1) fn main() {
            block.grid = swap(block.grid);
            block.grid[block.first][0].y = start[1][block.first];
        }";
    assert_pass!(WrapInnerArrays::default(), shader);
}

#[test]
fn zeros_splats_pointers_and_three_levels() {
    let shader = "
        alias Cube = array<array<array<u32, 2>, 2>, 2>;
        @group(0) @binding(0) var<storage, read_write> out: array<Cube>;
        const pair = array(5u, 6u);
        const same = Cube(array(pair, pair), array(pair, pair));
        fn bump(plane: ptr<function, array<array<u32, 2>, 2>>, at: u32) { plane[at][at] += 7; }
        @compute @workgroup_size(1) fn main() {
            var cube = same;
            let at = arrayLength(&out) / 4;
            bump(&cube[at], at);
            out[0] = cube;
            out[1] = Cube();
            out[2][at] = same[at];
        }";
    let ir = Check::from(shader).run(&WrapInnerArrays::default());
    assert!(!ir.contains("array<array"), "{ir}");
}

#[test]
fn plain_arrays_give_it_no_work() {
    let module = parse("struct S { a: array<f32, 2> } var<private> all: array<S, 2>;");
    assert!(!WrapInnerArrays::default().is_needed(&module));
}

#[test]
fn a_type_that_would_nest_too_deep_is_refused() {
    let aliases = (1..200).map(|at| format!("alias A{at} = array<A{}, 1>;", at - 1));
    let source = format!("alias A0 = f32; {} var<private> deep: A199;", String::from_iter(aliases));
    let said = refusal(&source, WrapInnerArrays::default().run(&mut parse(&source)));
    assert!(said.contains("nests over") && said.contains("`deep`"), "{said}");
}
