//! A SPIR-V binary, in either byte order. Errors point into the source that it carries, if any.

#![no_main]

libfuzzer_sys::fuzz_target!(|binary: &[u8]| chiaro_fuzz::check(
    "",
    chiaro::Shader::from_spirv(binary)
));
