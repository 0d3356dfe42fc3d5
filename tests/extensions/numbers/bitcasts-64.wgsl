// dialect: wgpu
// results 0:0: u64
// storage 0:1: u32 1 2 3 0x3ff80000
// A bitcast keeps the bytes, so the first component is the low half.
@group(0) @binding(0) var<storage, read_write> results: array<u64>;
@group(0) @binding(1) var<storage> words: vec4u;

@compute @workgroup_size(1)
fn main() {
  let pair = bitcast<vec2<u64>>(words);
  results[0] = bitcast<u64>(words.xy);             // = u64 0x200000001
  results[1] = pair.y;                             // = 0x3ff8000000000003
  results[2] = u64(bitcast<vec4i>(pair.yx).z);     // = 1
  results[3] = u64(bitcast<vec2f>(pair.y).y * 16); // = 31
  results[4] = u64(bitcast<i64>(vec2i(words.xy))); // = 0x200000001
}
