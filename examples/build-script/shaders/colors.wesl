fn tint(color: vec3f) -> vec4f {
  @if(GRAY) return vec4(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), 1);
  @else return vec4(color, 1);
}
