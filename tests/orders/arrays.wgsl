// dialect: wgpu
enable wgpu_binding_array;

struct Pose { turn: mat2x2f, weights: array<vec4f, 2> }
struct Particle { mass: f32, velocity: vec3f }
struct List { count: atomic<u32>, first: Particle, crowd: array<Particle, 12>, items: array<i32> }
struct Tally { total: u32 }

override pose_count = 2u;
@group(0) @binding(0) var<uniform> poses: binding_array<Pose, pose_count>;
@group(0) @binding(1) var<storage, read_write> lists: binding_array<List, 4>;
@group(0) @binding(2) var layers: binding_array<texture_2d<f32>>;
@group(0) @binding(3) var samplers: binding_array<sampler, 2>;
@group(0) @binding(4) var frames: binding_array<texture_storage_2d<bgra8unorm, write>, 2>;
@group(0) @binding(5) var<storage> tallies: binding_array<Tally, 2>;

fn tap(layer: texture_2d<f32>, with_: sampler) -> vec4f {
  return textureSampleLevel(layer, with_, vec2(0.3, 0.6), 0) + textureLoad(layer, vec2(1, 9), 0);
}

fn last(items: ptr<storage, array<i32>, read_write>) -> i32 {
  return items[arrayLength(items) - 1];
}

fn update(list: ptr<storage, List, read_write>, pose: Pose) {
  list.first = Particle(pose.turn[1].x, pose.weights[1].xyz);
  var crowd = list.crowd;
  crowd[3].mass = f32(last(&list.items));
  list.crowd = crowd;
  atomicAdd(&list.count, 2);
}

@compute @workgroup_size(2)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
  update(&lists[id.x], poses[index]);
  let color = tap(layers[index], samplers[index]) + tap(layers[2], samplers[0]);
  textureStore(frames[index], id.xy, color / 4);
  lists[id.x].items[0] = i32(tallies[id.x + 1].total) + i32(poses[1].turn[index].y);
}
