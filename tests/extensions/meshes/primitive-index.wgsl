// dialect: wgpu
// mesh: alone
// storage 0:0: u32 9 4
// pixels:
//   94......
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
//   ........
// The fragment shader gets the `primitive_index` that the mesh shader wrote, here from a buffer.
enable wgpu_mesh_shader, primitive_index;
@group(0) @binding(0) var<storage> numbers: array<u32>;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) indices: vec3u, @builtin(primitive_index) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 6>,
  @builtin(primitives) primitives: array<Primitive, 2>,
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

@mesh(out) @workgroup_size(2)
fn mesh(@builtin(local_invocation_index) index: u32) {
  out.primitives[index] = Primitive(cover(index, 0, 3 * index), numbers[index]);
  if index == 0 {
    out.vertex_count = 6;
    out.primitive_count = arrayLength(&numbers);
  }
}

@fragment
fn main(@builtin(primitive_index) number: u32) -> @location(0) u32 {
  return number;
}
