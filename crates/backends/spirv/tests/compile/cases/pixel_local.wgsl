enable chromium_experimental_pixel_local;

struct Pixel { layers: u32 }
var<pixel_local> pixel: Pixel;

@fragment
fn main() {
  pixel.layers += 1;
}
