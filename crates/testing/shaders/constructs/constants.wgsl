// Literals, zeros, and constant arrays and structs.
struct Pair { key: u32, value: vec2f }
struct Table { scale: f32, rows: array<f32, 20> }
const pairs = array(Pair(1, vec2(0.5, 2)), Pair());
const table = Table(1.25, array<f32, 20>());
const axis = vec3f(0, 1, 0);
var<private> chosen = Pair(7, vec2(3));
var<private> blank: Table;
@group(0) @binding(0) var<storage, read_write> floats: array<f32, 8>;
@group(0) @binding(1) var<storage, read_write> ints: vec4i;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) at: u32) {
    ints = vec4(-2147483648, 2147483647, -1, 0) | vec4(5);
    floats[0] = 3.4028234663852886e38;
    floats[1] = -0.0;
    floats[2] = floats[3] * 1e-20 + 0.1 - 16777216.0 + 100.0;
    floats[3] = f32(at + 4294967295u);
    floats[4] = pairs[at].value.y + table.rows[at] + axis[at];
    floats[5] = array(2.0, 2.0, 2.0)[at] + array<f32, 3>()[at];
    floats[6] = mat2x2f(1, 2, 3, 4)[at].x + mat2x2f()[at].y;
    var copy = table;
    var flag = true;
    floats[7] = chosen.value.x + blank.rows[at] + copy.scale + f32(flag);
}
