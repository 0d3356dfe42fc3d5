// The builtin functions of integers and booleans.
@group(0) @binding(0) var<storage, read_write> u: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> i: array<vec2i, 4>;

@compute @workgroup_size(1)
fn main() {
    let a = u[0];
    let b = i[0];
    u[0] = abs(a) + min(a, 1) + max(a, 2) + clamp(a, 3, 4);
    u[1] = countLeadingZeros(a) + countTrailingZeros(a) + countOneBits(a) + reverseBits(a);
    u[2] = firstLeadingBit(a) + firstTrailingBit(a) + extractBits(a, 1, 2) + insertBits(a, a, 3, 4);
    u[3] = select(1u, 2u, all(a > 0) & any(a > 1));
    i[0] = abs(b) | sign(b) | firstLeadingBit(b);
    i[1] = select(b, b.yx, b > vec2(0));
    i[2] = vec2(dot(b, b), max(b.x, 1));
    i[3].x = select(-1, 1, a > 0);
}
