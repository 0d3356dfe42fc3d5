enable subgroups;

struct Light { power: f32, weights: array<vec3f, 3>, basis: mat3x3f }

@group(0) @binding(0) var<storage, read_write> results: array<vec4f, 8>;
var<private> light: Light;

fn double(weight: ptr<private, vec3f>) {
  *weight += *weight + 1;
}

fn classify(n: i32) -> f32 {
  switch n {
    case -1, 2 { if n > 0 { break; } return 1; }
    case 0 { return 2; }
    default {}
  }
  return 3;
}

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_index) id: u32, @builtin(num_subgroups) subgroups: u32) {
  var seen = vec3<bool>();
  for (var i = 0u; i < 5; i++) {
    switch id {
      default {
        if i == id { break; }
        switch i { case 1 { continue; } default { seen[i] = !seen[i]; } }
      }
    }
    light.weights[i][id] += classify(i32(i) - 1);
    light.basis[id].y += f32(i);
    double(&light.weights[id]);
  }
  results[id] = vec4(light.weights[id] + light.basis[1] + vec3f(seen), light.power + f32(subgroups));
}
