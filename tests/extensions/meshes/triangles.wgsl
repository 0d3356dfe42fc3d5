// dialect: wgpu
// mesh: alone
// pixels:
//   1234....
//   123.....
//   12......
//   1.......
//   .......f
//   ......ef
//   .....def
//   ....cdef
// Six invocations write a vertex each. A pixel is its interpolated x, plus its primitive's number.
// The third primitive would cover the top right, but lies past the count.
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f, @location(0) x: f32 }
struct Primitive { @builtin(triangle_indices) indices: vec3u, @per_primitive @location(1) @interpolate(flat) number: u32 }
struct Mesh {
  @builtin(vertices) vertices: array<Vertex, 6>,
  @builtin(primitives) primitives: array<Primitive, 3>,
  @builtin(vertex_count) vertex_count: u32,
  @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> out: Mesh;

const CORNERS = array(vec2f(0, 0), vec2(4.25, 0), vec2(0, 4.25), vec2(8, 8), vec2(3.75, 8), vec2(8, 3.75));

// From pixels, with y down, to clip space.
fn at(x: f32, y: f32) -> vec4f { return vec4(x / 4 - 1, 1 - y / 4, 0.5, 1); }

@mesh(out) @workgroup_size(6)
fn mesh(@builtin(local_invocation_index) index: u32) {
  let corner = CORNERS[index];
  out.vertices[index] = Vertex(at(corner.x, corner.y), corner.x);
  if index == 5 {
    out.primitives = array(Primitive(vec3(0, 1, 2), 1), Primitive(vec3(3, 4, 5), 8), Primitive(vec3(0, 1, 5), 3));
    out.vertex_count = 6;
    out.primitive_count = 2;
  }
}

@fragment
fn main(@location(0) x: f32, @per_primitive @location(1) @interpolate(flat) number: u32) -> @location(0) u32 {
  return u32(x) + number;
}
