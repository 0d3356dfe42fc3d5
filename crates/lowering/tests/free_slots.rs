//! With default options, added resources get bindings that no other stage can have, and those
//! bindings are reported.

use chiaro_ir::Binding;
use chiaro_lowering::{Capabilities, Format, Lowered, Move, Options, PixelLocalOptions, Planes};
use chiaro_transform::Pipeline;

const SHADER: &str = "
    enable chromium_experimental_pixel_local;
    struct Pixel { count: u32, depth: f32 }
    var<pixel_local> pixel: Pixel;
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(2) var<uniform> other: f32;
    @fragment fn main() -> @location(0) vec4f { pixel.count++; return textureLoad(video, vec2(0)); }
    @fragment fn second() -> @location(0) f32 { return other; }";

fn lower(options: Options) -> Result<Lowered, String> {
    let (options, module) =
        (options.with_entry_point(Some("main".into())), &mut chiaro_testing::parse(SHADER));
    chiaro_lowering::lower(
        module,
        &options,
        Capabilities::default(),
        &mut Pipeline::new().with_verify(true),
    )
    .map_err(|error| error.message().into())
}

#[test]
fn places_follow_from_the_binding_and_are_reported_after_remapping() {
    let at = |binding| Binding::new(0, binding);
    let lowered =
        lower(Options::default().with_remap_bindings(vec![Move { from: at(0), to: at(3) }]))
            .unwrap();
    assert_eq!(
        lowered.external_textures,
        [Planes { texture: at(3), plane_1: at(1000), params: at(1001) }]
    );
    let pixel_local = lowered.pixel_local.unwrap();
    assert_eq!((pixel_local.group, pixel_local.attachments), (4, [(0, 1), (1, 2)].into()));
    assert_eq!(pixel_local.formats, [(0, Format::R32Uint), (1, Format::R32Float)].into());
}

#[test]
fn a_partial_map_is_not_completed() {
    let options = Options::default()
        .with_pixel_local(PixelLocalOptions::default().with_attachments([(0, 5)].into()));
    assert_eq!(lower(options).unwrap_err(), "`pixel.depth` has no attachment");
}
