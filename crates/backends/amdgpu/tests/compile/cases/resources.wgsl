// The sets do not fit the user SGPRs, and neither does all the immediate data.
enable f16, subgroups;

struct Given { half: vec2h, rows: mat4x4f }
var<immediate> given: Given;
@group(1) @binding(0) var<uniform> u1: f32;
@group(2) @binding(0) var<uniform> u2: f32;
@group(3) @binding(0) var<uniform> u3: f32;
@group(4) @binding(0) var<uniform> u4: f32;
@group(5) @binding(0) var<uniform> u5: f32;
@group(6) @binding(0) var<uniform> u6: f32;
@group(7) @binding(0) var<uniform> u7: f32;
@group(8) @binding(0) var<uniform> u8: f32;
@group(9) @binding(0) var<uniform> u9: f32;
@group(10) @binding(0) var<uniform> u10: f32;
@group(11) @binding(0) var<uniform> u11: f32;
@group(12) @binding(0) var<uniform> u12: f32;
@group(13) @binding(0) var<uniform> u13: f32;
@group(0) @binding(1) var<uniform> narrow: vec2h;

fn name_all() {
  let sum = u1 + u2 + u3 + u4 + u5 + u6 + u7 + u8 + u9 + u10 + u11 + u12 + u13;
}

@compute @workgroup_size(8, 8)
fn main(
  @builtin(local_invocation_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(subgroup_id) wave: u32,
) {
  name_all();
  let pair = given.half + narrow;
  let far = given.rows[3].w + given.rows[id.x + count.y + wave].x;
}
