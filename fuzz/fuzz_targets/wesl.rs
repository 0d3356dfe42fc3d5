//! Several files of WESL, in wgpu's dialect.
//!
//! `||` and a path such as `lib::a`, with a space on each side, start the file of another module.
//! What comes before the first is the root, `package::main`.

#![no_main]

use chiaro::wesl::{File, Memory, Project};
use chiaro::{Dialect, ReadOptions, Shader};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let mut parts = source.split(" || ");
    let root = Memory::default().with_file("main.wesl", parts.next().unwrap_or_default());
    let files = parts.filter_map(|part| part.split_once(' ')).fold(root, |files, (path, text)| {
        files.with_module(path.trim_end_matches(':'), File::new(path, text))
    });
    let project = Project::new(files);
    for is_on in [true, false] {
        let options = ReadOptions::default()
            .with_dialect(Dialect::Wgpu)
            .with_feature("ON", is_on)
            .with_constant("N", 4);
        chiaro_fuzz::check(source, Shader::from_wesl(&project, "package::main", &options));
    }
});
