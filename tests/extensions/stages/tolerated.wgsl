// dialect: wgpu
// results 0:0: u32
// storage 0:1: u32 0 0
// after 0:1: u32 0 7
// What naga lets through, and the standard does not.
struct Cells { zero: u32, count: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<storage, read_write> cells: Cells;

fn spin() {
  loop {}
}

@compute @workgroup_size(1u, 1i)
fn main() {
  if cells.zero == 1 {
    spin();
  }
  cells.count = 7u;
  let lowest: f32 = -3.40282347e38;
  results[0] = bitcast<u32>(lowest); // = u32 0xff7fffff
  let infinity = bitcast<f32>(0x7f800000u);
  results[1] = u32(infinity > f32(cells.zero) - lowest); // = 1
}
