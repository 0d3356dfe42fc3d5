struct Pair { a: f32, b: vec2u }

fn operators(x: f32, n: i32, v: vec3f, m: mat3x3f, c: bool) {
    let negated = -x * 2 + 1;
    let scaled = 2 * (m * v) / x;
    let bits = (~n & 3) ^ (n >> 1);
    let shifted = 1 << u32(n);
    let logic = !c | (x >= 1);
    let decided = false && c;
}

fn constructors(x: f32, v: vec2f, n: u32) {
    let splat = vec3(x);
    let joined = vec4f(v, 1, x);
    let converted = vec2i(v);
    let same = f32(x);
    let columns = mat2x2(v, v);
    let scalars = mat2x2(x, 0, 0, 1);
    let folded = mat2x2(1, 2, 3, 4);
    let inferred = array(1, n);
    let pair = Pair(x, vec2());
    let zero = Pair();
    let reinterpreted = bitcast<f32>(n);
    let unchanged = bitcast<u32>(n);
}

fn accesses(v: vec4f, m: mat2x3f, pair: Pair, i: i32) {
    let one = v.w + v.b + v[1] + v[2 - 2];
    let some = v.gar.zx;
    let column = m[i].y;
    let member = pair.b.x;
    let table = array(1, 2.5)[i];
    let parts = modf(1.5);
    let exponent = frexp(vec2(8.0));
    let mixed = mix(v, vec4(1), 0.5);
}
