//! WGSL in; messages or IR out.

mod advice;
mod cases;
mod limits;
mod project;
mod verdicts;
mod wesl;
