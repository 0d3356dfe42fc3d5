// An index that is an override, or that one bounds, is checked whatever the default.
// run main: u32 11 21 31 9 0 0 0 0 11
// run main at=3 signed=2 mask=0: u32 13 22 33 0 0 9 0 0 10
// run main at=4 signed=-1 mask=255: u32 13 23 33 0 0 9 0 0 13
// run main at=4294967295 signed=1000 mask=4: u32 13 23 33 0 0 9 0 0 13
struct Results { read: array<u32, 3>, written: array<u32, 3>, beyond: array<u32, 2>, masked: u32 }
@group(0) @binding(0) var<storage, read_write> out: Results;

override at = 1u;
override signed = 1;
override mask = 1u;
const TABLE = array(30u, 31, 32, 33);

@compute @workgroup_size(1)
fn main(@builtin(num_workgroups) one: vec3u) {
  var local = array(10u, 11, 12, 13);
  let vector = vec4(20u, 21, 22, 23);
  out = Results(array(local[at], vector[signed], TABLE[at]), array(0, 0, 0), array(0, 0), 0);
  out.written[at - 1] = 9;
  out.masked = local[(one.x * 5) & mask];
}
