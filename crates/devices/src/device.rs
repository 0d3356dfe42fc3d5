//! What a host knows of its device.

use std::collections::BTreeMap;

use chiaro_transform::setters;

use crate::{Vendor, Version, Workaround};

/// A device, as its adapter reports it. Where a fact is left out, the device is taken to be one
/// that has the fault.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Device {
    /// Who made the GPU: a PCI id such as `0x5143`, or a name such as `"qualcomm"`. Only with a
    /// vendor are the workarounds on that change a result or need the host's help.
    pub vendor: Option<Vendor>,
    /// Intel's generation as WebGPU names it, such as `"gen-9"` or `"xe-lpg"`, or Metal's highest
    /// family, such as `"apple9"`.
    pub architecture: Option<String>,
    /// Vulkan's `driverName`, such as `"radv"`.
    pub driver: Option<String>,
    /// The driver's version, or Vulkan's `driverInfo`, such as `"Mesa 25.2.1"`.
    pub driver_version: Option<Version>,
    /// The operating system: `android`, `ios`, `linux`, `macos` or `windows`.
    pub system: Option<System>,
    /// The version of that system, such as `"26.6.1"`.
    pub system_version: Option<Version>,
    /// Whether the host is a 32-bit process.
    pub is_32_bit: bool,
    /// Turns single workarounds on or off, by name, whatever the device.
    pub workarounds: BTreeMap<Workaround, bool>,
}

setters!(Device {
    with_vendor: vendor: Option<Vendor>,
    with_architecture: architecture: Option<String>,
    with_driver: driver: Option<String>,
    with_driver_version: driver_version: Option<Version>,
    with_system: system: Option<System>,
    with_system_version: system_version: Option<Version>,
    with_is_32_bit: is_32_bit: bool,
    with_workarounds: workarounds: BTreeMap<Workaround, bool>,
});

/// An operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum System {
    /// Android.
    Android,
    /// iOS and its kin, such as iPadOS.
    Ios,
    /// Linux, and ChromeOS.
    Linux,
    /// macOS.
    MacOs,
    /// Windows.
    Windows,
}

/// Each question is answered with yes unless the facts rule it out.
impl Device {
    /// An adapter that does not know its vendor reports 0.
    pub(crate) fn known_vendor(&self) -> Option<Vendor> {
        self.vendor.filter(|vendor| vendor.id() != 0)
    }

    pub(crate) fn may_be(&self, vendor: Vendor) -> bool {
        self.known_vendor().is_none_or(|own| own == vendor)
    }

    pub(crate) fn may_run(&self, system: System) -> bool {
        self.system.is_none_or(|own| own == system)
    }

    pub(crate) fn may_have_mesa(&self) -> bool {
        // The names of AMD's and Intel's own Vulkan drivers start with these.
        const OTHERS: [&str; 3] = ["AMD proprietary", "AMD open-source", "Intel Corporation"];
        let is_other = |name: &String| OTHERS.iter().any(|other| name.starts_with(other));
        self.system != Some(System::Windows) && !self.driver.as_ref().is_some_and(is_other)
    }

    pub(crate) fn may_have_driver_before(&self, mended: Version) -> bool {
        self.driver_version.is_none_or(|own| own < mended)
    }

    /// Nothing says which version of iOS matches one of macOS, so each counts as an earlier one.
    pub(crate) fn may_run_macos_before(&self, mended: Version) -> bool {
        self.system == Some(System::Ios) || self.system_version.is_none_or(|own| own < mended)
    }

    /// Whether the architecture may be `first` or a later one, where their names start with `prefix`
    /// and a number.
    pub(crate) fn may_be_from(&self, prefix: &str, first: u32) -> bool {
        let number = |name: &String| {
            let name = name.to_ascii_lowercase();
            let rest = name.strip_prefix(prefix)?.trim_start_matches(['-', ' ']);
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        };
        self.architecture.as_ref().and_then(number).is_none_or(|own| own >= first)
    }
}
