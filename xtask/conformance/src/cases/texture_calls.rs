//! A scene for every overload of every texture function, made from the table of builtins.

use chiaro_ir::{Builtin, BuiltinClass};

use super::Shader;

/// The storage formats of core WebGPU, and `bgra8unorm`.
const FORMATS: &str = "rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float r32uint r32sint \
    r32float rg32uint rg32sint rg32float rgba32uint rgba32sint rgba32float bgra8unorm";

pub(super) fn shaders() -> Vec<Shader> {
    let mut shaders = Vec::new();
    for function in Builtin::all().filter(|it| it.is_texture() && !it.is_texture_atomic()) {
        for (number, overload) in function.overloads().iter().enumerate() {
            let text = overload.spell(|scalar| scalar.is_standard());
            let text = text.split(" where ").next().unwrap_or_default().replace(", A>", ", write>");
            let variants = match () {
                // Dawn cannot make an external texture outside a browser.
                () if text.contains("external") => "",
                () if text.contains("2d<F") && text.contains("coords") => FORMATS,
                () if text.contains("<F") => "rgba8unorm r32sint",
                () if text.contains("<T>") && text.contains("coords") => "f32 i32 u32",
                () => "f32",
            };
            // WebGPU lets bgra8unorm be written, but not read.
            let variants = variants
                .split_whitespace()
                .filter(|&variant| !(variant == "bgra8unorm" && text.contains("read>")));
            for (turn, variant) in variants.enumerate() {
                let scalar = [("uint", "u32"), ("sint", "i32"), ("u32", "u32"), ("i32", "i32")];
                let scalar = scalar
                    .iter()
                    .find(|(end, _)| variant.ends_with(end))
                    .map_or("f32", |&(_, scalar)| scalar);
                let text = text.replace("i32|u32", ["i32", "u32"][(number + turn) % 2]);
                let text = text
                    .replace("<F", &format!("<{variant}"))
                    .replace("<T>", &format!("<{scalar}>"));
                shaders.push(Shader {
                    id: format!("tests/textures/{function}-{number}-{variant}"),
                    wgsl: shader(function, &text),
                });
            }
        }
    }
    shaders
}

/// Writes a shader that calls one overload for each `i` from 0 to 63. `signature` looks like
/// `(t: texture_1d<f32>, level: u32) -> u32`.
fn shader(function: Builtin, signature: &str) -> String {
    let (params, result) = signature[1..].split_once(')').unwrap_or_default();
    let params = params.replace(", read", ",read").replace(", write", ",write");
    let params: Vec<_> = params.split(", ").filter_map(|param| param.split_once(": ")).collect();
    // WebGPU cannot filter integer textures, and filters depth textures only when it compares.
    let is_filtered = (signature.contains("<f32>, s:") || signature.contains("comparison"))
        && !function.name().contains("Gather");
    let sampler = format!(
        "{}_{}",
        if is_filtered { "linear" } else { "nearest" },
        if params.len() % 2 == 0 { "repeat" } else { "clamp" }
    );

    let mut text = if function == Builtin::TextureStore {
        String::new()
    } else {
        "// tolerance: 0.012\n".to_owned()
    };
    for &(name, ty) in &params {
        match name {
            "t" => text += &format!("@group(0) @binding(1) var t: {ty};\n"),
            "s" => text += &format!("@group(0) @binding(2) var {sampler}: {ty};\n"),
            _ => {}
        }
    }
    let args: Vec<_> = params
        .iter()
        .map(
            |&(name, ty)| if name == "s" { sampler.clone() } else { argument(name, ty, signature) },
        )
        .collect();
    let call = format!("{function}({})", args.join(", "));
    let widened = match result.trim_start_matches([' ', '-', '>']).get(..4) {
        Some("vec2") => format!("vec4f(vec2f({call}), 0, 0)"),
        Some("vec3") => format!("vec4f(vec3f({call}), 0)"),
        Some("vec4") => format!("vec4f({call})"),
        _ => format!("vec4f(f32({call}))"),
    };
    // One invocation makes all the calls in a loop, because Debian's llvmpipe uses the first
    // invocation's mip level for all invocations.
    let compute = "@compute @workgroup_size(1) fn main() { for (var i = 0u; i < 64; i++)";
    let place = "let p = vec2f(vec2(i % 8, i / 8));";
    text + &match function.class() {
        _ if function == Builtin::TextureStore => format!("{compute} {{ {call}; }} }}"),
        BuiltinClass::Sample => format!(
            "@vertex fn vertex(@location(0) p: vec4f) -> @builtin(position) vec4f {{ return p; }}
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {{
  let i = u32(at.x) + 8 * u32(at.y); {place} return {widened}; }}"
        ),
        _ => format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<vec4f, 64>;\n{compute} {{ {place} out[i] = {widened}; }} }}"
        ),
    }
}

/// Writes the argument for the parameter `name`, in terms of `i` and `p`. As `i` varies,
/// coordinates, layers, levels and samples go out of range on both sides.
fn argument(name: &str, ty: &str, signature: &str) -> String {
    let cut = |vector: &str| {
        let letters = ["vec2", "vec3", "vec4"]
            .iter()
            .position(|start| ty.starts_with(start))
            .map_or(1, |at| at + 2);
        format!("{ty}(({vector}).{})", &"xyzw"[..letters])
    };
    let is_float = ty.contains("f32");
    match name {
        "component" => "2".into(),
        // Vulkan asks that integers be gathered across the edge of a cube's face, but lavapipe does
        // not do so. These coordinates keep away from the edges.
        "coords"
            if signature.contains("cube")
                && !signature.contains("f32>, s:")
                && !signature.contains("depth") =>
        {
            cut("vec3(p * 0.17 - 0.61, f32(i % 2) * 2 - 1)")
        }
        "coords" if signature.contains("cube") => {
            cut("vec3(p * 0.31 - 1.07, 0.83 - 0.23 * p.x + 0.04 * p.y)")
        }
        "coords" if is_float => cut("vec3(p * 0.173 - 0.11, p.x * 0.13 + 0.02)"),
        // No two calls that store to one texel store different values.
        "coords" => cut("vec3i(vec3(i % 8, i / 8, i / 16)) - 1"),
        // None of these values lies halfway between two that a format can hold, so all drivers
        // round them alike.
        "value" if is_float => cut("vec4(1, 0.5, -1, 2) * f32(i % 8 * 2 + 1) / 16"),
        "value" => cut("vec4(1, 2, 3, 4) * (i % 8)"),
        // For a layer or level of 2³¹ or more, Vulkan asks for the last one, but lavapipe samples
        // the first. So these values do not wrap below zero.
        "array_index" | "level" if ty == "u32" && signature.contains("sampler") => {
            "i / 2 % 7".into()
        }
        "array_index" | "sample_index" => format!("{ty}(i32(i / 2 % 7) - 1)"),
        "level" if is_float => "f32(i % 5) * 0.375 - 0.25".into(),
        "level" => format!("{ty}(i32(i % 3) - i32(i == 9))"),
        "bias" => "select(-4.0, 4.0, p.y > 3)".into(),
        "depth_ref" => "f32(i % 7) * 0.07".into(),
        "ddx" => cut("vec3(select(0.01, 9.0, p.y > 3))"),
        "ddy" => cut("vec3(0.02, -0.01, 0)"),
        "offset" => cut("vec3(1, -2, 1)"),
        _ => name.into(),
    }
}
