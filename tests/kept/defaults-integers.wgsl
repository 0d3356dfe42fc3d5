// The same for the integers of wgpu's dialect.
// dialect: wgpu
// run main: i64 -10000000000 u64 6000000001 i16 -6 u16 40001
// run main a=3 b=4294967296 c=-100 d=7: i64 6 u64 4294967297 i16 -200 u16 8
// run main a2=0 b2=0 c2=0 d2=0: i64 0 u64 0 i16 0 u16 0
// run main a2=-4294967296 b2=4294967297 c2=-1 d2=65535: i64 -4294967296 u64 4294967297 i16 -1 u16 65535
enable wgpu_int16;

struct Results { a: i64, b: u64, c: i16, d: u16 }
@group(0) @binding(0) var<storage, read_write> out: Results;

override a: i64 = -5000000000;
override b: u64 = 6000000000;
override c: i16 = -3;
override d: u16 = 40000;
override a2 = a * 2;
override b2 = b + 1;
override c2 = c * 2;
override d2 = d + 1;

@compute @workgroup_size(1)
fn main() { out = Results(a2, b2, c2, d2); }
