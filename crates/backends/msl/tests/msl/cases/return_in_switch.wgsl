// A `return` directly in a `case` can crash Metal's compiler.

@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
  switch data[0] {
    case 1u { return; }
    default {}
  }
  data[1] = 1u;
}
