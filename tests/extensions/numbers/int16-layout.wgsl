// dialect: wgpu
// A 16-bit integer lies as an f16 does, and a store to it leaves the other half of its word alone.
// uniform 0:0: u16 1 i16 -2 -3 4 u16 5 6 7 i16 -8 u16 9 pad 6 i16 10 -11 12 -13
// storage 0:1: pad 32
// after 0:1: u16 1 i16 -2 -3 4 u16 5 6 7 i16 -8 u16 9 pad 6 i16 10 -11 12 -13
// storage 0:2: i16 1 2 3 4 5 6
// after 0:2: i16 1 -11 -8 4 5 6
// storage 0:3: u16 1 2 3 pad 2 u16 4 5 6 pad 2
// after 0:3: u16 1 6 3 pad 2 u16 5 6 7 pad 2
enable wgpu_int16;
struct Mixed {
  index: u16,        // 0
  one: i16,          // 2
  two: vec2<i16>,    // 4
  three: vec3<u16>,  // 8
  tail: i16,         // 14
  lone: u16,         // 16
  four: vec4<i16>,   // 24
}
@group(0) @binding(0) var<uniform> source: Mixed;
@group(0) @binding(1) var<storage, read_write> copy: Mixed;
@group(0) @binding(2) var<storage, read_write> halves: array<i16>;
@group(0) @binding(3) var<storage, read_write> rows: array<vec3<u16>>;

@compute @workgroup_size(1)
fn main() {
  copy = source;
  let at = u32(source.index);
  halves[at] = source.four[at];
  halves[2] = copy.tail;
  rows[at] = source.three;
  rows[0][at] = u16(arrayLength(&halves));
}
