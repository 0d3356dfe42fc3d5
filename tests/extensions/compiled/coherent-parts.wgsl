// dialect: wgpu
// expect: accept
// The decoration holds for each part of the buffer, also behind a pointer.
struct Inner { position: vec3f, turn: mat2x2f }
struct Shared { lock: atomic<u32>, first: Inner, rest: array<Inner> }
@coherent @group(0) @binding(0) var<storage, read_write> data: Shared;

fn nudge(inner: ptr<storage, Inner, read_write>, at: u32) {
  inner.position[at] += inner.turn[at].yx.x;
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
  nudge(&data.rest[index], index);
  subgroupBarrier();
  if atomicCompareExchangeWeak(&data.lock, 0, 1).exchanged {
    data.first = data.rest[1];
  }
}
