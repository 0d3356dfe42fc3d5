// Defaults that depend on other overrides, in each of WGSL's scalar types. A value that is set must win, also 0 and 1.
// run main: u32 0 i32 -6 u32 5 f32 7.5 -5.5 u32 0 1
// run main b=0 i=4 u=9 f=-2 h=1.25: u32 1 i32 8 u32 10 f32 -20 9.25 u32 0 1
// run main 7=1 i2=0 300=0 f2=0 h2=0: u32 1 i32 0 u32 0 f32 0 0 u32 0 1
// run main b=0 7=0 i2=1 300=1 f2=1 h2=1: u32 0 i32 1 u32 1 f32 1 1 u32 0 0
// run main i2=-7 300=4000000000 f2=-0.25: u32 0 i32 -7 u32 4000000000 f32 -0.25 -6.5 u32 1 1
// run main u=6 either=0: u32 0 i32 -6 u32 6 f32 9 -5.5 u32 1 0
enable f16;

@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override b = true;
override i = -3;
override u = 5u;
override f = 1.5;
override h = 0.5h;
@id(7) override b2 = !b;
override i2 = i * 2;
@id(300) override u2 = u + u32(b2);
override f2 = f * f32(u2);
override h2 = h + f16(i2);
override both = b && u2 > 5;
override either = b || b2;

@compute @workgroup_size(1)
fn main() {
  out[0] = u32(b2);
  out[1] = bitcast<u32>(i2);
  out[2] = u2;
  out[3] = bitcast<u32>(f2);
  out[4] = bitcast<u32>(f32(h2));
  out[5] = u32(both);
  out[6] = u32(either);
}
