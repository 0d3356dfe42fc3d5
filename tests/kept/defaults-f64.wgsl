// The same for `f64`.
// dialect: wgpu
// run main: f64 0.1 0.2
// run main x=1e100: f64 1e100 2e100
// run main twice=0: f64 0.1 0
// run main twice=-0.3: f64 0.1 -0.3
@group(0) @binding(0) var<storage, read_write> out: array<f64>;

override x: f64 = 0.1;
override twice = x * 2;

@compute @workgroup_size(1)
fn main() {
  out[0] = x;
  out[1] = twice;
}
