// dialect: wgpu
// storage 0:0: f64 0.1000000001
// after 0:0: f64 0.2000000002
// prints: 0.1000000001
enable wgpu_debug_printf, wgpu_f64;
@group(0) @binding(0) var<storage, read_write> number: f64;

@compute @workgroup_size(1)
fn main() {
  debugPrintf("%.10f", number);
  number *= 2;
}
