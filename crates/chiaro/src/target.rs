//! The targets, with their options and outputs. The list at the end of this file ties each target
//! to its back end.

use std::borrow::Cow;

use chiaro_ir::{Diagnostic, Module};
use chiaro_lowering::devices::Device;
use chiaro_lowering::{OverrideValue, Requirements};
use chiaro_transform::Pipeline;

macro_rules! targets {
    ($($(#[$doc:meta])* $variant:ident($feature:literal, $name:literal, $extension:literal, $holds_several:literal) = $backend:ident as $field:ident, $setter:ident;)*) => {
        $(#[cfg(feature = $feature)] pub use $backend as $field;)*

        /// A language to compile to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Target {
            $($(#[$doc])* #[cfg(feature = $feature)] $variant,)*
        }

        /// The options of all targets. The defaults always work, with every safety measure on.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Tables", into = "Tables"))]
        #[non_exhaustive]
        pub struct Options {
            /// What applies to every target.
            pub shared: chiaro_lowering::Options,
            $(
                #[doc = concat!("What applies only to [`Target::", stringify!($variant), "`].")]
                #[cfg(feature = $feature)]
                pub $field: $backend::Options,
            )*
        }

        /// The options as a file has them, with the device in a table of its own.
        #[cfg(feature = "serde")]
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Tables {
            shared: chiaro_lowering::Options,
            device: Device,
            $(#[cfg(feature = $feature)] $field: $backend::Options,)*
        }

        #[cfg(feature = "serde")]
        impl From<Tables> for Options {
            fn from(tables: Tables) -> Self {
                let shared = tables.shared.with_device(tables.device);
                Self { shared, $(#[cfg(feature = $feature)] $field: tables.$field,)* }
            }
        }

        #[cfg(feature = "serde")]
        impl From<Options> for Tables {
            fn from(options: Options) -> Self {
                let device = options.shared.device.clone();
                Self { shared: options.shared, device, $(#[cfg(feature = $feature)] $field: options.$field,)* }
            }
        }

        /// Compiled code. Each variant also tells what the host must supply for it.
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
        #[non_exhaustive]
        pub enum Output {
            $($(#[$doc])* #[cfg(feature = $feature)] $variant($backend::Output),)*
        }

        impl Target {
            /// The targets whose features are enabled in this build.
            pub const ALL: &'static [Self] = &[$(#[cfg(feature = $feature)] Self::$variant),*];

            /// The target's name, as the command line spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(#[cfg(feature = $feature)] Self::$variant => $name,)*
                }
            }

            /// The usual extension of its files.
            pub fn extension(self) -> &'static str {
                match self {
                    $(#[cfg(feature = $feature)] Self::$variant => $extension,)*
                }
            }

            /// Whether one output can have several entry points.
            pub fn holds_several_entry_points(self) -> bool {
                match self {
                    $(#[cfg(feature = $feature)] Self::$variant => $holds_several,)*
                }
            }

            #[allow(unused_variables, reason = "a build may have no target")]
            pub(crate) fn compile(self, module: Module, partner: Option<&Module>, options: &Options, pipeline: &mut Pipeline) -> Result<Output, Diagnostic> {
                match self {$(
                    #[cfg(feature = $feature)]
                    Self::$variant => $backend::compile_stage(module, partner, &options.shared, &options.$field, pipeline).map(Output::$variant),
                )*}
            }
        }

        impl Output {
            /// All that the host must bind, enable or set, in one shape for every target.
            pub fn requirements(&self) -> &Requirements {
                match *self {
                    $(#[cfg(feature = $feature)] Self::$variant(ref output) => &output.requirements,)*
                }
            }
        }

        chiaro_transform::setters!(Options { with_shared: shared: chiaro_lowering::Options });
        $(#[cfg(feature = $feature)] chiaro_transform::setters!(Options { $setter: $field: $backend::Options });)*
    };
}

impl Options {
    /// Compiles this entry point alone.
    #[must_use]
    pub fn with_entry_point(mut self, name: impl Into<String>) -> Self {
        self.shared.entry_point = Some(name.into());
        self
    }

    /// Compiles for this device, with just the workarounds that it needs.
    #[must_use]
    pub fn with_device(mut self, device: Device) -> Self {
        self.shared.device = device;
        self
    }

    /// Keeps source lines in the output, so that GPU debuggers show `text`, under the name `path`.
    #[must_use]
    pub fn with_debug(self, path: &str, text: &str) -> Self {
        self.with_source(Some(crate::Source::new(path, text)))
    }

    /// Like [`with_debug`](Self::with_debug), for any number of files, such as [`Shader::files`](crate::Shader::files).
    #[must_use]
    #[allow(unused_variables, unused_mut, reason = "a build may have none of these targets")]
    pub fn with_source(mut self, source: Option<crate::Source>) -> Self {
        #[cfg(feature = "spirv")]
        self.spirv.debug.clone_from(&source);
        #[cfg(feature = "msl")]
        self.msl.debug.clone_from(&source);
        #[cfg(feature = "hlsl")]
        self.hlsl.debug.clone_from(&source);
        #[cfg(feature = "glsl")]
        self.glsl.debug.clone_from(&source);
        self
    }

    /// Gives an override a value. `key` is its name, or its `@id` in decimal.
    #[must_use]
    pub fn with_override(
        mut self,
        key: impl Into<String>,
        value: impl Into<OverrideValue>,
    ) -> Self {
        self.shared.overrides.insert(key.into(), value.into());
        self
    }
}

impl Output {
    /// The words, if this is SPIR-V.
    pub fn words(&self) -> Option<&[u32]> {
        self.code().1
    }

    /// The source, if this is not SPIR-V.
    pub fn text(&self) -> Option<&str> {
        self.code().0
    }

    /// The code as a file holds it.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        match self.code() {
            (Some(text), _) => text.as_bytes().into(),
            (_, words) => {
                words.unwrap_or_default().iter().flat_map(|word| word.to_le_bytes()).collect()
            }
        }
    }

    /// Raises the language version to that of `other`, the other stage of a pipeline, if that is
    /// newer. GLSL is left out: its text depends on the version, so its back end does this itself.
    #[cfg(feature = "reflect")]
    pub(crate) fn raise_version_to(&mut self, other: &Self) {
        match (self, other) {
            #[cfg(feature = "msl")]
            (Self::Msl(own), Self::Msl(other)) => own.raise_version(other.version),
            #[cfg(feature = "hlsl")]
            (Self::Hlsl(own), Self::Hlsl(other)) => own.raise_version(other.shader_model),
            #[allow(unreachable_patterns, reason = "a build may have no other target")]
            _ => {}
        }
    }

    fn code(&self) -> (Option<&str>, Option<&[u32]>) {
        match *self {
            #[cfg(feature = "spirv")]
            Self::Spirv(ref output) => (None, Some(&output.words)),
            #[cfg(feature = "msl")]
            Self::Msl(ref output) => (Some(&output.text), None),
            #[cfg(feature = "hlsl")]
            Self::Hlsl(ref output) => (Some(&output.text), None),
            #[cfg(feature = "glsl")]
            Self::Glsl(ref output) => (Some(&output.text), None),
            #[cfg(feature = "wgsl-out")]
            Self::Wgsl(ref output) => (Some(&output.text), None),
            #[cfg(feature = "amdgpu")]
            Self::Amdgpu(ref output) => (Some(&output.text), None),
        }
    }
}

targets! {
    /// SPIR-V, for Vulkan.
    Spirv("spirv", "spirv", "spv", true) = chiaro_spirv_writer as spirv, with_spirv;
    /// Metal Shading Language.
    Msl("msl", "msl", "metal", true) = chiaro_msl_writer as msl, with_msl;
    /// HLSL, for DXC or FXC.
    Hlsl("hlsl", "hlsl", "hlsl", true) = chiaro_hlsl_writer as hlsl, with_hlsl;
    /// GLSL or GLSL ES, one entry point at a time.
    Glsl("glsl", "glsl", "glsl", false) = chiaro_glsl_writer as glsl, with_glsl;
    /// WGSL, readable or minified.
    Wgsl("wgsl-out", "wgsl", "wgsl", true) = chiaro_wgsl_writer as wgsl, with_wgsl;
    /// LLVM IR for AMD's GPUs, one entry point at a time.
    Amdgpu("amdgpu", "amdgpu", "ll", false) = chiaro_amdgpu_writer as amdgpu, with_amdgpu;
}
