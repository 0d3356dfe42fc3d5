// expect: run
// words: 0=1 1=2 2=3 3=4 4=5 5=6 6=8 7=9 8=1 9=1 10=6 11=7 12=1 13=3 14=14
// A value that is no variable is indexed at run time. DXC cannot index a cast, such as `(T)0`.
struct Table { scale: u32, rows: array<u32, 3>, turn: mat2x2f }

@group(0) @binding(0) var<storage, read_write> data: array<u32, 64>;

fn table(x: u32) -> Table { return Table(x, array(x, x + 5, x), mat2x2f()); }
fn row(of_: Table, at: u32) -> u32 { return of_.rows[at]; }

@compute @workgroup_size(1)
fn main() {
  let i = data[1];
  let x = f32(i);
  data[0] = array<u32, 3>()[i] + 1;
  data[1] = array<array<u32, 3>, 2>()[i][i] + 2;
  data[2] = array<Table, 2>()[i].rows[i] + 3;
  data[3] = u32(mat2x2f()[i][i]) + 4;
  data[4] = vec3u()[i] + 5;
  data[5] = table(i).rows[i];
  data[6] = array(i, i + 7)[i];
  data[7] = vec3(i + 8)[i];
  data[8] = u32(mat2x2(0, 0, x, 0)[i].x);
  data[9] = u32((mat2x2(x, 0, 0, x) * mat2x2(x, 0, 0, x))[i][i]);
  data[10] = u32((mat2x2(x, 0, 0, x) * 6)[i][i]);
  data[11] = vec2(7u)[i];
  data[12] = row(Table(), i) + 1;
  data[13] = u32(transpose(mat2x2(0, 3 * x, 0, 0))[i][1 - i]);
  data[14] = u32(mat2x2f(0, 0, 0, 14)[i][i]);
}
