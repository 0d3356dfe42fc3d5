// dialect: wgpu
// results 0:0: f64
// storage 0:1: f64 1 0.1 0.2 -7.5 1e300 9007199254740992
// Sums, differences and products are correctly rounded, to 53 bits. In f32 most of these would differ.
enable wgpu_f64;
struct Inputs { one: f64, tenth: f64, fifth: f64, negative: f64, huge: f64, two_to_53: f64 }
@group(0) @binding(0) var<storage, read_write> results: array<f64>;
@group(0) @binding(1) var<storage> n: Inputs;

var<private> count = 0u;
fn put(x: f64) { results[count] = x; count++; }
fn put2(v: vec2<f64>) { put(v.x); put(v.y); }

@compute @workgroup_size(1)
fn main() {
  put(n.tenth + n.fifth);       // = f64 0.30000000000000004
  put(n.two_to_53 - n.one);     // = 9007199254740991
  put(n.one + 1e-15lf);         // = 1.000000000000001
  // An abstract float keeps all its digits when it becomes an f64.
  put(n.one * 3.141592653589793); // = 3.141592653589793
  put(n.one * 1.7976931348623157e308lf); // = 1.7976931348623157e308
  put(n.one * 2.2250738585072014e-308lf); // = 2.2250738585072014e-308
  put(n.huge * -4);             // = -4e300
  put(-n.tenth);                // = -0.1
  put(n.huge / 4);              // = 2.5e299~1e290
  put(n.one / 3);               // = 0.3333333333333333~1e-12
  // The remainder has the sign of the dividend.
  put(n.negative % 2);          // = -1.5
  put(-n.negative % -2);        // = 1.5
  put(n.one * 1099511627777 % 4); // = 1
  put2(vec2(n.tenth, n.huge) * 2);      // = 0.2 2e300
  put2(n.one - vec2(n.two_to_53, 0.5)); // = -9007199254740991 0.5
  put(f64(n.one + 1e-15lf > n.one));    // = 1
  put(f64(n.huge == n.huge * 2));       // = 0

  // The columns are (1, 2) and (3, 2 to the 40th).
  let m = mat2x2<f64>(n.one, 2, 3, n.one * 1099511627776);
  let v = vec2(n.one, 1);
  put2(m * v);                  // = 4 1099511627778
  put2(v * m);                  // = 3 1099511627779
  put2((m * mat2x2<f64>(0, 1, 1, 1))[1]); // = 4 1099511627778
  put2((m + m * n.one)[1]);     // = 6 2199023255552
  put2(transpose(m)[0]);        // = 1 3
  put(determinant(m));          // = 1099511627770
}
