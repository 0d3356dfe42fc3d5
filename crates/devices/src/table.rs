//! Every fault that is known, with the devices that have it. docs/devices.md shows this table.

use crate::Api::{Direct3d, Metal, OpenGl, Vulkan};
use crate::{Api, Device, System, Vendor, Version};

/// What is known of one fault.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The name of its workaround in an options file.
    pub name: &'static str,
    /// The APIs whose drivers may have it.
    pub apis: &'static [Api],
    /// The devices that have it, in words.
    pub devices: &'static str,
    /// The code that meets it.
    pub pattern: &'static str,
    /// What that code becomes, and by which pass.
    pub rewrite: &'static str,
    /// What the workaround costs, beside some instructions.
    pub price: Price,
    /// Where the fault is on record.
    pub source: &'static str,
    pub(crate) may_be_in: fn(&Device, Api) -> bool,
}

/// What a workaround costs. One that has a price is on only for a device whose vendor is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    /// The meaning stays, and the host does nothing.
    None,
    /// The host must bind one more buffer.
    Host,
    /// Results may change.
    Inexact,
}

macro_rules! faults {
    ($($variant:ident $name:literal {
        devices: [$($api:ident),*] $devices:literal if $may_be_in:expr,
        pattern: $pattern:literal,
        rewrite: $rewrite:literal,
        price: $price:ident,
        source: $source:expr,
    })*) => {
        /// A way around one fault of a driver.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Workaround {$(
            #[doc = concat!($pattern, ". ", $rewrite, ".")]
            #[cfg_attr(feature = "serde", serde(rename = $name))]
            $variant,
        )*}

        impl Workaround {
            /// Every workaround.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The fault that it avoids.
            #[inline]
            pub const fn fault(self) -> Fault {
                match self {$(
                    Self::$variant => Fault {
                        name: $name,
                        apis: &[$($api),*],
                        devices: $devices,
                        pattern: $pattern,
                        rewrite: $rewrite,
                        price: Price::$price,
                        source: $source,
                        may_be_in: $may_be_in,
                    },
                )*}
            }
        }
    };
}

/// Dawn avoids each of these faults by default, as of August 2026. Some also have a public report.
const DAWN: &str = "Dawn";

fn is_apple_9(device: &Device) -> bool {
    device.may_be(Vendor::APPLE) && device.may_be_from("apple", 9)
}

fn is_old_radv(device: &Device, _: Api) -> bool {
    device.may_be(Vendor::AMD)
        && device.may_have_mesa()
        && device.may_have_driver_before(Version::new(25, 3, 0))
}

