// dialect: wgpu
// mesh: alone
// workgroups: 1 3 1
// pixels:
//   123.....
//   ........
//   123.....
//   ........
//   ........
//   ........
//   ........
//   ........
// Invocations return at different places, and the mesh still comes out whole. The second workgroup
// returns at once, so its counts stay zero.
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u, @per_primitive @location(0) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 9>,
  @builtin(primitives) primitives: array<Primitive, 3>,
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

@mesh(out) @workgroup_size(2, 2)
fn mesh(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  if group.y == 1 || index == 0 {
    return;
  }
  for (var x = 0u; x < 3; x++) {
    if x + 1 == index {
      out.primitives[x] = Primitive(cover(x, group.y, 3 * x), index);
      if index < 3 {
        return;
      }
    }
  }
  out.vertex_count = 9;
  out.primitive_count = 3;
}

@fragment
fn main(@per_primitive @location(0) @interpolate(flat) number: u32) -> @location(0) u32 {
  return number;
}
