//! Both lowerings, the default options, and the refusals.

use chiaro_pixel_local::{Format, Lowering, PixelLocal, Transform};
use chiaro_testing::{Check, assert_pass, parse};

const SHADER: &str = "
    enable chromium_experimental_pixel_local;
    struct Pixel { count: u32, sum: f32 }
    var<pixel_local> pixel: Pixel;
    @group(0) @binding(3) var<uniform> weight: f32;
    fn add() { pixel.sum += weight; }
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
        if x < 0 { return 0; }
        pixel.count++;
        add();
        return pixel.sum;
    }";

fn at(count: u32, sum: u32) -> PixelLocal {
    PixelLocal::default().with_member(0, count, Format::R32Uint).with_member(
        1,
        sum,
        Format::R32Sint,
    )
}

#[test]
fn images() {
    assert_pass!(at(1, 2), Check::from(SHADER).without_running());
}

#[test]
fn attachments() {
    assert_pass!(
        at(1, 3).with_lowering(Lowering::Attachments),
        Check::from(SHADER).without_running()
    );
}

#[test]
fn a_refusal_names_the_member() {
    let refusal = |pass: PixelLocal| pass.run(&mut parse(SHADER)).unwrap_err().message().to_owned();
    let refusals = [
        PixelLocal::default().with_member(0, 1, Format::R32Uint),
        at(1, 2).with_formats([(0, Format::R32Uint)].into()),
        at(1, 2).with_member(2, 4, Format::R32Float),
        at(1, 1),
        at(1, 3),
        at(0, 1).with_lowering(Lowering::Attachments),
    ];
    insta::assert_snapshot!(refusals.map(refusal).join("\n"));
}

#[test]
fn the_defaults_avoid_outputs_and_what_is_given() {
    let pass = PixelLocal::default().completed_for(&parse(SHADER));
    assert_eq!(pass, at(1, 2).with_member(1, 2, Format::R32Float));
    let given = PixelLocal::default().with_member(1, 1, Format::R32Sint);
    assert_eq!(given.completed_for(&parse(SHADER)), at(2, 1));
}

#[test]
fn attachments_join_a_struct_of_outputs_under_names_of_their_own() {
    let shader = "
        enable chromium_experimental_pixel_local;
        struct Pixel { count: i32 }
        struct Out { @location(0) pixel_count: f32 }
        var<pixel_local> pixel: Pixel;
        @fragment fn main() -> Out { pixel.count++; return Out(1); }
        @fragment fn other() {}";
    let pass = PixelLocal::default().with_lowering(Lowering::Attachments);
    assert_pass!(pass.completed_for(&parse(shader)), Check::from(shader).without_running());
}

#[test]
fn dual_source_blending_leaves_no_attachment() {
    let mut module = parse(
        "enable chromium_experimental_pixel_local, dual_source_blending;
        struct Pixel { count: u32 }
        struct Out { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
        var<pixel_local> pixel: Pixel;
        @fragment fn main() -> Out { pixel.count++; return Out(); }",
    );
    let pass = PixelLocal::default().with_lowering(Lowering::Attachments).completed_for(&module);
    assert!(pass.run(&mut module).unwrap_err().message().starts_with("with `@blend_src`"));
}
