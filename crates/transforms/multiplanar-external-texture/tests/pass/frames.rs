//! Frames as a shader sees them, in the interpreter.

mod color;
mod geometry;

use chiaro_interpreter::{AddressMode, Filter, Image, Program, Resources, Sampler};
use chiaro_ir::{Binding, Module, TexelFormat};
use chiaro_multiplanar_external_texture::{MultiplanarExternalTexture, Planes, Transform};
use std::sync::LazyLock;

const SHADER: &str = "
    @group(0) @binding(0) var frame: texture_external;
    @group(0) @binding(1) var nearest: sampler;
    @group(0) @binding(2) var linear: sampler;
    @group(0) @binding(3) var<storage, read_write> out: array<array<vec4f, 3>>;

    @compute @workgroup_size(1)
    fn main(@builtin(workgroup_id) id: vec3u) {
        let size = textureDimensions(frame);
        let centre = (vec2f(id.xy) + 0.5) / vec2f(size);
        out[id.y * size.x + id.x] = array(
            textureLoad(frame, id.xy),
            textureSampleBaseClampToEdge(frame, nearest, centre),
            textureSampleBaseClampToEdge(frame, linear, centre),
        );
    }";

static LOWERED: LazyLock<Module> = LazyLock::new(|| {
    let [texture, plane_1, params] = [0, 4, 5].map(|binding| Binding::new(0, binding));
    let mut module = chiaro_testing::parse(SHADER);
    MultiplanarExternalTexture::default()
        .with_bindings(vec![Planes { texture, plane_1, params }])
        .run(&mut module)
        .unwrap();
    module
});

type Rgb = [f32; 3];

/// One pixel, read in three ways.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pixel {
    load: Rgb,
    nearest: Rgb,
    linear: Rgb,
}

/// A plane whose texels are what sampling gives, with no rounding to a format.
fn plane([width, height]: [u32; 2], texel: impl Fn(u32, u32) -> Rgb) -> Image {
    let texels =
        (0..width * height).flat_map(|at| texel(at % width, at / width).into_iter().chain([1.0]));
    let bytes = texels.flat_map(f32::to_le_bytes).collect();
    Image::new(TexelFormat::Rgba32Float, [width, height, 1], bytes)
}

/// The picture, row by row.
fn show(planes: [Image; 2], params: &[u8], [width, height]: [u32; 2]) -> Vec<Pixel> {
    let (mut resources, at) = (Resources::default(), |binding| Binding::new(0, binding));
    resources.textures.extend([at(0), at(4)].into_iter().zip(planes));
    for (binding, filter) in [(1, Filter::Nearest), (2, Filter::Linear)] {
        resources.samplers.insert(at(binding), Sampler::new(filter, AddressMode::Repeat));
    }
    resources.buffers.insert(at(3), vec![0; (48 * width * height) as usize]);
    resources.buffers.insert(at(5), params.to_vec());
    let program = Program::new(&LOWERED, None, &Default::default()).unwrap();
    program.dispatch(&mut resources, [width, height, 1]).unwrap();

    let words = resources.buffers[&at(3)].as_chunks().0;
    let pixels = words.chunks(12).map(|words| {
        let [load, nearest, linear] =
            [0, 4, 8].map(|first| [0, 1, 2].map(|at| f32::from_le_bytes(words[first + at])));
        Pixel { load, nearest, linear }
    });
    pixels.collect()
}

fn is_near(found: Rgb, expected: Rgb, tolerance: f32) -> bool {
    found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance)
}

#[track_caller]
fn assert_near(found: Rgb, expected: Rgb, tolerance: f32) {
    assert!(is_near(found, expected, tolerance), "{found:?} is not {expected:?}");
}
