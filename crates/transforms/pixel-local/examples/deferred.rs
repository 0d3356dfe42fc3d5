//! Deferred shading in one pass: spheres leave their surfaces in pixel local storage, and lights
//! drawn after them add to it. The lowered shader runs in the interpreter, and the result is
//! written as a PNG.
//!
//!     cargo run -p chiaro-pixel-local --example deferred -- spheres.png

use std::error::Error;
use std::fs::File;

use chiaro_interpreter::{Image, Program, Resources, Slots};
use chiaro_ir::{Binding, BuiltinValue, Literal, Slot, TexelFormat};
use chiaro_pixel_local::{PixelLocal, Transform};

const SHADER: &str = "
    enable chromium_experimental_pixel_local;
    struct Surface { color: u32, albedo: u32, normal: u32, height: f32 }
    var<pixel_local> surface: Surface;

    @fragment fn sphere(@builtin(position) at: vec4f, @location(0) ball: vec4f, @location(1) albedo: vec4f) {
        let xy = (at.xy - ball.xy) / ball.w;
        let normal = vec3(xy, sqrt(max(1 - dot(xy, xy), 0)));
        let height = ball.z + normal.z * ball.w;
        if normal.z == 0 || height < surface.height { discard; }
        surface = Surface(pack4x8unorm(albedo * 0.1), pack4x8unorm(albedo), pack4x8snorm(normal.xyzz), height);
    }

    @fragment fn light(@builtin(position) at: vec4f, @location(0) lamp: vec4f, @location(1) color: vec4f) {
        if surface.height == 0 { return; }
        let facing = dot(unpack4x8snorm(surface.normal).xyz, normalize(lamp.xyz - vec3(at.xy, surface.height)));
        let lit = unpack4x8unorm(surface.albedo) * color * max(facing, 0);
        surface.color = pack4x8unorm(unpack4x8unorm(surface.color) + lit);
    }";

const SIZE: u32 = 128;

/// An entry point; a centre and a radius; and a colour.
const DRAWS: [(&str, [f32; 4], [f32; 4]); 5] = [
    ("sphere", [48.0, 52.0, 30.0, 32.0], [0.9, 0.3, 0.2, 1.0]),
    ("sphere", [84.0, 58.0, 30.0, 26.0], [0.3, 0.8, 0.4, 1.0]),
    ("sphere", [64.0, 88.0, 36.0, 24.0], [0.9, 0.9, 0.9, 1.0]),
    ("light", [0.0, 0.0, 140.0, 200.0], [1.0, 0.9, 0.7, 1.0]),
    ("light", [170.0, 130.0, 70.0, 200.0], [0.2, 0.3, 0.8, 1.0]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut module =
        chiaro_wgsl_reader::parse(SHADER).map_err(|mut errors| errors.remove(0))?.module;
    let pass = PixelLocal::default().completed_for(&module);
    pass.run(&mut module)?;

    let (image_of, mut resources) =
        (|member| Binding::new(pass.group, pass.attachments[&member]), Resources::default());
    for (member, format) in (0..).zip([
        TexelFormat::R32Uint,
        TexelFormat::R32Uint,
        TexelFormat::R32Uint,
        TexelFormat::R32Float,
    ]) {
        resources.textures.insert(
            image_of(member),
            Image::new(format, [SIZE, SIZE, 1], vec![0; (4 * SIZE * SIZE) as usize]),
        );
    }
    for (entry_point, place, color) in DRAWS {
        let program = Program::new(&module, Some(entry_point), &Default::default())?;
        let centres = (0..SIZE * SIZE)
            .map(|at| [(at % SIZE) as f32 + 0.5, (at / SIZE) as f32 + 0.5, 0.0, 1.0]);
        for position in
            centres.filter(|at| (at[0] - place[0]).abs().max((at[1] - place[1]).abs()) < place[3])
        {
            let inputs = [
                (Slot::Builtin(BuiltinValue::Position), position),
                (Slot::Location(0), place),
                (Slot::Location(1), color),
            ];
            program.invoke(
                &mut resources,
                &Slots::from(inputs.map(|(slot, value)| (slot, value.map(Literal::F32).into()))),
            )?;
        }
    }

    let path = std::env::args().nth(1).unwrap_or("spheres.png".into());
    let mut encoder = png::Encoder::new(File::create(&path)?, SIZE, SIZE);
    encoder.set_color(png::ColorType::Rgb);
    let rgb: Vec<u8> = resources.textures[&image_of(0)].levels[0]
        .chunks(4)
        .flat_map(|texel| &texel[..3])
        .copied()
        .collect();
    encoder.write_header()?.write_image_data(&rgb)?;
    println!("wrote {path}");
    Ok(())
}
