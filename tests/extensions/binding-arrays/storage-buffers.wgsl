// dialect: wgpu
// storage 0:0[0]: u32 0 10 11
// storage 0:0[1]: u32 0 20 21 22 23
// storage 0:0[2]: u32 0 30 31 32
// after 0:0[0]: u32 2 10 111
// after 0:0[1]: u32 4 20 21 22 123
// after 0:0[2]: u32 3 30 31 132
// storage 0:1[0]: u32 100 1
// storage 0:1[1]: u32 50 2
// Each element has its own length, and an index within it is checked against that one.
enable wgpu_binding_array;
struct List { count: atomic<u32>, items: array<u32> }
struct Term { amount: u32, times: u32 }
@group(0) @binding(0) var<storage, read_write> lists: binding_array<List, 3>;
@group(0) @binding(1) var<storage> terms: binding_array<Term, 2>;

@compute @workgroup_size(3)
fn main(@builtin(local_invocation_index) index: u32) {
  let count = arrayLength(&lists[index].items);
  atomicAdd(&lists[index].count, count);
  let term = terms[index % 2];
  lists[index].items[count - 1] += term.amount * term.times;
}
