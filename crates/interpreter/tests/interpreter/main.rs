//! Shaders in, values out.

mod extensions;
mod host;
mod values;
