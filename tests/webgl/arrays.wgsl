// targets: rgba32uint
// Arrays of arrays in every place, and the updates of a loop that cannot share a comma.

alias Grid = array<array<u32, 3>, 2>;

struct Block { first: u32, @align(16) rows: array<array<vec4u, 2>, 3>, last: vec2u }

@group(0) @binding(0) var<uniform> block: Block;
@group(0) @binding(1) var<uniform> bare: array<array<mat2x4f, 2>, 2>;

const table = array(Grid(array(1, 2, 3), array(4, 5, 6)), Grid());
var<private> kept: Grid = table[0];
var<private> large: array<array<vec4u, 4>, 4>;
var<private> webgl_steps: u32;

@vertex
fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i % 3 / 2) * 4 - 1, f32(i % 3 % 2) * 4 - 1, 0, 1);
}

fn flipped(grid: Grid) -> Grid {
  return Grid(grid[1], grid[0]);
}

fn bump(row: ptr<function, array<u32, 3>>, at: u32) {
  row[at] += 10;
}

fn step() {
  webgl_steps += 7;
}

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4u {
  let x = u32(at.x);
  let y = u32(at.y);
  var grid = flipped(kept);
  bump(&grid[x % 2], y % 3);
  var i = 0u;
  loop {
    if i >= x { break; }
    grid[1][i % 3] += i;
    continuing {
      i++;
      step();
      kept = grid;
    }
  }
  large[x % 4][y % 4] = block.rows[y % 3][x % 2];
  var _webgl_color = large[y % 4][y % 4] + block.last.y;
  _webgl_color[x % 4] += kept[y % 2][x % 3] + table[x / 4][y % 2][1] + webgl_steps;
  return _webgl_color + vec4u(bare[x % 2][y % 2][1]);
}
