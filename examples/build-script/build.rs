//! Compiles two variants of a shader into `OUT_DIR`, again whenever a file that it imports changes. A
//! wrong shader fails the build with Chiaro's messages.

use std::path::PathBuf;
use std::{env, fs, io};

use chiaro::wesl::{Folders, Project};
use chiaro::{Options, ReadOptions, Shader, Target};

const ROOT: &str = "package::triangle";

fn main() -> io::Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let project = Project::new(Folders::new("shaders"));
    for (name, is_gray) in [("triangle.spv", false), ("gray.spv", true)] {
        let shader = Shader::from_wesl(
            &project,
            ROOT,
            &ReadOptions::default().with_feature("GRAY", is_gray),
        );
        match shader.and_then(|shader| shader.compile(Target::Spirv, &Options::default())) {
            Ok(output) => fs::write(out_dir.join(name), output.to_bytes())?,
            Err(error) => {
                for line in error.render_in(&error.files().cloned().unwrap_or_default()).lines() {
                    println!("cargo::error={line}");
                }
            }
        }
    }
    for module in project.dependencies(ROOT) {
        for file in project.resolver().files(&module).iter().filter(|file| file.exists()) {
            println!("cargo::rerun-if-changed={}", file.display());
        }
    }
    Ok(())
}
