// What FXC takes only after it is rewritten.

@group(0) @binding(0) var<storage, read_write> result: vec4u;
@group(1) @binding(3) var<storage> steps: array<u32, 4>;

@compute @workgroup_size(1)
fn main() {
  var seen = vec4u();
  for (var i = 0u; i < 4 + steps[0] % 2; i++) {
    switch i {
      case 1 { continue; }
      default {}
    }
    seen[i] = steps[i] | 1;
  }
  result = seen;
}
