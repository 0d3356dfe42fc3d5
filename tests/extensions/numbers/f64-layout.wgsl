// dialect: wgpu
// A matrix is an array of its columns, which are 16 bytes apart with two rows, and 32 with more.
// uniform 0:0: u32 1 pad 4 f64 0.1 1 2 3 4 5 6 7 8 9 pad 8 f64 10 11 12 pad 8 f64 13 14 15 16
// storage 0:1: pad 160
// after 0:1: u32 1 pad 4 f64 0.1 1 2 3 4 5 6 7 8 9 pad 8 f64 10 11 12 pad 8 f64 13 14 15 16
// storage 0:2: pad 128
// after 0:2: f64 7 8 9 pad 8 f64 10 11 0.1 pad 8 f64 1 3 5 pad 8 f64 13 14 15 pad 8
// results 0:3: f64
enable wgpu_f64;
struct Mixed {
  index: u32,         // 0
  one: f64,           // 8
  flat: mat3x2<f64>,  // 16
  tall: mat2x3<f64>,  // 64
  three: vec3<f64>,   // 128
  tail: f64,          // 152
}
@group(0) @binding(0) var<uniform> source: Mixed;
@group(0) @binding(1) var<storage, read_write> copy: Mixed;
@group(0) @binding(2) var<storage, read_write> matrices: array<mat2x3<f64>>;
@group(0) @binding(3) var<storage, read_write> results: array<f64>;

@compute @workgroup_size(1)
fn main() {
  copy = source;
  let at = source.index;
  matrices[0] = copy.tall;
  matrices[0][at].z = source.one;
  matrices[at] = transpose(source.flat);
  matrices[at][at] = source.three;
  results[0] = source.flat[at + 1][at];        // = f64 6
  results[1] = source.tall[at][at];            // = 11
  results[2] = (source.flat * source.three).y; // = 172
  results[3] = f64(arrayLength(&matrices));    // = 2
}