faults! {
    ReturnInCase "return_in_case" {
        devices: [Metal] "All" if |_, _| true,
        pattern: "`return` directly in a `case`",
        rewrite: "`switches` puts it under a test of a `volatile` zero",
        price: None,
        source: "Chromium issue 508638064",
    }
    BallotMask "ballot_mask" {
        devices: [Metal] "All" if |_, _| true,
        pattern: "The bits of a ballot past the subgroup's size",
        rewrite: "`polyfill` clears them",
        price: None,
        source: DAWN,
    }
    FenceBeforeWrite "fence_before_write" {
        devices: [Metal] "All" if |_, _| true,
        pattern: "A read of a texture, and then a write to it",
        rewrite: "The printer writes a fence before the write too",
        price: None,
        source: DAWN,
    }
    UnsignedDivision "unsigned_division" {
        devices: [Metal] "Apple's GPUs before macOS 26.6.1" if |device, _| {
            device.may_be(Vendor::APPLE) && device.may_run_macos_before(Version::new(26, 6, 1))
        },
        pattern: "`/` and `%` of `u32`",
        rewrite: "`unsigned-operators` adds to the dividend a zero that the host supplies",
        price: Host,
        source: "Dawn's toggle `MetalFixU32DivMod`",
    }
    UnpackSnorm2x16 "unpack_snorm_2x16" {
        devices: [Metal] "Apple family 9 (M3) and later; AMD" if |device, _| {
            is_apple_9(device) || device.may_be(Vendor::AMD)
        },
        pattern: "`unpack2x16snorm`",
        rewrite: "`float-functions` shifts and divides",
        price: None,
        source: DAWN,
    }
    UnpackUnorm2x16 "unpack_unorm_2x16" {
        devices: [Metal] "Apple family 9 (M3) and later" if |device, _| is_apple_9(device),
        pattern: "`unpack2x16unorm`",
        rewrite: "`float-functions` shifts and divides",
        price: None,
        source: DAWN,
    }
    HalfTanh "half_tanh" {
        devices: [Metal] "AMD" if |device, _| device.may_be(Vendor::AMD),
        pattern: "`tanh` of `f16`",
        rewrite: "`float-functions` computes it in `f32`",
        price: None,
        source: DAWN,
    }
    SubnormalClamp "subnormal_clamp" {
        devices: [Metal] "AMD" if |device, _| device.may_be(Vendor::AMD),
        pattern: "`clamp` of subnormal floats",
        rewrite: "`float-functions` writes `min(max())`",
        price: None,
        source: DAWN,
    }
    WorkgroupBool "workgroup_bool" {
        devices: [Metal] "AMD; Intel" if |device, _| {
            device.may_be(Vendor::AMD) || device.may_be(Vendor::INTEL)
        },
        pattern: "`bool` in workgroup memory",
        rewrite: "`workgroup-memory` keeps it as `u32`",
        price: None,
        source: DAWN,
    }
    BoolVectorStore "bool_vector_store" {
        devices: [Metal] "Intel" if |device, _| device.may_be(Vendor::INTEL),
        pattern: "A store to a `bool` vector at a run-time index",
        rewrite: "`dynamic-stores` stores the whole vector",
        price: None,
        source: DAWN,
    }
    HalfConstants "half_constants" {
        devices: [Metal] "Intel" if |device, _| device.may_be(Vendor::INTEL),
        pattern: "A program-scope constant with `f16` in it",
        rewrite: "The printer builds it in a function",
        price: None,
        source: DAWN,
    }
    NestedSubgroupExtremes "nested_subgroup_extremes" {
        devices: [Metal, Direct3d, Vulkan] "AMD; with Vulkan only on Windows" if |device, api| {
            device.may_be(Vendor::AMD) && (api != Vulkan || device.may_run(System::Windows))
        },
        pattern: "`subgroupMin` or `subgroupMax` of the result of either",
        rewrite: "`subgroup-extremes` drops the outer call",
        price: None,
        source: DAWN,
    }
    UniformComponent "uniform_component" {
        devices: [Vulkan] "Qualcomm" if |device, _| device.may_be(Vendor::QUALCOMM),
        pattern: "One component loaded from a uniform vector",
        rewrite: "`uniform-components` loads the vector and takes it out",
        price: None,
        source: "Chromium issue 452350626",
    }
    VectorClamp "vector_clamp" {
        devices: [Vulkan] "Qualcomm" if |device, _| device.may_be(Vendor::QUALCOMM),
        pattern: "`min`, `max` or `clamp` of a vector with a NaN in one component",
        rewrite: "`float-functions` takes one component at a time",
        price: None,
        source: "Chromium issue 407109052",
    }
    DepthCompare "depth_compare" {
        devices: [Vulkan] "Qualcomm" if |device, _| device.may_be(Vendor::QUALCOMM),
        pattern: "`textureSampleCompare` and `textureSampleCompareLevel` on 2D textures and their arrays",
        rewrite: "`compare-gather` gathers from level 0, and weighs bilinearly",
        price: Inexact,
        source: "Chromium issue 469328925",
    }
    CubeDepthCompare "cube_depth_compare" {
        devices: [Vulkan] "Qualcomm, in a 32-bit process" if |device, _| {
            device.may_be(Vendor::QUALCOMM) && device.is_32_bit
        },
        pattern: "The same two functions on cube arrays",
        rewrite: "`compare-gather` gathers from level 0, and takes the average",
        price: Inexact,
        source: DAWN,
    }
    MatrixArgument "matrix_argument" {
        devices: [Vulkan] "Qualcomm, on Android" if |device, _| {
            device.may_be(Vendor::QUALCOMM) && device.may_run(System::Android)
        },
        pattern: "An argument that is or holds a matrix",
        rewrite: "`matrix-arguments` passes a pointer to a copy",
        price: None,
        source: "Tint issue 2045",
    }
    TextureParameter "texture_parameter" {
        devices: [Vulkan] "Arm; Qualcomm; SwiftShader" if |device, _| {
            [Vendor::ARM, Vendor::QUALCOMM, Vendor::GOOGLE].into_iter().any(|it| device.may_be(it))
        },
        pattern: "A texture as a parameter",
        rewrite: "`specialize-pointers` copies the function for each texture",
        price: None,
        source: "Chromium issue 387000529",
    }
    Pack4x8 "pack_4x8" {
        devices: [Vulkan] "Arm" if |device, _| device.may_be(Vendor::ARM),
        pattern: "`pack4x8snorm`, `pack4x8unorm` and their inverses",
        rewrite: "`polyfill` computes them",
        price: None,
        source: "Chromium issue 379551588",
    }
    WideSwitch "wide_switch" {
        devices: [Vulkan] "Imagination" if |device, _| device.may_be(Vendor::IMAGINATION),
        pattern: "A `switch` whose cases span 2³¹ − 2 or more",
        rewrite: "`switches` makes it a chain of `if`",
        price: None,
        source: DAWN,
    }
    WorkgroupAtomicStore "workgroup_atomic_store" {
        devices: [Vulkan] "Samsung" if |device, _| device.may_be(Vendor::SAMSUNG),
        pattern: "`atomicStore` in workgroup memory",
        rewrite: "`workgroup-memory` calls `atomicExchange`",
        price: None,
        source: DAWN,
    }
    EqualsZero "equals_zero" {
        devices: [Vulkan] "Samsung, before driver 25" if |device, _| {
            device.may_be(Vendor::SAMSUNG) && device.may_have_driver_before(Version::new(25, 0, 0))
        },
        pattern: "Unsigned `x == 0`",
        rewrite: "`unsigned-operators` writes `x < 1`",
        price: None,
        source: DAWN,
    }
    FloatSign "float_sign" {
        devices: [Vulkan] "AMD, with Mesa before 25.3" if is_old_radv,
        pattern: "Negation and `abs` of floats",
        rewrite: "`float-functions` changes the sign bit",
        price: None,
        source: DAWN,
    }
    ScalarLength "scalar_length" {
        devices: [Vulkan] "AMD, with Mesa before 25.3" if is_old_radv,
        pattern: "`length` and `distance` of scalars",
        rewrite: "`float-functions` writes `abs`",
        price: None,
        source: DAWN,
    }
    HalfSaturate "half_saturate" {
        devices: [Vulkan] "Intel, with Mesa" if |device, _| {
            device.may_be(Vendor::INTEL) && device.may_have_mesa()
        },
        pattern: "`saturate` of an `f16` vector from a uniform",
        rewrite: "`float-functions` writes `max(min(x, 1), 0)`",
        price: None,
        source: DAWN,
    }
    WorkgroupComposites "workgroup_composites" {
        devices: [Direct3d] "Intel Gen12 and Xe" if |device, _| {
            device.may_be(Vendor::INTEL) && device.may_be_from("gen", 12)
        },
        pattern: "Workgroup variables of composite types",
        rewrite: "`workgroup-arrays` keeps them in flat arrays of scalars",
        price: None,
        source: DAWN,
    }
    Reflect "reflect" {
        devices: [Direct3d] "Intel, with FXC" if |device, _| device.may_be(Vendor::INTEL),
        pattern: "`reflect` of `vec2f`",
        rewrite: "`float-functions` spells it out",
        price: None,
        source: DAWN,
    }
    ArrayLength "array_length" {
        devices: [OpenGl] "Imagination; NVIDIA" if |device, _| {
            device.may_be(Vendor::IMAGINATION) || device.may_be(Vendor::NVIDIA)
        },
        pattern: "`.length()` of an array in a storage buffer",
        rewrite: "`buffer-sizes` works it out from sizes that the host supplies",
        price: Host,
        source: DAWN,
    }
}
