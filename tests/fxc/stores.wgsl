// Stores at a run-time index, also through parameters, and a matrix and an atomic in workgroup memory.

struct Parts { rows: array<vec4u, 4>, basis: mat2x2f }

@group(0) @binding(0) var<storage, read_write> words: array<u32>;
var<private> kept: Parts;
var<workgroup> turn: mat3x2f;
var<workgroup> count: atomic<u32>;

fn mark(row: ptr<private, vec4u>, at: u32) { row[at] = 1; }
fn tilt(column: ptr<function, vec2f>) { column.y = 2; }

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
  var own: Parts;
  for (var i = 0u; i < words[5]; i++) {
    mark(&kept.rows[i], words[1]);
    tilt(&own.basis[i]);
  }
  if lane == 3 { turn = mat3x2(own.basis[0], own.basis[1], vec2(1)); }
  words[lane + 4] = atomicAdd(&count, lane);
  let seen = workgroupUniformLoad(&turn);
  words[lane] = kept.rows[lane][words[3]] + u32(seen[lane].x + seen[2].y);
}
