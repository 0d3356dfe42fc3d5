//! Why there is no layout.

use std::fmt;

use crate::{ArgType, Generation, MAX_ARGS, MAX_INLINE_PUSH_CONSTANTS, Name};

/// Why an argument or a layout is refused. The arguments are then as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// More than [`MAX_ARGS`].
    TooManyArguments,
    /// This many, which is more than [`MAX_INLINE_PUSH_CONSTANTS`].
    TooManyInlinePushConstants(u32),
    /// The driver would have to write more SGPRs than the stage allows.
    TooManyUserSgprs {
        /// How many the arguments take.
        needed: u32,
        /// How many the stage has.
        budget: u32,
    },
    /// An argument has this name already.
    Duplicate(Name),
    /// No argument of this type has this many registers.
    Size {
        /// The type that was asked for.
        ty: ArgType,
        /// The number of registers that was asked for.
        size: u8,
    },
    /// This generation runs vertex shaders only as NGG primitive shaders.
    NoPlainVertexStage(Generation),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyArguments => write!(f, "a shader has at most {MAX_ARGS} arguments"),
            Self::TooManyInlinePushConstants(count) => write!(
                f,
                "at most {MAX_INLINE_PUSH_CONSTANTS} push constants can be inline, not {count}"
            ),
            Self::TooManyUserSgprs { needed, budget } => {
                write!(f, "the shader needs {needed} user SGPRs, but its stage has {budget}")
            }
            Self::Duplicate(name) => write!(f, "there is an argument `{name}` already"),
            Self::Size { ty, size } => {
                write!(f, "an argument of type {ty} cannot take {size} registers")
            }
            Self::NoPlainVertexStage(generation) => write!(
                f,
                "{generation} has no plain vertex stage: it runs vertex shaders only as NGG primitive shaders"
            ),
        }
    }
}

impl std::error::Error for Error {}
