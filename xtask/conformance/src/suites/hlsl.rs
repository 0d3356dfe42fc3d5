//! DXC accepts the HLSL of every entry point.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::cases::Shader;
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, tools};

pub(super) const DXC_2021: Suite = Suite {
    name: "dxc",
    summary: "DXC accepts the HLSL of every entry point, as HLSL 2021",
    quick_sample: 16,
    run: |runner| run(runner, &Shader::valid(runner)?, "2021"),
};

pub(super) const DXC_2018: Suite = Suite {
    name: "dxc-2018",
    summary: "the same, as HLSL 2018",
    quick_sample: 32,
    run: |runner| run(runner, &Shader::valid(runner)?, "2018"),
};

pub(super) const DXC_EXECUTION: Suite = Suite {
    name: "dxc-execution",
    summary: "DXC accepts the HLSL of the execution cases, which only Slang can run",
    quick_sample: 64,
    run: |runner| run(runner, &Shader::executed(runner)?, "2021"),
};

/// The shader's place in its batch, its file, and DXC's other arguments.
type Job = (usize, String, Vec<String>);

fn run(runner: &Runner, shaders: &[Shader], language: &str) -> Result<Results> {
    let is_native = tools::require("dxc", &["--version"]).is_ok();
    if !is_native {
        // It sets itself up on first use, which two at once must not do.
        with_wine(&[])?;
    }
    runner.batches(shaders, 250, |shaders| {
        let (directory, mut jobs, mut verdicts) = (tempfile::tempdir()?, Vec::new(), Vec::new());
        for (at, shader) in shaders.iter().enumerate() {
            let file = directory.path().join(format!("{at}.hlsl")).display().to_string();
            let listed = write(shader, &file).map(|entries| {
                let Some(entries) = entries else {
                    return Verdict::Apart("HLSL has no framebuffer fetch".into());
                };
                let with_language =
                    |arguments| [arguments, vec!["-HV".into(), language.into()]].concat();
                jobs.extend(
                    entries
                        .into_iter()
                        .map(|arguments| (at, file.clone(), with_language(arguments))),
                );
                Verdict::Pass
            });
            verdicts.push(Verdict::from(listed));
        }
        let refusals =
            if is_native { jobs.iter().map(natively).collect() } else { with_wine(&jobs)? };
        for ((at, file, _), refusal) in jobs.iter().zip(refusals) {
            if let Some(refusal) = refusal {
                let message =
                    refusal.split_once("error: ").map_or(&*refusal, |(_, message)| message);
                verdicts[*at] = Verdict::Fail(format!("DXC: {}", message.replace(file, "shader")));
            }
        }
        Ok(verdicts)
    })
}

/// Writes the HLSL, and returns the arguments for each entry point. `None` if it is refused for `@color`.
fn write(shader: &Shader, file: &str) -> Result<Option<Vec<Vec<String>>>> {
    let module = compile::parse(&shader.wgsl)?;
    let options = shader.options(&module, None);
    match chiaro_hlsl::compile(module, &options, &Default::default(), &mut compile::pipeline()) {
        Err(error) if error.message().contains("`@color`") && shader.wgsl.contains("@color") => {
            Ok(None)
        }
        Err(error) => bail!(compile::describe(&error, &shader.wgsl)),
        Ok(output) => {
            std::fs::write(file, &output.text)?;
            Ok(Some(output.entry_points.iter().map(|entry| output.dxc_arguments(entry)).collect()))
        }
    }
}

fn natively((_, file, arguments): &Job) -> Option<String> {
    tools::succeed(Command::new("dxc").arg(file).args(arguments), &[])
        .err()
        .map(|error| error.to_string())
}

fn with_wine(jobs: &[Job]) -> Result<Vec<Option<String>>> {
    let mut input = String::new();
    for (_, file, arguments) in jobs {
        writeln!(input, "{file}\t{}", arguments.join("\t"))?;
    }
    let script = crate::root().join("xtask/conformance/tools/dxc-check");
    let said = tools::output(&mut Command::new(script), input.as_bytes())?;
    let stdout = String::from_utf8_lossy(&said.stdout);
    let answers = stdout.lines().filter_map(|line| Some(line.split_once('\t')?.1));
    let refusals: Vec<_> =
        answers.map(|it| (!it.starts_with("accept")).then(|| it.to_owned())).collect();
    let is_whole = refusals.len() == jobs.len() && (said.status.success() || !jobs.is_empty());
    ensure!(
        is_whole,
        "dxc-check stopped at {:?}: {}",
        jobs.get(refusals.len()),
        String::from_utf8_lossy(&said.stderr)
    );
    Ok(refusals)
}
