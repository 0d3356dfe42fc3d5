// expect: run
// Route: glslang glslang-opt
// Bind: words floats
// tolerance: 0.00001
// The functions of GLSL.std.450 that round, split and limit floats.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { vec4 results[]; };

uint count = 0u;
void put(vec4 value) { results[count++] = value; }

void main() {
  vec4 x = vec4(-2.5, -0.75, 1.5, 6.25) * float(data[1]), y = x.wzxy;
  put(round(x + 0.125)); put(roundEven(x)); put(trunc(x)); put(floor(x)); put(ceil(x)); put(fract(x));
  put(abs(x)); put(sign(x)); put(mod(x, y)); put(mod(x, -2.0));
  put(min(x, y)); put(max(x, 1.0)); put(clamp(x, -1.0, 2.0)); put(mix(x, y, 0.25));
  put(mix(x, y, lessThan(x, y))); put(step(y, x)); put(smoothstep(-1.0, 3.0, x)); put(fma(x, y, x));
  vec4 whole;
  ivec4 exponent;
  put(modf(x, whole)); put(whole);
  put(frexp(x, exponent)); put(vec4(exponent)); put(ldexp(x, ivec4(-2, 0, 1, data[3])));
}
