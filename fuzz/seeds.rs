//! `seeds TESTS OUT` writes the seeds of the target `spirv` to the folder `OUT`. They are the
//! project's own shaders under `TESTS`, as glslang, `spirv-opt`, `spirv-as` and Chiaro write them.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use chiaro::{Dialect, Options, ReadOptions, Shader, Target};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [tests, out] = &arguments[..] else { return Err("usage: seeds TESTS OUT".into()) };
    fs::create_dir_all(out)?;
    let mut pending: Vec<_> = ["languages", "scenes", "extensions"].map(|it| tests.join(it)).into();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in path.read_dir()? {
                pending.push(entry?.path());
            }
        } else {
            let name = path.strip_prefix(tests)?.to_string_lossy().replace(['/', '\\'], "-");
            write_seeds(&path, &out.join(name + ".spv"))?;
        }
    }
    Ok(())
}

fn write_seeds(path: &Path, seed: &Path) -> Result<()> {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("vert" | "frag" | "comp") => {
            run("glslangValidator", &["--target-env", "vulkan1.1"], path, seed)?;
            let optimised = seed.with_extension("opt.spv");
            run("spirv-opt", &["--scalar-block-layout", "-O"], seed, &optimised)
        }
        Some("spvasm") => run("spirv-as", &["--target-env", "vulkan1.1"], path, seed),
        Some("wgsl") => {
            let reading = ReadOptions::default().with_dialect(Dialect::Wgpu);
            let shader = Shader::from_wgsl_with(&fs::read_to_string(path)?, &reading);
            // A shader that needs options, such as the sizes of binding arrays, gives no seed.
            if let Ok(output) = shader.and_then(|it| it.compile(Target::Spirv, &Options::default()))
                && let Some(words) = output.words()
            {
                fs::write(seed, words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn run(program: &str, flags: &[&str], input: &Path, output: &Path) -> Result<()> {
    let said = Command::new(program).args(flags).arg(input).arg("-o").arg(output).output();
    let said =
        said.map_err(|why| format!("cannot start {program}; run `cargo xtask setup`: {why}"))?;
    if said.status.success() {
        return Ok(());
    }
    let text = String::from_utf8_lossy(&said.stdout) + String::from_utf8_lossy(&said.stderr);
    Err(format!("{program} refuses {}: {text}", input.display()).into())
}
