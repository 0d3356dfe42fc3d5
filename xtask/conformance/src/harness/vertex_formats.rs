//! WebGPU's vertex formats, as each API names them.

use anyhow::{Context, Result};
use ash::vk;
use chiaro_lowering::VertexFormat;

pub(super) struct Fetch {
    /// The format's name in WebGPU.
    name: &'static str,
    pub(super) vulkan: vk::Format,
    /// OpenGL's number of components, or `GL_BGRA`.
    pub(super) size: u32,
    /// OpenGL's type of a component.
    pub(super) ty: u32,
}

macro_rules! formats {
    ($($name:literal $vulkan:ident $size:expr, $ty:ident)*) => {
        &[$(Fetch { name: $name, vulkan: vk::Format::$vulkan, size: $size, ty: glow::$ty }),*]
    };
}

const ALL: &[Fetch] = formats! {
    "uint8" R8_UINT 1, UNSIGNED_BYTE
    "uint8x2" R8G8_UINT 2, UNSIGNED_BYTE
    "uint8x4" R8G8B8A8_UINT 4, UNSIGNED_BYTE
    "sint8" R8_SINT 1, BYTE
    "sint8x2" R8G8_SINT 2, BYTE
    "sint8x4" R8G8B8A8_SINT 4, BYTE
    "unorm8" R8_UNORM 1, UNSIGNED_BYTE
    "unorm8x2" R8G8_UNORM 2, UNSIGNED_BYTE
    "unorm8x4" R8G8B8A8_UNORM 4, UNSIGNED_BYTE
    "snorm8" R8_SNORM 1, BYTE
    "snorm8x2" R8G8_SNORM 2, BYTE
    "snorm8x4" R8G8B8A8_SNORM 4, BYTE
    "uint16" R16_UINT 1, UNSIGNED_SHORT
    "uint16x2" R16G16_UINT 2, UNSIGNED_SHORT
    "uint16x4" R16G16B16A16_UINT 4, UNSIGNED_SHORT
    "sint16" R16_SINT 1, SHORT
    "sint16x2" R16G16_SINT 2, SHORT
    "sint16x4" R16G16B16A16_SINT 4, SHORT
    "unorm16" R16_UNORM 1, UNSIGNED_SHORT
    "unorm16x2" R16G16_UNORM 2, UNSIGNED_SHORT
    "unorm16x4" R16G16B16A16_UNORM 4, UNSIGNED_SHORT
    "snorm16" R16_SNORM 1, SHORT
    "snorm16x2" R16G16_SNORM 2, SHORT
    "snorm16x4" R16G16B16A16_SNORM 4, SHORT
    "float16" R16_SFLOAT 1, HALF_FLOAT
    "float16x2" R16G16_SFLOAT 2, HALF_FLOAT
    "float16x4" R16G16B16A16_SFLOAT 4, HALF_FLOAT
    "float32" R32_SFLOAT 1, FLOAT
    "float32x2" R32G32_SFLOAT 2, FLOAT
    "float32x3" R32G32B32_SFLOAT 3, FLOAT
    "float32x4" R32G32B32A32_SFLOAT 4, FLOAT
    "uint32" R32_UINT 1, UNSIGNED_INT
    "uint32x2" R32G32_UINT 2, UNSIGNED_INT
    "uint32x3" R32G32B32_UINT 3, UNSIGNED_INT
    "uint32x4" R32G32B32A32_UINT 4, UNSIGNED_INT
    "sint32" R32_SINT 1, INT
    "sint32x2" R32G32_SINT 2, INT
    "sint32x3" R32G32B32_SINT 3, INT
    "sint32x4" R32G32B32A32_SINT 4, INT
    "unorm10-10-10-2" A2B10G10R10_UNORM_PACK32 4, UNSIGNED_INT_2_10_10_10_REV
    "snorm10-10-10-2" A2B10G10R10_SNORM_PACK32 4, INT_2_10_10_10_REV
    "unorm8x4-bgra" B8G8R8A8_UNORM glow::BGRA, UNSIGNED_BYTE
};

impl Fetch {
    pub(super) fn of(format: VertexFormat) -> Result<&'static Self> {
        let found = ALL.iter().find(|fetch| fetch.name == format.name());
        found.with_context(|| format!("the harnesses do not know {}", format.name()))
    }
}
