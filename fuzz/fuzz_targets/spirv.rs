//! A SPIR-V binary, in either byte order.

#![no_main]

use chiaro::{Error, Shader};

libfuzzer_sys::fuzz_target!(|binary: &[u8]| {
    match chiaro_spirv_reader::read(binary, &Default::default()) {
        Ok(parsed) => {
            let shader = Shader::from_module(parsed.module).expect("the reader's module is valid");
            chiaro_fuzz::check(parsed.source.as_ref().map_or("", |it| it.text()), Ok(shader));
        }
        Err(error) => {
            let source = error.source.as_ref().map_or("", |it| it.text());
            assert!(!error.diagnostic.message().contains("invalid IR"), "{error}");
            chiaro_fuzz::check(source, Err(Error::from(error.diagnostic)));
        }
    }
});
