// dialect: wgpu
// expect: accept
// Integers of 16 and 64 bits in each kind of memory, with their operators and bitcasts.
enable f16, wgpu_int16;
struct Mixed { short: vec3<i16>, flag: u16, long: vec3<u64>, least: i64 }
@group(0) @binding(0) var<storage, read_write> out: Mixed;
@group(0) @binding(1) var<uniform> given: Mixed;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) by: u32) {
  let flag = given.flag;
  let short = given.short;
  let long = given.long;
  out.flag = ((flag * flag + ~flag) / u16(3)) << by;
  out.flag ^= flag >> by;
  out.short = (short >> vec3(by)) - i16(-32768);
  out.short.x = bitcast<i16>(f16(flag));
  out.long = long << vec3(by);
  out.long.x = bitcast<u64>(vec4(short, short.x)) & 0xffffffffffffffflu;
  out.least = min(bitcast<i64>(vec2(by, 1)), -9223372036854775807li - 1);
  out.least += i64(bitcast<vec2f>(long.y).x);
}
