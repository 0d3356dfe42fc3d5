//! The faults of GPU drivers that a shader compiler can avoid, and the devices that have each.
//!
//! ```
//! use chiaro_devices::{Api, Device, Vendor, Workaround};
//!
//! // With nothing known, every workaround is on that is exact and needs nothing from the host.
//! let any = Device::default();
//! assert!(any.workarounds(Api::Vulkan).has(Workaround::Pack4x8));
//! assert!(!any.workarounds(Api::Vulkan).has(Workaround::DepthCompare));
//!
//! // A named device gets the rest that it needs, and drops those of others.
//! let adreno = Device::default().with_vendor(Some(Vendor::QUALCOMM));
//! assert!(!adreno.workarounds(Api::Vulkan).has(Workaround::Pack4x8));
//! assert!(adreno.workarounds(Api::Vulkan).has(Workaround::DepthCompare));
//! ```
//!
//! This crate only decides. The rewrites are passes, which the back ends run.

mod device;
mod table;
mod vendor;
mod version;

pub use device::{Device, System};
pub use table::{Fault, Price, Workaround};
pub use vendor::Vendor;
pub use version::Version;

/// The interface through which a shader reaches a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Api {
    /// Vulkan, which takes SPIR-V.
    Vulkan,
    /// Metal, which takes MSL.
    Metal,
    /// Direct3D, which takes HLSL.
    Direct3d,
    /// OpenGL, OpenGL ES and WebGL, which take GLSL.
    OpenGl,
}

impl Api {
    /// As its makers spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vulkan => "Vulkan",
            Self::Metal => "Metal",
            Self::Direct3d => "Direct3D",
            Self::OpenGl => "OpenGL",
        }
    }
}

/// The workarounds for one device under one API.
#[derive(Clone, Copy, Debug)]
pub struct Workarounds<'d> {
    device: &'d Device,
    api: Api,
}

impl Device {
    /// A device that gets no workaround at all, to measure what they cost.
    pub fn flawless() -> Self {
        // A vendor that has no faults leaves only the workarounds for every device of an API.
        let device = Self::default().with_vendor(Some(Vendor::MESA));
        let is_on =
            |it: &&Workaround| it.fault().apis.iter().any(|&api| device.workarounds(api).has(**it));
        let switches = Workaround::ALL.iter().filter(is_on).map(|&it| (it, false)).collect();
        device.with_workarounds(switches)
    }

    /// What this device needs under `api`.
    pub fn workarounds(&self, api: Api) -> Workarounds<'_> {
        Workarounds { device: self, api }
    }
}

impl Workarounds<'_> {
    /// Whether a workaround is on.
    #[inline]
    pub fn has(self, workaround: Workaround) -> bool {
        let (Self { device, api }, fault) = (self, workaround.fault());
        let is_wanted = || {
            let is_allowed = fault.price == Price::None || device.known_vendor().is_some();
            is_allowed && (fault.may_be_in)(device, api)
        };
        fault.apis.contains(&api)
            && device.workarounds.get(&workaround).copied().unwrap_or_else(is_wanted)
    }
}
