//! Shaders on which back ends can be compared.

/// A compute shader with every kind of statement.
pub const STATEMENTS: &str = include_str!("../shaders/statements.wgsl");

/// The vertex shader `place` and the fragment shader `paint`, with a texture and uniforms.
pub const DRAWING: &str = include_str!("../shaders/drawing.wgsl");
