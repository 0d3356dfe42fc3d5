//! What each operation computes.
//!
//! There is one calculation for each operation, in [`compute`]. It always gives WGSL's run-time
//! result, and says whether it met a [`Fault`] on the way. The interpreter uses the result.
//! [`fold()`] turns a fault into an error, as WGSL demands of const- and override-expressions.
//!
//! ```
//! use chiaro_ir::{BinaryOp, Literal, Module, Op, Type};
//!
//! let mut module = Module::new();
//! let [six, two, zero] = [6, 2, 0].map(|number| module.constant(Literal::I32(number)));
//! let divide = |right| Op::Binary { op: BinaryOp::Divide, left: six, right };
//!
//! let three = chiaro_eval::fold(&mut module, divide(two), Type::I32)?;
//! assert_eq!(module.literal(three), Some(Literal::I32(3)));
//!
//! let error = chiaro_eval::fold(&mut module, divide(zero), Type::I32).unwrap_err();
//! assert_eq!(error.to_string(), "integer division by zero");
//! # Ok::<(), chiaro_eval::Error>(())
//! ```

mod arithmetic;
mod bits;
mod check;
pub mod compute;
mod error;
mod fold;
mod limits;
mod math;
mod numbers;
mod outcome;
mod view;

pub use check::check;
pub use error::{Error, Fault};
pub use fold::fold;
pub use limits::converted_range;
pub use numbers::Numbers;
pub use outcome::Outcome;
pub use view::{ViewLayout, check_view};
