// expect: run
// Route: glslang
// Bind: words floats
// tolerance: 0.0001
// The functions of GLSL.std.450 on directions, which also take scalars.
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint data[64]; };
layout(std430, binding = 1) buffer Floats { vec4 results[]; };

uint count = 0u;
void put(vec4 value) { results[count++] = value; }

void main() {
  vec3 a = vec3(1, -2, 2) * float(data[1]), n = normalize(vec3(0.5, 3, -1) * float(data[2]));
  put(vec4(length(a), length(a.y), distance(a, n), distance(a.y, a.z)));
  put(vec4(cross(a, n), dot(a, n)));
  put(vec4(normalize(a), normalize(a.y)));
  put(vec4(faceforward(a, n, a), faceforward(a.x, a.y, a.z)));
  put(vec4(faceforward(a, n, -a), faceforward(a.x, a.z, a.z)));
  put(vec4(reflect(a, n), reflect(a.y, a.x)));
  put(vec4(refract(normalize(a), n, 0.5), refract(-0.5 * a.x, a.x, 0.5)));
  put(vec4(refract(normalize(a), n, 4.0), refract(-0.5 * a.x, a.x, 4.0)));
}
