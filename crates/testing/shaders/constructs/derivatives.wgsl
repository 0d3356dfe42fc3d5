// Derivatives, also after a `discard`.
@group(0) @binding(0) var<storage, read_write> last: f32;

@fragment
fn main(@location(0) x: f32) -> @location(0) vec3f {
    if x < 0 { discard; }
    last = x;
    return vec3(
        dpdx(x) + dpdxCoarse(x) + dpdxFine(x),
        dpdy(x) + dpdyCoarse(x) + dpdyFine(x),
        fwidth(x) + fwidthCoarse(x) + fwidthFine(x),
    );
}
