//! Shaders in, values out.

mod host;
mod values;
