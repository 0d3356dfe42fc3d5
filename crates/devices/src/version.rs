//! The versions of drivers and systems.

use std::str::FromStr;

/// A version such as 25.2.1. It is read from the first numbers in a text, so that `"Mesa 25.2.1"` and
/// `"Version 26.1 (Build 25B78)"` can be passed on as they were reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Version([u32; 3]);

impl Version {
    /// The version `major.minor.patch`.
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self([major, minor, patch])
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let from_digit = text.trim_start_matches(|c: char| !c.is_ascii_digit());
        let dotted = from_digit.split(|c: char| c != '.' && !c.is_ascii_digit()).next();
        let mut numbers = dotted.unwrap_or_default().split('.').map_while(|it| it.parse().ok());
        // Vulkan's packed `driverVersion` does not fit. It would pass for a very new version.
        let major = numbers.next().filter(|&major| major <= u32::from(u16::MAX));
        let major = major.ok_or_else(|| format!("`{text}` is no version, such as `25.2.1`"))?;
        Ok(Self::new(major, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(Version([major, minor, patch]): Version) -> Self {
        format!("{major}.{minor}.{patch}")
    }
}
