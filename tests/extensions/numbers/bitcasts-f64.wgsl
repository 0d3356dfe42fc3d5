// dialect: wgpu
// results 0:0: u32
// storage 0:1: u32 0 0x3ff80000 0 0x40100000 f64 -2.75 0.5
// A bitcast keeps the bytes, so the first component is the low half.
enable wgpu_f64;
struct Inputs { words: vec4u, numbers: vec2<f64> }
@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(0) @binding(1) var<storage> n: Inputs;

@compute @workgroup_size(1)
fn main() {
  results[0] = bitcast<vec2u>(n.numbers.x).y;        // = u32 0xc0060000
  results[1] = bitcast<vec4u>(n.numbers).w;          // = 0x3fe00000
  results[2] = u32(bitcast<f64>(n.words.xy) * 2);    // = 3
  results[3] = u32(bitcast<vec2<f64>>(n.words).y);   // = 4
}
