//! The routes by which a file of `tests/languages` becomes SPIR-V.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::harness::producers;
use crate::{readers, root, tools};

/// What comes of one route.
pub(super) struct Made {
    /// The source that Chiaro reads, as [`readers`] describes it.
    pub(super) source: String,
    /// The same shader as a binary that a driver takes.
    pub(super) binary: Vec<u8>,
}

/// Takes a file along a route, such as `glslang-opt`. `flags` go to its first program. With
/// `is_drawn`, the vertex shader of all draws is linked into the binary.
pub(super) fn follow(path: &Path, route: &str, flags: &[&str], is_drawn: bool) -> Result<Made> {
    let (program, variant) = route.split_once('-').unwrap_or((route, ""));
    let added: &[&str] = match (program, variant) {
        ("glslang", "1.6") => &["--target-env", "vulkan1.3"],
        ("glslang", "debug") => &["-gVS"],
        ("slang", "debug") => &["-O0", "-g"],
        ("slang", "" | "opt" | "swapped") => &["-O0"],
        (_, "" | "opt" | "swapped") => &[],
        _ => bail!("there is no route `{route}`"),
    };
    let flags = [flags, added].concat();
    let mut binary = match program {
        "direct" | "glslang" => producers::glslang(path, &flags)?,
        "slang" => producers::slang(path, &flags)?,
        "assembly" => producers::assemble(path, &flags)?,
        _ => bail!("there is no route `{route}`"),
    };
    if variant == "opt" {
        binary = producers::optimise(&binary, &["--scalar-block-layout", "-O"])?;
    }
    if is_drawn {
        let path = root().join("tests/languages/draws/vertex.vert");
        let renamed = [&flags[..], &["-e", "vertex", "--source-entrypoint", "main"]].concat();
        let vertex = producers::glslang(&path, &renamed)?;
        binary = producers::link(&[&vertex, &binary])?;
    }
    let mut validator = Command::new("spirv-val");
    validator.args(["--target-env", "vulkan1.3", "--scalar-block-layout", "-"]);
    tools::succeed(&mut validator, &binary).context("the case itself is invalid")?;

    let source = match (program, variant) {
        ("direct", _) => readers::glsl_text(path),
        (_, "swapped") => {
            let bytes = binary.chunks(4).flat_map(|word| word.iter().rev().copied());
            readers::spirv_text(&bytes.collect::<Vec<_>>())
        }
        _ => readers::spirv_text(&binary),
    };
    Ok(Made { source, binary })
}
