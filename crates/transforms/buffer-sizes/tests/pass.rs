//! The lengths that the table gives, and the modules that the pass refuses.

use chiaro_buffer_sizes::{BufferSizes, Table, Transform};
use chiaro_ir::Binding;
use chiaro_std140::Std140;
use chiaro_testing::{Check, assert_pass, parse, refusal};

const SHADER: &str = "
    struct List { count: u32, items: array<vec2f> }
    @group(1) @binding(7) var<storage> list: List;
    @group(0) @binding(2) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(1) fn main() {
        out[0] = arrayLength(&list.items);
        out[1] = arrayLength(&out) + arrayLength(&list.items);
    }";

#[test]
fn a_whole_buffer_and_a_last_member() {
    let check = Check::from(SHADER).with_resources(|resources| {
        let sizes = resources.buffers.values().flat_map(|it| (it.len() as u32).to_le_bytes());
        resources.buffers.insert(Binding::new(0, 3), sizes.collect());
    });
    assert_pass!(BufferSizes::default(), check);
}

#[test]
fn the_host_learns_where_the_table_is_and_what_it_holds() {
    let place = Some(Binding::new(3, 0));
    let table = BufferSizes::default().with_binding(place).run(&mut parse(SHADER)).unwrap();
    assert_eq!(table.binding, place);
    assert_eq!(table.bindings, [Binding::new(0, 2), Binding::new(1, 7)]);
    assert!(table.variable.is_some());
}

#[test]
fn a_second_run_adds_no_table() {
    let mut module = parse(SHADER);
    BufferSizes::default().run(&mut module).unwrap();
    assert_eq!(BufferSizes::default().run(&mut module), Ok(Table::default()));
}

#[test]
fn a_taken_binding_is_refused() {
    let pass = BufferSizes::default().with_binding(Some(Binding::new(0, 2)));
    assert_eq!(
        refusal(SHADER, pass.run(&mut parse(SHADER))),
        "the table of buffer sizes and `out` are both at @group(0) @binding(2) at `out`"
    );
}

#[test]
fn a_parameter_and_a_view_name_the_pass_that_must_come_first() {
    let help = |shader| {
        let error = BufferSizes::default().run(&mut parse(shader)).unwrap_err();
        error.help().unwrap().to_owned()
    };
    let parameter = "fn count(p: ptr<storage, array<u32>>) -> u32 { return arrayLength(p); }";
    assert_eq!(help(parameter), "run the pass `specialize-pointers` first");
    let view = "@group(0) @binding(0) var<storage> heap: buffer;
        fn count() -> u32 { return arrayLength(bufferView<array<u32>>(&heap, 0)); }";
    assert_eq!(help(view), "run the pass `buffer-view` before it");
}

#[test]
fn the_table_would_break_std140() {
    let mut module = parse(SHADER);
    Std140::default().run(&mut module).unwrap();
    let error = BufferSizes::default().run(&mut module).unwrap_err();
    assert!(error.message().starts_with("`buffer-sizes` cannot follow `std140`"));
}

#[test]
fn each_buffer_of_a_binding_array_has_its_own_size() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array;
        struct List { count: u32, items: array<vec2f> }
        @group(0) @binding(0) var<storage> lists: binding_array<List, 2>;
        @group(0) @binding(1) var<storage, read_write> out: array<u32>;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            out[i] = arrayLength(&lists[i32(i)].items) + 100 * arrayLength(&lists[1].items) * arrayLength(&out);
        }";
    let check = Check::from(shader).with_resources(|resources| {
        resources.buffers.insert(Binding::new(0, 1), vec![0; 12]);
        resources.buffer_arrays.insert(Binding::new(0, 0), vec![vec![0; 24], vec![0; 48]]);
        resources
            .buffers
            .insert(Binding::new(0, 2), [2, 12, 24, 48].map(u32::to_le_bytes).concat());
    });
    assert_pass!(BufferSizes::default(), check);
}
