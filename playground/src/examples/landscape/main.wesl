// WESL is WGSL with imports and conditions.
// Its features and constants are under Options.

import package::lighting::{sun, diffuse};
@if(FOG) import package::fog::add_fog;

@fragment
fn shade(
  @location(0) normal: vec3f,
  @location(1) depth: f32,
) -> @location(0) vec4f {
  var color = diffuse(sun, normal);
  @if(FOG) {
    color = add_fog(color, depth);
  }
  return vec4(color, 1);
}
