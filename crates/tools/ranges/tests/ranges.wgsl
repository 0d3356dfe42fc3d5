// The test lists the range of each `let`, and says of each loop whether it surely ends.

@group(0) @binding(0) var<storage, read_write> data: array<u32>;

struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u }

fn bump(p: ptr<function, i32>) { *p += 1; }

@compute @workgroup_size(8, 4, 2)
fn expressions(ids: Ids, @builtin(local_invocation_index) index: u32) {
  let unknown = data[0];
  let signed = i32(unknown);
  let local_y = ids.local.y;
  let local_any = ids.local[unknown];
  let group_x = ids.group.x;
  let sum = index + local_y;
  let difference = i32(index) - 10;
  let may_wrap = index - 10;
  let product = difference * -2;
  let quotient = index / (local_y + 2);
  let by_zero = sum / local_y;
  let remainder = unknown % 10;
  let signed_remainder = signed % -7;
  let mask = unknown & 12;
  let signed_mask = signed & -2;
  let either = local_y | 8;
  let left = local_y << 2;
  let right = unknown >> 28;
  let any_shift = index << unknown;
  let least = min(unknown, 5);
  let most = max(difference, 3);
  let clamped = clamp(signed, -1, 4);
  let chosen = select(2, 9, unknown > 0);
  let bits = countOneBits(unknown);
  let flag = u32(unknown > 0);
  let from_float = u32(f32(local_y));
  let vector = vec3(local_y, 7, 5).zx;
}

@compute @workgroup_size(1)
fn loops() {
  let n = i32(data[0]);
  for (var i = 0; i < 8; i++) { let up = i; }
  for (var i = 1; i <= 8; i = 2 + i) { let up_to = i; }
  for (var i = 8; i > 2; i--) { let down = i; }
  for (var i = 8; i >= 2; i -= 3) { let down_to = i; }
  for (var i = 0; 5 > i; i++) { let mirrored = i; }
  for (var i = 0; i < n; i++) { let any_bound = i; }
  for (var i = 9; i < 3; i++) { let never = i; }
  var j = 3;
  loop {
    if j >= 6 { break; }
    let negated = j;
    continuing { j++; }
  }
  j = 1;
  loop {
    if 7 < j { break; }
    let set_before = j;
    continuing { j++; }
  }
  for (var i = 0; i <= n; i++) { let may_wrap = i; }
  for (var i = 0; i < 8; i--) { let wrong_way = i; }
  for (var i = 0; i < 8; i += n) { let any_step = i; }
  for (var i = 0; i != 8; i++) { let unequal = i; }
  for (var i = 0; i < 8; i++) { i = 0; let stored = i; }
  for (var i = 0; i < 8; i++) { bump(&i); let passed = i; }
}
