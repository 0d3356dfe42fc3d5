//! What can go wrong in a calculation.

use std::fmt;

/// Why a calculation has no mathematical result in its type. At run time, WGSL still defines one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A result, or a step towards it, is infinite, not a number, or outside its type.
    Unrepresentable,
    /// An integer division or remainder by zero.
    DivisionByZero,
    /// The lowest integer divided by -1.
    DivisionOverflow,
    /// A shift by the width of the type, or more.
    ShiftTooFar,
    /// A bit field that reaches past the highest bit of its type.
    BitFieldTooWide,
    /// A float that was clamped to fit an integer. This is no error in a const-expression.
    Saturated,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unrepresentable => "a result that its type cannot represent",
            Self::DivisionByZero => "integer division by zero",
            Self::DivisionOverflow => "division of the lowest integer by -1",
            Self::ShiftTooFar => "a shift by the width of its type or more",
            Self::BitFieldTooWide => "a bit field that reaches past the highest bit",
            Self::Saturated => "conversion of a float that the integer type cannot hold",
        })
    }
}

/// Why an operation on constants is refused. It has no span, as only the caller knows the place,
/// and whether this is an error of shader creation or of pipeline creation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<str>);

impl Error {
    #[cold]
    pub(crate) fn new(message: fmt::Arguments) -> Self {
        Self(message.to_string().into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::new(format_args!($($message)*)));
        }
    };
}
pub(crate) use ensure;
