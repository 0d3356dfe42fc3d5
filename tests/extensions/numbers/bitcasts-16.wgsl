// dialect: wgpu
// results 0:0: u32
// storage 0:1: u16 1 2 0xfffd 0x3fc0 u32 0x80010002 pad 4
// A bitcast keeps the bytes, so the first component is the low half.
enable wgpu_int16;
struct Inputs { halves: vec4<u16>, word: u32 }
@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<storage> n: Inputs;

@compute @workgroup_size(1)
fn main() {
  results[0] = bitcast<u32>(n.halves.xy);                  // = u32 0x20001
  results[1] = bitcast<vec2u>(n.halves).y;                 // = 0x3fc0fffd
  results[2] = bitcast<u32>(vec2<i16>(n.halves.zx));       // = 0x1fffd
  results[3] = u32(bitcast<vec2<i16>>(n.word).y);          // = 0xffff8001
  results[4] = u32(bitcast<vec4<u16>>(vec2(0, n.word)).z); // = 2
  results[5] = u32(bitcast<f32>(vec2(u16(), n.halves.w)) * 2); // = 3
  results[6] = u32(bitcast<u64>(n.halves) >> 24u);         // = 0xc0fffd00
  results[7] = u32(bitcast<vec4<i16>>(i64(n.word) << 16u).z); // = 0xffff8001
}
