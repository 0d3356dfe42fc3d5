// Private variables start from overrides, in every entry point and invocation that uses them.
// run main n=2: u32 3 4 2 4 7 f32 1
// run main n=10 scale=-3: u32 11 12 10 20 7 f32 -30
// run other n=6: u32 7 7 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override n: u32;
override scale = 0.5;

struct State { steps: array<u32, 3>, turn: mat2x2f }
var<private> count = n + 1;
var<private> state = State(array(n, n * 2, 7), mat2x2f(1, 0, 0, scale * f32(n)));

fn next() -> u32 {
  count++;
  return count - 1;
}

@compute @workgroup_size(1)
fn main() {
  out[0] = next();
  out[1] = next();
  for (var i = 0u; i < 3; i++) { out[2 + i] = state.steps[i]; }
  out[5] = bitcast<u32>(state.turn[1].y);
}

@compute @workgroup_size(3)
fn other(@builtin(local_invocation_index) i: u32) { out[i] = next(); }
