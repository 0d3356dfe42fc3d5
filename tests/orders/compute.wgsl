enable subgroups;

override side = 2u;
override bias = u32(mix(1.0, 3.0, f32(side)));

struct Item { place: vec3f, tag: u32, turn: mat3x2f, flags: array<vec3u, 2> }
struct Padded { first: u32, @size(32) second: vec3f, basis: mat3x3f }
struct Settings { scale: vec3f, flat: mat2x2f, steps: array<f32, 3>, count: u32 }
struct Header { length: u32, rest: array<vec3u> }

@group(0) @binding(0) var<storage, read_write> items: array<Item>;
@group(0) @binding(1) var<storage, read_write> padded: Padded;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var<storage, read_write> bytes: buffer;
@group(0) @binding(4) var<storage, read_write> strided: array<i32, 5>;
@group(0) @binding(5) var<storage, read_write> results: array<u32, 64>;
@group(0) @binding(6) var image: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(7) var numbers: texture_2d<u32>;
@group(0) @binding(8) var video: texture_external;
@group(0) @binding(9) var<storage> moved: vec3u;
var<immediate> offset: vec3u;
var<workgroup> tile: array<vec3u, side * 2>;
var<workgroup> total: atomic<u32>;
var<workgroup> scratch: buffer<32>;
var<private> copy: array<i32, 5>;

fn unused() {}

fn chain(n: u32) -> u32 {
  if n == 0 { return 1; } else if n == 1 { return 2; } else if n == 2 { return 5; } else if n == 3 { return 10; } else if n == 4 { return 17; } else if n == 5 { return 26; }
  else if n == 6 { return 37; } else if n == 7 { return 50; } else if n == 8 { return 65; } else if n == 9 { return 82; } else if n == 10 { return 101; } else if n == 11 { return 122; }
  else if n == 12 { return 145; } else if n == 13 { return 170; } else if n == 14 { return 197; } else if n == 15 { return 226; } else if n == 16 { return 257; } else if n == 17 { return 290; }
  return 0;
}

fn bump(item: ptr<storage, Item, read_write>, by: ptr<function, u32>) {
  (*item).flags[*by][*by] += 1;
  *by += 1;
}

fn texel(texture: texture_2d<u32>, at: u32) -> u32 {
  return textureLoad(texture, vec2(at), at).x;
}

@compute @workgroup_size(side)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(global_invocation_index) id: u32,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(num_subgroups) subgroups: u32,
) {
  let far = settings.count + 1000;
  tile[lane] += moved + offset + groups;
  atomicAdd(&total, lane + 1);
  workgroupBarrier();
  let first = workgroupUniformLoad(&tile[0]);

  var sum = atomicLoad(&total) + tile[far].y + first.z + chain(id * 5) + texel(numbers, far);
  sum += (*bufferView<vec2u>(&scratch, 8)).y + u32(textureLoad(video, vec2(far)).x * 255);
  sum += far / (id & 1) + (far << far) + extractBits(far, 3, far) + u32(settings.scale.x * -1e20);
  sum += countLeadingZeros(far) + firstTrailingBit(far) + pack4xU8Clamp(vec4(far, id, 3, 4));
  let table = array(3u, 1, 4, 1, 5);
  var grid = array(array(far, id), array(2u, 7u));
  grid[far][id & 1] += 3;
  sum += grid[1][id & 1];
  for (var i = id; i != 9; i++) {
    sum += table[i] + u32(settings.steps[i % 3] + settings.flat[i & 1][id & 1]);
    let outside = settings.steps[i] + settings.flat[i][i];
  }
  results[id] = sum + bias * subgroups;
  textureStore(image, vec2(id * 2, 1), vec4(0.2, 0.4, 0.6, 1));

  var at = id;
  bump(&items[id], &at);
  var item = items[id];
  item.place = item.place.zxy * settings.scale;
  item.turn[at] = settings.flat * item.turn[0];
  items[id] = item;

  if id == 0 {
    padded = Padded(arrayLength(&items), padded.basis[far], transpose(padded.basis));
    let header = bufferView<Header>(&bytes, 16);
    header.length = arrayLength(&header.rest);
    header.rest[at] = header.rest[2].zyx;
    let outside = header.rest[far];
    copy = strided;
    copy[far] = -copy[1] % (copy[0] - 44);
    strided = copy;
  }
}
