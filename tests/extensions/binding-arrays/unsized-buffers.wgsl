// dialect: wgpu
// storage 0:0: u32 1 0 2 1000000
// after 0:0: u32 23 11 1 1
// storage 1:0[0]: u32 10
// storage 1:0[1]: u32 20 0 0
// storage 1:1: u32 666
// The host says that there are two. An index past them gives one of the two, or zero.
// unsafe with naga: it takes `arrayLength` of an element whose index it has not checked
enable wgpu_binding_array;
struct List { items: array<u32> }
@group(0) @binding(0) var<storage, read_write> choices: array<u32>;
@group(1) @binding(0) var<storage> lists: binding_array<List>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  let choice = choices[index];
  let sum = lists[choice].items[0] + arrayLength(&lists[choice].items);
  choices[index] = select(u32(sum <= 23), sum, index < 2);
}
