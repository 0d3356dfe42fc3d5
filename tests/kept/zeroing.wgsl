// However many invocations there are, they zero all of the workgroup's memory.
// run main: u32 0
// run main x=1 y=1: u32 0
// run main x=3 y=5: u32 0
// run main x=64 y=2: u32 0
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

override x = 37;
override y = 1;
struct Cell { flag: atomic<u32>, words: array<u32, 3> }
var<workgroup> words: array<u32, 37>;
var<workgroup> cells: array<Cell, 5>;
var<workgroup> single: u32;

@compute @workgroup_size(x, y)
fn main(@builtin(local_invocation_index) index: u32) {
  if index > 0 { return; }
  var bits = single;
  single = 1;
  for (var i = 0; i < 37; i++) {
    bits |= words[i];
    words[i] = 2;
  }
  for (var i = 0; i < 5; i++) {
    bits |= atomicExchange(&cells[i].flag, 4) | cells[i].words[0] | cells[i].words[2];
    cells[i].words = array(8, 8, 8);
  }
  out[0] = bits;
}
