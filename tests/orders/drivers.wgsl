enable f16, subgroups;

struct Scene { turn: mat3x2f, tint: vec4f, words: array<vec4u, 2> }
struct Cell { place: vec3f, seen: vec2<bool>, basis: mat2x2f, hits: atomic<u32> }
struct Mark { done: bool, weights: array<vec2f, 40> }

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> tint: vec4f;
@group(0) @binding(2) var<storage, read_write> results: array<vec4f, 8>;
@group(0) @binding(3) var shadow: texture_depth_2d;
@group(0) @binding(4) var compare: sampler_comparison;
@group(0) @binding(5) var<uniform> bytes: buffer<24>;
var<workgroup> cells: array<Cell, 2>;
var<workgroup> mark: Mark;

fn apply(m: mat3x2f, v: vec3f) -> vec2f {
  return m * v;
}

fn visit(cell: ptr<workgroup, Cell>, lane: u32) {
  cell.place = clamp(-tint.xyz, vec3(-13), vec3(tint[lane]));
  cell.seen[lane] = lane == 0;
  cell.basis[lane] = apply(scene.turn, cell.place);
  atomicStore(&cell.hits, scene.words[lane][lane] / (lane + 2));
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  visit(&cells[lane], lane);
  if lane == 0 {
    var own: Mark;
    own.done = true;
    own.weights[group.x] = scene.tint.zw;
    mark = own;
  }
  let marked = workgroupUniformLoad(&mark);
  let other = &cells[1 - lane];
  let word = subgroupMax(subgroupMin(atomicLoad(&other.hits) + *bufferView<u32>(&bytes, 4) % 7));

  var v = reflect(other.basis[1 - lane], marked.weights[group.x]) + vec2f(other.seen);
  v += unpack2x16snorm(word << 11) + unpack2x16unorm(word) + abs(trunc(v / 64));
  v.x += f32(*bufferView<u32>(&bytes, 20));
  v += max(max(v, tint.xy), max(v.yx, max(tint.zw, vec2(scene.turn[lane].y))));
  let half = saturate(tanh(vec2h(cells[lane + 5].place.xy / 32)) + 1);
  let light = textureSampleCompareLevel(shadow, compare, vec2(0.3125, f32(lane) / 4), 0.2, vec2(1, 0));
  results[2 * group.x + lane] = vec4(v + vec2f(half), distance(v.x, v.y), light + f32(marked.done));
}
