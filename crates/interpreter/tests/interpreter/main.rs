//! Shaders in, values out.

mod checks;
mod extensions;
mod host;
mod json;
mod png;
mod values;
