// The functions on floats that LLVM has an intrinsic for.
enable f16;

fn all_of(x: f32, v: vec2h, n: i32) {
  _ = abs(ceil(floor(round(trunc(x)))));
  _ = sqrt(exp(exp2(log(log2(sin(cos(x)))))));
  _ = fma(min(v, v), max(v, v), v);
  _ = ldexp(x, n);
  _ = frexp(x);
}

@compute @workgroup_size(1)
fn main() {
  all_of(1, vec2(2), 3);
}
