// A pipeline gives overrides their values. Change them
// under Options, or tick `keep_overrides` to leave
// those without a value to the driver.

override exposure: f32 = 1;
@id(7) override use_reinhard = true;
override tile_size: u32;

@group(0) @binding(0) var<storage, read_write> pixels: array<vec4f>;

@compute @workgroup_size(tile_size)
fn tone_map(@builtin(global_invocation_id) id: vec3u) {
  var color = pixels[id.x].rgb * exposure;
  if use_reinhard {
    color /= 1 + color;
  }
  pixels[id.x] = vec4(saturate(color), 1);
}
