// Drawn to one pixel of 4 samples, `seen` must hold (0.5, 0.5) four times. Vulkan and OpenGL give
// the place of each sample.

@group(0) @binding(0) var<storage, read_write> seen: array<vec2f, 4>;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0.5, 1);
}

@fragment
fn fs(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) { seen[i] = p.xy; }
