//! The makers of GPUs.

use std::str::FromStr;

/// The maker of a GPU. In an options file it is a PCI id, or a name as WebGPU's `GPUAdapterInfo` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Vendor(u32);

macro_rules! vendors {
    ($($constant:ident = $id:literal, $name:literal, $doc:literal;)*) => {
        impl Vendor {$(
            #[doc = $doc]
            pub const $constant: Self = Self($id);
        )*}

        const NAMES: &[(&str, Vendor)] = &[$(($name, Vendor::$constant)),*];
    };
}

vendors! {
    AMD = 0x1002, "amd", "AMD.";
    APPLE = 0x106b, "apple", "Apple.";
    ARM = 0x13b5, "arm", "Arm, which makes Mali.";
    BROADCOM = 0x14e4, "broadcom", "Broadcom.";
    GOOGLE = 0x1ae0, "google", "Google, which makes SwiftShader.";
    IMAGINATION = 0x1010, "img-tec", "Imagination, which makes PowerVR.";
    INTEL = 0x8086, "intel", "Intel.";
    MESA = 0x1_0005, "mesa", "Mesa, for its software drivers.";
    MICROSOFT = 0x1414, "microsoft", "Microsoft, which makes WARP.";
    NVIDIA = 0x10de, "nvidia", "NVIDIA.";
    QUALCOMM = 0x5143, "qualcomm", "Qualcomm, which makes Adreno.";
    SAMSUNG = 0x144d, "samsung", "Samsung, which makes Xclipse.";
}

/// Windows reports Qualcomm by its ACPI id, the letters `QCOM`.
const QUALCOMM_ON_WINDOWS: u32 = u32::from_le_bytes(*b"QCOM");

impl Vendor {
    /// The vendor that an adapter reports as `id`, such as Vulkan's `vendorID`.
    pub const fn from_id(id: u32) -> Self {
        if id == QUALCOMM_ON_WINDOWS { Self::QUALCOMM } else { Self(id) }
    }

    /// Its PCI id.
    pub const fn id(self) -> u32 {
        self.0
    }
}

/// An unknown name is an error, as a slip of the pen would otherwise drop the device's workarounds.
impl FromStr for Vendor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        known.map(|&(_, vendor)| vendor).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|&(name, _)| name).collect();
            format!("`{text}` is no vendor: give a PCI id, or one of {}", names.join(", "))
        })
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Vendor {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "expected a PCI id, or the name of a vendor")]
        enum Spelling {
            Id(u32),
            Name(String),
        }
        match Spelling::deserialize(deserializer)? {
            Spelling::Id(id) => Ok(Self::from_id(id)),
            Spelling::Name(name) => name.parse().map_err(serde::de::Error::custom),
        }
    }
}
