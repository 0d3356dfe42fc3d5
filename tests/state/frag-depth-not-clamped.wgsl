// The depth lies outside a viewport of 0.25 to 0.75, and WebGPU clamps it ("Fragment Processing").
// Vulkan, Metal and OpenGL let it through.

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0.5, 1);
}

@fragment
fn fs() -> @builtin(frag_depth) f32 { return 0.9; }
