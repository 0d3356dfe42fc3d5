//! The harnesses, which give Chiaro's output to drivers and other compilers to check or run.

pub mod amdgpu;
pub mod clang;
pub mod dawn;
pub mod dxc;
mod formats;
pub mod fxc;
pub mod gl;
pub mod glslang;
pub mod hosts;
pub mod interpreter;
pub mod naga;
pub mod producers;
pub mod radv;
pub mod rasterizer;
pub mod signatures;
pub mod slang;
pub mod spirv_val;
mod vertex_formats;
pub mod vulkan;
