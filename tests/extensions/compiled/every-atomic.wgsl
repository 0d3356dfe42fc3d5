// dialect: wgpu
// expect: accept
// The atomics that every target has, also in a shader with helper invocations.
struct Cells { depth: atomic<u64>, sum: atomic<f32> }
@group(0) @binding(0) var<storage, read_write> cells: Cells;
@group(0) @binding(1) var layers: texture_storage_2d_array<r32sint, atomic>;
@group(0) @binding(2) var visible: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(3) var before: texture_storage_2d<r64uint, read>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) f32 {
  let pixel = vec2u(position.xy);
  let depth = textureLoad(before, pixel).x;
  atomicMax(&cells.depth, depth);
  let unread = atomicMin(&cells.depth, 4);
  textureAtomicMax(visible, pixel, depth);
  textureAtomicXor(layers, pixel, 1, -1);
  textureStore(layers, pixel, 0, textureLoad(layers, pixel, 1));
  return atomicSub(&cells.sum, 1.5) + atomicExchange(&cells.sum, 0);
}
