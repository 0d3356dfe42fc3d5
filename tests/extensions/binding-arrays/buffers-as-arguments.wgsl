// dialect: wgpu
// storage 0:0[0]: u32 0 1 2
// storage 0:0[1]: u32 0 3 4 5
// after 0:0[0]: u32 3 1 2
// after 0:0[1]: u32 12 3 4 5
// A pointer keeps the element that it was made from, though the index changes later.
enable wgpu_binding_array;
struct List { sum: u32, items: array<u32> }
@group(0) @binding(0) var<storage, read_write> lists: binding_array<List, 2>;

fn add_up(items: ptr<storage, array<u32>, read_write>) -> u32 {
  var sum = 0u;
  for (var at = 0u; at < arrayLength(items); at++) {
    sum += items[at];
  }
  return sum;
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
  var choice = index;
  let list = &lists[choice];
  choice = 1 - index;
  list.sum = add_up(&list.items);
}
