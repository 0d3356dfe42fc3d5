// dialect: wgpu
// results 0:0: i16
// results 0:1: u16
// storage 0:2: i16 0 -5 300 -32768 u16 3 0x8001
enable wgpu_int16;
struct Inputs { zero: i16, minus_five: i16, some: i16, least: i16, three: u16, top: u16 }
@group(0) @binding(0) var<storage, read_write> signed_results: array<i16>;
@group(0) @binding(1) var<storage, read_write> unsigned_results: array<u16>;
@group(0) @binding(2) var<storage> n: Inputs;

var<private> count: vec2u;
fn put_i(x: i16) { signed_results[count.x] = x; count.x++; }
fn put_u(x: u16) { unsigned_results[count.y] = x; count.y++; }
fn put_i3(v: vec3<i16>) { put_i(v.x); put_i(v.y); put_i(v.z); }

@compute @workgroup_size(1)
fn main() {
  let v = vec3(n.minus_five, n.zero, n.some);
  put_i3(abs(v));                   // = i16 5 0 300
  put_i(abs(n.least));              // = -32768
  put_i(i16(abs(n.least) < n.zero)); // = 1
  put_i3(sign(v));                  // = -1 0 1
  put_i(min(n.minus_five, n.some)); // = -5
  put_i(max(n.minus_five, n.some)); // = 300
  put_i3(clamp(v, vec3(i16(-2)), vec3(i16(255)))); // = -2 0 255
  // 25 + 90000, less 65536.
  put_i(dot(v, v));                 // = 24489
  put_i3(select(v, -v, v < vec3(n.zero))); // = 5 0 300

  put_u(min(n.top, n.three));       // = u16 3
  put_u(max(n.top, n.three));       // = 0x8001
  put_u(clamp(n.top, n.three, u16(1000)));          // = 1000
  put_u(dot(vec2(n.top, n.three), vec2(n.three))); // = 0x800c
}
