// Unsigned extremes, and plain loads and stores in workgroup memory.
@group(0) @binding(0) var<storage, read_write> in_buffer: atomic<u32>;
var<workgroup> in_workgroup: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
  atomicStore(&in_workgroup, atomicMin(&in_buffer, 1));
  atomicMax(&in_buffer, atomicLoad(&in_workgroup));
  atomicMin(&in_workgroup, atomicMax(&in_workgroup, atomicExchange(&in_workgroup, 2)));
}
