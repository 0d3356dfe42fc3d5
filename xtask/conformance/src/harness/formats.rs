//! The texel formats that scenes use, as each API names them.

use anyhow::{Context, Result};
use ash::vk;

pub(super) struct Format {
    /// The format's name in WebGPU.
    pub(super) name: &'static str,
    pub(super) bytes: usize,
    pub(super) vulkan: vk::Format,
    /// OpenGL's internal format, and the format and type with which texels are uploaded.
    pub(super) gl: [u32; 3],
}

macro_rules! formats {
    ($($name:literal $bytes:literal $vulkan:ident [$($gl:ident)*])*) => {
        &[$(Format { name: $name, bytes: $bytes, vulkan: vk::Format::$vulkan, gl: [$(glow::$gl),*] }),*]
    };
}

// bgra8unorm is stored as RGBA, because Chiaro's output treats such a storage texture as rgba8unorm
// and swaps the channels itself. OpenGL has no r64uint.
const ALL: &[Format] = formats! {
    "r8unorm" 1 R8_UNORM [R8 RED UNSIGNED_BYTE]
    "rg8unorm" 2 R8G8_UNORM [RG8 RG UNSIGNED_BYTE]
    "rgba8unorm" 4 R8G8B8A8_UNORM [RGBA8 RGBA UNSIGNED_BYTE]
    "bgra8unorm" 4 R8G8B8A8_UNORM [RGBA8 RGBA UNSIGNED_BYTE]
    "rgba8snorm" 4 R8G8B8A8_SNORM [RGBA8_SNORM RGBA BYTE]
    "rgba8uint" 4 R8G8B8A8_UINT [RGBA8UI RGBA_INTEGER UNSIGNED_BYTE]
    "rgba8sint" 4 R8G8B8A8_SINT [RGBA8I RGBA_INTEGER BYTE]
    "rgba16uint" 8 R16G16B16A16_UINT [RGBA16UI RGBA_INTEGER UNSIGNED_SHORT]
    "rgba16sint" 8 R16G16B16A16_SINT [RGBA16I RGBA_INTEGER SHORT]
    "rgba16float" 8 R16G16B16A16_SFLOAT [RGBA16F RGBA HALF_FLOAT]
    "r32uint" 4 R32_UINT [R32UI RED_INTEGER UNSIGNED_INT]
    "r32sint" 4 R32_SINT [R32I RED_INTEGER INT]
    "r32float" 4 R32_SFLOAT [R32F RED FLOAT]
    "rg32uint" 8 R32G32_UINT [RG32UI RG_INTEGER UNSIGNED_INT]
    "r64uint" 8 R64_UINT [RG32UI RG_INTEGER UNSIGNED_INT]
    "rg32sint" 8 R32G32_SINT [RG32I RG_INTEGER INT]
    "rg32float" 8 R32G32_SFLOAT [RG32F RG FLOAT]
    "rgba32uint" 16 R32G32B32A32_UINT [RGBA32UI RGBA_INTEGER UNSIGNED_INT]
    "rgba32sint" 16 R32G32B32A32_SINT [RGBA32I RGBA_INTEGER INT]
    "rgba32float" 16 R32G32B32A32_SFLOAT [RGBA32F RGBA FLOAT]
    "depth16unorm" 2 D16_UNORM [DEPTH_COMPONENT16 DEPTH_COMPONENT UNSIGNED_SHORT]
    "depth32float" 4 D32_SFLOAT [DEPTH_COMPONENT32F DEPTH_COMPONENT FLOAT]
};

impl Format {
    pub(super) fn named(name: &str) -> Result<&'static Self> {
        ALL.iter()
            .find(|format| format.name == name)
            .with_context(|| format!("the harnesses do not know {name}"))
    }
}
