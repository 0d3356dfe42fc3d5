// targets: rgba32uint
// Each stage measures other buffers, and has other uniforms beside its table.

struct List { count: u32, items: array<vec4f> }

@group(0) @binding(0) var<storage> list: List;
@group(0) @binding(1) var<storage> words: array<u32>;
@group(0) @binding(2) var<storage> triples: array<array<u32, 3>>;
@group(0) @binding(3) var<uniform> offset: u32;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat, either) length: u32,
}

fn measure(all: ptr<storage, array<u32>>) -> u32 {
  return arrayLength(all);
}

@vertex
fn vertex(@location(0) position: vec4f, @builtin(instance_index) instance: u32) -> Varyings {
  return Varyings(position, arrayLength(&list.items) + 100 * instance);
}

@fragment
fn main(in: Varyings) -> @location(0) vec4u {
  return vec4(in.length, measure(&words), arrayLength(&triples), offset);
}
