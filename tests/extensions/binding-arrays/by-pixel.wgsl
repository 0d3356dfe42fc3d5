// dialect: wgpu
// vertices: 3
// texture 0:0[0]: r32float 1 1 f32 1
// texture 0:0[1]: r32float 1 1 f32 5
// texture 0:0[2]: r32float 1 1 f32 9
// sampler 0:1[0]: nearest clamp
// pixels:
//   15915915
//   59159159
//   91591591
//   15915915
//   59159159
//   91591591
//   15915915
//   59159159
// The pixels of one quad choose different elements, and sample them with implicit derivatives.
enable wgpu_binding_array;
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 3>;
@group(0) @binding(1) var samplers: binding_array<sampler, 1>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) u32 {
  let choice = (u32(position.x) + u32(position.y)) % 3;
  return u32(textureSample(textures[choice], samplers[0], position.xy / 8).x);
}
