//! The result of a calculation.

use crate::error::Fault;
use crate::numbers::Numbers;

/// A result, and whether a const-expression would have been allowed to compute it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The result that WGSL defines at run time, even after a fault.
    pub value: Numbers,
    /// The first fault on the way to the result.
    pub fault: Option<Fault>,
}
