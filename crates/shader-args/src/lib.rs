//! The layout of a shader's arguments in the registers of AMD's GPUs.
//!
//! A shader starts with its arguments in scalar registers (SGPRs), which a wave shares, and vector
//! registers (VGPRs), which each invocation has to itself. [`ShaderArgs`] lays them out one at a
//! time:
//!
//! ```
//! use chiaro_shader_args::{ArgType, File, Name, ShaderArgs};
//!
//! let mut args = ShaderArgs::new();
//! args.add(File::Sgpr, 1, ArgType::DescriptorPointer, Name::DescriptorSet(0))?;
//! let groups = args.add(File::Sgpr, 3, ArgType::Int, Name::NumWorkgroups)?;
//! args.end_user_sgprs(16)?;
//! assert_eq!(args[groups].registers().to_string(), "s[1:3]");
//! # Ok::<(), chiaro_shader_args::Error>(())
//! ```
//!
//! [`ShaderArgs::for_shader`] gives the whole layout for what a shader uses. It follows RADV,
//! Mesa's Vulkan driver. This crate depends on no other of Chiaro's.

mod argument;
mod error;
mod layout;
mod name;

use std::fmt;
use std::ops::{Index, Range};

pub use argument::{ArgType, Argument, File};
pub use error::Error;
pub use layout::{ComputeUsage, FragmentUsage, Generation, Resources, StageUsage, VertexUsage};
pub use name::{Name, Position};

/// The most arguments of one shader.
pub const MAX_ARGS: usize = 128;
/// The most push constants, of one dword each, that may be arguments themselves.
pub const MAX_INLINE_PUSH_CONSTANTS: u32 = 8;

/// One argument of a [`ShaderArgs`]. `args[arg]` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arg(u8);

impl Arg {
    /// Its place among all the arguments, holes and skipped ones included.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The arguments of one shader, in order. Its `Display` is a table of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub struct ShaderArgs {
    arguments: Vec<Argument>,
    /// The registers taken so far, of each file.
    #[cfg_attr(feature = "serde", serde(skip))]
    counts: [u32; 2],
    user_sgprs: u32,
    inline_push_constants: Range<u32>,
}

impl ShaderArgs {
    /// A layout with no arguments yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an argument of `size` registers, straight after the last of its file.
    pub fn add(&mut self, file: File, size: u8, ty: ArgType, name: Name) -> Result<Arg, Error> {
        if self.find(name).is_some() {
            return Err(Error::Duplicate(name));
        }
        self.push(Argument { file, size, ty, offset: 0, name: Some(name), is_skipped: false })
    }

    /// Adds registers that the hardware or the driver fills, and that the shader does not read.
    pub fn add_hole(&mut self, file: File, size: u8) -> Result<Arg, Error> {
        self.push(Argument {
            file,
            size,
            ty: ArgType::Int,
            offset: 0,
            name: None,
            is_skipped: false,
        })
    }

    /// Adds an argument that keeps its place in the list, but takes no register.
    pub fn add_skipped(
        &mut self,
        file: File,
        size: u8,
        ty: ArgType,
        name: Name,
    ) -> Result<Arg, Error> {
        self.push(Argument { file, size, ty, offset: 0, name: Some(name), is_skipped: true })
    }

    fn push(&mut self, argument: Argument) -> Result<Arg, Error> {
        if self.arguments.len() == MAX_ARGS {
            return Err(Error::TooManyArguments);
        }
        if argument.size == 0 || (argument.ty.is_pointer() && argument.size > 2) {
            return Err(Error::Size { ty: argument.ty, size: argument.size });
        }
        let count = &mut self.counts[argument.file as usize];
        self.arguments.push(Argument { offset: *count, ..argument });
        *count += if argument.is_skipped { 0 } else { argument.size.into() };
        Ok(Arg(self.arguments.len() as u8 - 1))
    }

    /// Adds an SGPR for each of these dwords of the push constants. A shader has one such range.
    pub fn add_inline_push_constants(&mut self, dwords: Range<u32>) -> Result<(), Error> {
        if dwords.len() > MAX_INLINE_PUSH_CONSTANTS as usize {
            return Err(Error::TooManyInlinePushConstants(dwords.len() as u32));
        }
        if self.arguments.len() + dwords.len() > MAX_ARGS {
            return Err(Error::TooManyArguments);
        }
        for at in 0..dwords.len() as u8 {
            self.add(File::Sgpr, 1, ArgType::Int, Name::InlinePushConstant(at))?;
            self.inline_push_constants = dwords.clone();
        }
        Ok(())
    }

    /// Marks the SGPRs so far as those that the driver writes, of which there may be `budget`.
    pub fn end_user_sgprs(&mut self, budget: u32) -> Result<(), Error> {
        match self.sgpr_count() {
            needed if needed > budget => Err(Error::TooManyUserSgprs { needed, budget }),
            needed => {
                self.user_sgprs = needed;
                Ok(())
            }
        }
    }

    /// The argument with this name, unless it is absent or skipped.
    pub fn find(&self, name: Name) -> Option<Arg> {
        self.arguments
            .iter()
            .position(|argument| argument.name == Some(name) && !argument.is_skipped)
            .map(|at| Arg(at as u8))
    }

    /// All of them, in order.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    /// How many scalar registers the arguments take, holes included.
    pub fn sgpr_count(&self) -> u32 {
        self.counts[File::Sgpr as usize]
    }

    /// How many vector registers the arguments take, holes included.
    pub fn vgpr_count(&self) -> u32 {
        self.counts[File::Vgpr as usize]
    }

    /// How many of the first SGPRs the driver writes. The hardware fills the rest.
    pub fn user_sgpr_count(&self) -> u32 {
        self.user_sgprs
    }

    /// The dwords of the push constants that are arguments: their base, and their count.
    pub fn inline_push_constants(&self) -> Range<u32> {
        self.inline_push_constants.clone()
    }

    /// A bit for each VGPR argument that is not skipped. For a fragment shader this is
    /// `SPI_PS_INPUT_ENA`.
    pub fn input_mask(&self) -> u32 {
        let vgprs = self.arguments.iter().filter(|argument| argument.file == File::Vgpr);
        (0..32).zip(vgprs).map(|(bit, argument)| u32::from(!argument.is_skipped) << bit).sum()
    }
}

impl Index<Arg> for ShaderArgs {
    type Output = Argument;

    fn index(&self, arg: Arg) -> &Argument {
        &self.arguments[arg.index()]
    }
}

impl fmt::Display for ShaderArgs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<10}{:<8}{:<20}name", "registers", "source", "type")?;
        for argument in self.arguments.iter().filter(|argument| !argument.is_skipped) {
            let source = if argument.file == File::Sgpr && argument.offset < self.user_sgprs {
                "user"
            } else {
                "system"
            };
            let name = argument.name.map_or("(unused)".into(), |name| name.to_string());
            writeln!(
                f,
                "{:<10}{source:<8}{:<20}{name}",
                argument.registers().to_string(),
                argument.ty.to_string()
            )?;
        }
        Ok(())
    }
}
