//! What printers of C-like languages share, so that each keeps only its own spelling.
//!
//! A printer owns a [`Writer`] and implements [`Dialect`]. In return it gets:
//!
//! - **Names.** The shader's own survive unless the target reserves them ([`Reserved`]), and none
//!   ever hides another.
//! - **Expressions.** A value used once is written where it is used, if that cannot change the order
//!   of any read and write, whatever order the target evaluates operands in.
//! - **Statements.** `for` and `while` loops, flat `else if` chains and compound assignments.
//! - **Templates.** Most builtin functions are one line of a table: see [`Expressions::template`].
//!
//! Everything is written straight into one string, and the first error is kept until the end.

mod dialect;
mod entry_points;
mod expressions;
mod loops;
mod names;
mod plan;
mod reserved;
mod slots;
mod statements;
mod text;
mod version;
mod writer;

pub use dialect::{Dialect, Form, Rules};
pub use entry_points::{interface, require_lowered};
pub use expressions::{Expressions, Precedence};
pub use loops::{LoopHead, Loops};
pub use names::Ident;
pub use reserved::Reserved;
pub use slots::{SlotClass, Slots};
pub use statements::Statements;
pub use text::{TypeNames, Word};
pub use version::{Needs, Version};
pub use writer::{Source, Writer};
