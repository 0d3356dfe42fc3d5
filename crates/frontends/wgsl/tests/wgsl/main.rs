//! WGSL in; messages or IR out.

mod advice;
mod cases;
mod limits;
mod verdicts;
