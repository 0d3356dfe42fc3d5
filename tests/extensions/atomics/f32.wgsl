// dialect: wgpu
// workgroups: 2 1 1
// results 0:0: f32
// storage 0:1: f32 0.5 100 1.5
// after 0:1: f32 30.5 92 -8
// Every partial sum is exact, so the order of the invocations does not matter.
struct Cells { sum: atomic<f32>, rest: atomic<f32>, alone: atomic<f32> }
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var<storage, read_write> cells: Cells;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&cells.sum, f32(id.x) / 4);
  atomicSub(&cells.rest, 0.5);
  if id.x == 0 {
    results[0] = atomicAdd(&cells.alone, 0.25);     // = f32 1.5
    results[1] = atomicSub(&cells.alone, 4.0);      // = 1.75
    results[2] = atomicExchange(&cells.alone, 0.1); // = -2.25
    results[3] = atomicLoad(&cells.alone);          // = 0.1
    atomicStore(&cells.alone, -8.0);
  }
}
