// With the defaults these loops end and stay in range. Their checks must hold for other steps and bounds too.
// run main: u32 1 1 1 1 0 0 4
// run main bound=6: u32 1 1 1 3 0 0 6
// run main bound=9 step=4: u32 1 0 0 2 0 0 3
// run main step=0: u32 20 0 0 0 0 0 20
// run main bound=0: u32 0 0 0 0 0 0 0
// run main step=4294967295: u32 1 0 0 0 0 0 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override bound = 4u;
override step = 1u;
struct Counts { own: array<u32, 4>, beyond: array<u32, 2> }

@compute @workgroup_size(1)
fn main() {
  var counts: Counts;
  var turns = 0u;
  for (var i = 0u; i < bound; i += step) {
    counts.own[i] += 1;
    turns++;
    if turns == 20 { break; }
  }
  for (var i = 0; i < 4; i++) { out[i] = counts.own[i]; }
  out[4] = counts.beyond[0];
  out[5] = counts.beyond[1];
  out[6] = turns;
}
