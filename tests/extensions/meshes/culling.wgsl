// dialect: wgpu
// mesh: alone
// workgroups: 1 2 1
// pixels:
//   1.3.5.7.
//   .2.4.6.8
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
// One invocation makes all eight primitives of a row, and culls every other one.
// unsafe with naga: it stores a computed `cull_primitive`, which crashes lavapipe
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive {
  @builtin(triangle_indices) indices: vec3u,
  @builtin(cull_primitive) is_culled: bool,
  @per_primitive @location(0) @interpolate(flat) number: u32,
}
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 24>,
  @builtin(primitives) primitives: array<Primitive, 8>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

// Makes a small triangle that covers the centre of one pixel, from the three vertices from `first` on.
fn cover(x: u32, y: u32, first: u32) -> vec3u {
  let corner = vec2(f32(x) / 4 - 1, 1 - f32(y) / 4);
  out.vertices[first].position = vec4(corner, 0.5, 1);
  out.vertices[first + 1].position = vec4(corner + vec2(0.3, 0), 0.5, 1);
  out.vertices[first + 2].position = vec4(corner - vec2(0, 0.3), 0.5, 1);
  return first + vec3u(0, 1, 2);
}

@mesh(out) @workgroup_size(1)
fn mesh(@builtin(global_invocation_id) id: vec3u) {
  for (var x = 0u; x < 8; x++) {
    out.primitives[x] = Primitive(cover(x, id.y, 3 * x), x % 2 != id.y, x + 1);
    out.vertex_count += 3;
    out.primitive_count++;
  }
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
