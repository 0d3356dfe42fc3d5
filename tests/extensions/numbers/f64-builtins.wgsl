// dialect: wgpu
// results 0:0: f64
// storage 0:1: f64 1099511627776.5 -2.5 3 4 0.25
// `big` is 2 to the 40th, and a half. An f32 cannot hold it.
enable wgpu_f64;
struct Inputs { big: f64, negative: f64, three: f64, four: f64, quarter: f64 }
@group(0) @binding(0) var<storage, read_write> results: array<f64>;
@group(0) @binding(1) var<storage> n: Inputs;

var<private> count = 0u;
fn put(x: f64) { results[count] = x; count++; }
fn put2(v: vec2<f64>) { put(v.x); put(v.y); }

@compute @workgroup_size(1)
fn main() {
  let pair = vec2(n.big, n.negative);
  put2(abs(-pair));   // = f64 1099511627776.5 2.5
  put2(sign(pair));   // = 1 -1
  put2(floor(pair));  // = 1099511627776 -3
  put2(ceil(pair));   // = 1099511627777 -2
  put2(trunc(pair));  // = 1099511627776 -2
  put2(round(pair));  // = 1099511627776 -2
  put(round(n.big + 1)); // = 1099511627778
  put2(fract(pair));  // = 0.5 0.5
  put(min(n.big, n.big + n.quarter)); // = 1099511627776.5
  put(max(n.big, n.big + n.quarter)); // = 1099511627776.75
  put2(clamp(pair, vec2(-1.0lf), vec2(n.big - n.quarter))); // = 1099511627776.25 -1
  put(step(n.big + n.quarter, n.big));        // = 0
  put(step(n.big, n.big));                    // = 1
  put(fma(n.big, n.four, n.quarter));         // = 4398046511106.25
  put(mix(n.big, n.big + n.four, n.quarter)); // = 1099511627777.5
  put(select(n.big, n.three, n.big < 0));     // = 1099511627776.5
  put(dot(pair, vec2(n.four, 1)));            // = 4398046511103.5
  put(cross(vec3(n.big, 0, 0), vec3(0, n.four, 0)).z); // = 4398046511106
  put(sqrt(n.three));                         // = 1.7320508075688772~1e-6
  put(inverseSqrt(n.four));                   // = 0.5~1e-6
  put(length(vec2(n.three, n.four)));         // = 5~1e-5
  put(distance(vec2(n.big, 0), vec2(n.big + n.three, n.four))); // = 5~1e-5
  put2(normalize(vec2(n.three, n.four)));     // = 0.6~1e-6 0.8~1e-6
}
