// dialect: wgpu
// results 0:0: f64
// storage 0:1: f64 0
// Each expression comes twice: folded, and computed at run time from a zero that was loaded.
enable wgpu_f64;
@group(0) @binding(0) var<storage, read_write> results: array<f64>;
@group(0) @binding(1) var<storage> zero: f64;

const TENTH = 0.1lf;
const BIG: f64 = 1099511627776.5;

var<private> count = 0u;
fn put(folded: f64, computed: f64) { results[count] = folded; results[count + 1] = computed; count += 2; }

@compute @workgroup_size(1)
fn main() {
  let tenth = max(TENTH, zero);
  let big = max(BIG, zero);
  put(TENTH + 0.2, tenth + 0.2);           // = f64 0.30000000000000004 x2
  put(TENTH * 1e300, tenth * 1e300);       // = 1e299~1e284 x2
  put(BIG - 0.25, big - 0.25);             // = 1099511627776.25 x2
  put(-BIG % 2, -big % 2);                 // = -0.5 x2
  put(floor(-BIG), floor(-big));           // = -1099511627777 x2
  put(round(BIG + 1), round(big + 1));     // = 1099511627778 x2
  put(f64(0.1f), f64(max(0.1f, f32(zero)))); // = 0.10000000149011612 x2
  put(f64(i64(BIG) - 1), f64(i64(big) - 1)); // = 1099511627775 x2
  put(0x1.0000000000001p0lf, max(0x1.0000000000001p0lf, zero)); // = 1.0000000000000002 x2
}
