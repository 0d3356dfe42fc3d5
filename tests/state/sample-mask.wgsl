// One shader without a `sample_mask` output, and one with.

struct Shaded {
  @location(0) color: vec4f,
  @builtin(sample_mask) mask: u32,
}

@vertex
fn vs() -> @builtin(position) vec4f {
  return vec4(0);
}

@fragment
fn without_mask() -> @location(0) vec4f {
  return vec4(1);
}

@fragment
fn with_mask() -> Shaded {
  return Shaded(vec4(1), 6);
}
