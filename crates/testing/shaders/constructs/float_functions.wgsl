// The builtin functions of floats.
@group(0) @binding(0) var<storage, read_write> v: array<vec3f, 12>;
@group(0) @binding(1) var<storage, read_write> m: mat2x2f;

@compute @workgroup_size(1)
fn main() {
    let a = v[0];
    let b = v[1];
    let x = a.x;
    v[0] = sin(a) + cos(a) + tan(a) + asin(a) + acos(a) + atan(a) + atan2(a, b);
    v[1] = sinh(a) + cosh(a) + tanh(a) + asinh(a) + acosh(a) + atanh(a);
    v[2] = exp(a) + exp2(a) + log(a) + log2(a) + pow(a, b) + sqrt(a) + inverseSqrt(a);
    v[3] = ceil(a) + floor(a) + round(a) + trunc(a) + fract(a) + abs(a) + sign(a);
    v[4] = min(a, b) + max(a, b) + clamp(a, b, b) + saturate(a) + step(a, b);
    v[5] = mix(a, b, b) + mix(a, b, x) + smoothstep(a, b, b) + fma(a, b, b);
    v[6] = degrees(a) + radians(a) + quantizeToF16(a) + ldexp(a, vec3i(b));
    v[7] = cross(a, b) + normalize(a) + reflect(a, b) + refract(a, b, x) + faceForward(a, b, b);
    v[8] = vec3(dot(a, b), length(a) + length(x), distance(a, b));
    v[9] = select(a, b, x > 0) + select(a, b, a > b);
    v[10] = modf(a).whole + frexp(a).fract;
    v[11].x = determinant(m);
    m = transpose(m);
}
