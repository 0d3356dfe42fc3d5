//! The formats of vertex attributes.

/// What the bits of a component mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Number {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Float,
}

macro_rules! formats {
    ($($variant:ident = $name:literal, $number:ident, $bits:expr;)*) => {
        /// WebGPU's `GPUVertexFormat`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum VertexFormat {$(
            #[doc = concat!("`", $name, "`.")]
            #[cfg_attr(feature = "serde", serde(rename = $name))]
            $variant,
        )*}

        impl VertexFormat {
            /// Every format.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// As WebGPU spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn number(self) -> Number {
                match self {
                    $(Self::$variant => Number::$number,)*
                }
            }

            /// The width of each component, from the lowest bits up.
            pub(crate) fn bits(self) -> &'static [u32] {
                match self {
                    $(Self::$variant => &$bits,)*
                }
            }
        }
    };
}

impl VertexFormat {
    /// How many bytes one value takes.
    pub fn size(self) -> u32 {
        self.bits().iter().sum::<u32>() / 8
    }
}

formats! {
    Uint8 = "uint8", Uint, [8];
    Uint8x2 = "uint8x2", Uint, [8, 8];
    Uint8x4 = "uint8x4", Uint, [8, 8, 8, 8];
    Sint8 = "sint8", Sint, [8];
    Sint8x2 = "sint8x2", Sint, [8, 8];
    Sint8x4 = "sint8x4", Sint, [8, 8, 8, 8];
    Unorm8 = "unorm8", Unorm, [8];
    Unorm8x2 = "unorm8x2", Unorm, [8, 8];
    Unorm8x4 = "unorm8x4", Unorm, [8, 8, 8, 8];
    Snorm8 = "snorm8", Snorm, [8];
    Snorm8x2 = "snorm8x2", Snorm, [8, 8];
    Snorm8x4 = "snorm8x4", Snorm, [8, 8, 8, 8];
    Uint16 = "uint16", Uint, [16];
    Uint16x2 = "uint16x2", Uint, [16, 16];
    Uint16x4 = "uint16x4", Uint, [16, 16, 16, 16];
    Sint16 = "sint16", Sint, [16];
    Sint16x2 = "sint16x2", Sint, [16, 16];
    Sint16x4 = "sint16x4", Sint, [16, 16, 16, 16];
    Unorm16 = "unorm16", Unorm, [16];
    Unorm16x2 = "unorm16x2", Unorm, [16, 16];
    Unorm16x4 = "unorm16x4", Unorm, [16, 16, 16, 16];
    Snorm16 = "snorm16", Snorm, [16];
    Snorm16x2 = "snorm16x2", Snorm, [16, 16];
    Snorm16x4 = "snorm16x4", Snorm, [16, 16, 16, 16];
    Float16 = "float16", Float, [16];
    Float16x2 = "float16x2", Float, [16, 16];
    Float16x4 = "float16x4", Float, [16, 16, 16, 16];
    Float32 = "float32", Float, [32];
    Float32x2 = "float32x2", Float, [32, 32];
    Float32x3 = "float32x3", Float, [32, 32, 32];
    Float32x4 = "float32x4", Float, [32, 32, 32, 32];
    Uint32 = "uint32", Uint, [32];
    Uint32x2 = "uint32x2", Uint, [32, 32];
    Uint32x3 = "uint32x3", Uint, [32, 32, 32];
    Uint32x4 = "uint32x4", Uint, [32, 32, 32, 32];
    Sint32 = "sint32", Sint, [32];
    Sint32x2 = "sint32x2", Sint, [32, 32];
    Sint32x3 = "sint32x3", Sint, [32, 32, 32];
    Sint32x4 = "sint32x4", Sint, [32, 32, 32, 32];
    Unorm10_10_10_2 = "unorm10-10-10-2", Unorm, [10, 10, 10, 2];
    Snorm10_10_10_2 = "snorm10-10-10-2", Snorm, [10, 10, 10, 2];
    Unorm8x4Bgra = "unorm8x4-bgra", Unorm, [8, 8, 8, 8];
}
