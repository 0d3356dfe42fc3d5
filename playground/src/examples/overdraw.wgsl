// Pixel local storage lasts from one fragment of a pixel to the next.
// The pass `pixel-local` keeps it in attachments for Metal, and in
// images for HLSL. Change the target to compare them.

enable chromium_experimental_pixel_local;

struct Pixel {
  layers: u32,
  opacity: f32,
}

var<pixel_local> pixel: Pixel;

@fragment
fn overdraw(@location(0) alpha: f32) -> @location(0) vec4f {
  pixel.layers += 1;
  pixel.opacity += (1 - pixel.opacity) * alpha;
  return vec4(f32(pixel.layers) / 8, pixel.opacity, 0, 1);
}
