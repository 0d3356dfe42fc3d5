// dialect: wgpu
enable wgpu_binding_array, wgpu_ray_query, wgpu_debug_printf, wgpu_int16, wgpu_f64;

@group(0) @binding(0) var textures: binding_array<texture_2d<f32>, 4>;
var<private> chosen: u32;

@fragment fn main() {
  // The handle is written at each use, with the index that it was made from.
  let picked = textures[chosen + 1];
  chosen = textureNumLevels(picked);
  chosen = textureNumLevels(picked) + textureNumLevels(textures[chosen]);

  loop {
    var query: ray_query;
    if chosen > 1 { continue; }
    continuing { break if rayQueryProceed(&query); }
  }

  var least = -9223372036854775807li - 1;
  var most = 0xfffffffffffffffflu;
  var short = i16(-32768);
  var double = vec3(0.1lf, 1e300lf, 3lf);
  debugPrintf("\"%u\"??\\ é %ld\n", chosen, least);
}
