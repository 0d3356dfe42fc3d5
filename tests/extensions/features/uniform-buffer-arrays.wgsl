// dialect: wgpu
// expect: accept
enable wgpu_binding_array;
struct Material { color: vec4f }
@group(0) @binding(0) var<uniform> materials: binding_array<Material, 4>;
@group(1) @binding(0) var<uniform> choice: u32;

@fragment
fn main() -> @location(0) vec4f {
  return materials[choice].color;
}
