// Division and shifts by an override keep their guards, in functions and in override-expressions alike.
// run main: i32 33 1 33 1 u32 25 0 25 400 25 400 i32 25 2
// run main d=0 ud=0 s=32: i32 100 0 100 0 u32 100 0 100 100 100 100 i32 100 2
// run main x=-2147483648 d=-1 ud=7 s=33 f=1e20: i32 -2147483648 0 -2147483648 0 u32 14 2 14 200 50 200 i32 -1073741824 2147483520
// run main x=-7 d=2 s=31 f=-1e20: i32 -3 -1 -3 -1 u32 25 0 25 0 0 0 i32 -1 -2147483648
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

override x = 100;
override d = 3;
override ud = 4u;
override s = 2u;
override f = 2.5;
override quotient = x / d;

@compute @workgroup_size(1)
fn main(@builtin(num_workgroups) one: vec3u) {
  let signed = x * i32(one.x);
  let unsigned = 100 * one.x;
  out[0] = signed / d;
  out[1] = signed % d;
  out[2] = quotient;
  out[3] = x % d;
  out[4] = i32(unsigned / ud);
  out[5] = i32(unsigned % ud);
  out[6] = i32((vec2(100u) / ud).y);
  out[7] = i32(unsigned << s);
  out[8] = i32(unsigned >> s);
  out[9] = i32(100u << s);
  out[10] = signed >> s;
  out[11] = i32(f);
}
