//! Compiles each file in `shaders/` into `OUT_DIR`. A wrong shader fails the build with Chiaro's messages.

use std::path::PathBuf;
use std::{env, fs, io};

use chiaro::{Options, Target};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for entry in fs::read_dir("shaders")? {
        let entry = entry?;
        let source = fs::read_to_string(entry.path())?;
        match chiaro::compile(&source, Target::Spirv, &Options::default()) {
            Ok(output) => {
                fs::write(out_dir.join(entry.file_name()).with_extension("spv"), output.to_bytes())?
            }
            Err(error) => {
                for line in error.render(&entry.path().to_string_lossy(), &source).lines() {
                    println!("cargo::error={line}");
                }
            }
        }
    }
    Ok(())
}
