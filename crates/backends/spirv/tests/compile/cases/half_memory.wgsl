// Each kind of memory needs a capability of its own to hold 16-bit numbers.
enable f16;

@group(0) @binding(0) var<uniform> turn: mat2x2h;
@group(0) @binding(1) var<storage, read_write> last: vec2h;
var<immediate> gain: f16;

@fragment
fn main(@location(0) at: vec2h) -> @location(0) vec2h {
  last = turn * at;
  return gain * at;
}
