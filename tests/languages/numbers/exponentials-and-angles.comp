// expect: run
// Route: glslang
// Bind: words floats
// tolerance: 0.002
// The functions of GLSL.std.450 on angles and powers.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { vec4 results[]; };

uint count = 0u;
void put(vec4 value) { results[count++] = value; }

void main() {
  vec4 x = vec4(-0.75, -0.25, 0.125, 0.5) * float(data[1]), positive = x + 1.0;
  put(radians(x * 90.0)); put(degrees(x) / 10.0);
  put(sin(x)); put(cos(x)); put(tan(x)); put(asin(x)); put(acos(x)); put(atan(x)); put(atan(x, x.zxyw));
  put(sinh(x)); put(cosh(x)); put(tanh(x)); put(asinh(x)); put(acosh(positive + 1.0)); put(atanh(x));
  put(pow(positive, x)); put(exp(x)); put(log(positive)); put(exp2(x)); put(log2(positive));
  put(sqrt(positive)); put(inversesqrt(positive));
}
