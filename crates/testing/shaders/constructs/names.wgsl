// Names that a target reserves, cannot spell, or would let hide another.
struct float3 { kernel: u32, float3: u32, gl_x: u32 }
@group(0) @binding(0) var<storage, read_write> output: float3;
var<private> value = 1u;

fn texture(sample: u32) -> u32 { return sample + value; }

@compute @workgroup_size(1)
fn main() {
    var größe = texture(value);
    var two__bars = größe;
    var _1 = two__bars;
    var wgsl_x = _1;
    var value_1 = wgsl_x;
    {
        var value = value + value_1;
        var inner = value;
        output.kernel = inner;
    }
    var inner = 2u;
    output.gl_x = inner;
}
