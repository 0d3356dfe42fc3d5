// dialect: wgpu
// results 0:0: f64
// storage 0:1: f64 -1099511627776.5 0.75 i32 600 pad 4
// The exponents lie outside the range of an f32.
enable wgpu_f64;
struct Inputs { big: f64, small: f64, power: i32 }
@group(0) @binding(0) var<storage, read_write> results: array<f64>;
@group(0) @binding(1) var<storage> n: Inputs;

@compute @workgroup_size(1)
fn main() {
  let parts = modf(n.big);
  results[0] = parts.fract;                   // = f64 -0.5
  results[1] = parts.whole;                   // = -1099511627776
  let huge = ldexp(n.small, n.power);
  results[2] = huge;                          // = 3.1121366766607447e180
  let split = frexp(vec2(huge, n.big));
  results[3] = split.fract.x;                 // = 0.75
  results[4] = f64(split.exp.x);              // = 600
  results[5] = f64(split.exp.y);              // = 41
  results[6] = saturate(n.big) + saturate(n.small); // = 0.75
  results[7] = smoothstep(0, 1.5, n.small);   // = 0.5~1e-9
}
