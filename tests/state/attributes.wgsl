// dialect: wgpu
// Records the bits of each input, for each instance and vertex. The suites change the alias to suit
// the format, and for `f16` also `bits`. The dialect allows the stores.

alias Number = f32;

@group(0) @binding(0) var<storage, read_write> seen: array<array<array<vec4u, 12>, 32>, 4>;

struct ByVertex {
  @location(0) a: vec4<Number>,
  @location(1) b: vec4<Number>,
  @builtin(vertex_index) index: u32,
  @location(2) c: vec4<Number>,
  @location(3) d: vec4<Number>,
  @location(4) one: Number,
  @location(5) two: vec2<Number>,
  @location(6) three: vec3<Number>,
}

struct ByInstance {
  @location(7) a: vec4<Number>,
  @location(8) b: vec4<Number>,
  @location(9) c: vec4<Number>,
  @location(10) d: vec4<Number>,
}

fn bits(value: vec4<Number>) -> vec4u {
  return bitcast<vec4u>(value);
}

@vertex
fn vs(
  v: ByVertex,
  i: ByInstance,
  @location(11) unmoved: vec4<Number>,
  @builtin(instance_index) instance: u32,
) -> @builtin(position) vec4f {
  seen[instance % 4][v.index % 32] = array(
    bits(v.a), bits(v.b), bits(v.c), bits(v.d),
    bits(vec4(v.one)), bits(v.two.xyxy), bits(v.three.xyzx),
    bits(i.a), bits(i.b), bits(i.c), bits(i.d),
    bits(unmoved),
  );
  return vec4(0, 0, 0, 1);
}

@fragment
fn fs() -> @location(0) vec4f {
  return vec4(1);
}
