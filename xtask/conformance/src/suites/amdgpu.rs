//! Checks that llc compiles the AMDGPU output, that the code reads the right registers, and that it
//! computes the right bytes.

mod radv;

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use chiaro_amdgpu_writer::shader_args::File;
use chiaro_amdgpu_writer::{Options, Output};
use chiaro_ir::Stage;

pub(super) use self::radv::RADV;
use crate::cases::{Execution, Shader};
use crate::harness::amdgpu::Cpu;
use crate::runner::{Results, Runner, Suite, Verdict};
use crate::{compile, tools};

pub(super) const GFX1030: Suite = Suite {
    name: "llc",
    summary: "llc makes gfx1030 code for every entry point; a clean refusal in corpus/tint counts apart",
    quick_sample: 60,
    run: |runner| machine_code(runner, &Shader::valid(runner)?, "gfx1030"),
};

pub(super) const GFX900: Suite = Suite {
    name: "llc-gfx900",
    summary: "the same for gfx900",
    quick_sample: 120,
    run: |runner| machine_code(runner, &Shader::valid(runner)?, "gfx900"),
};

pub(super) const GFX1100: Suite = Suite {
    name: "llc-gfx1100",
    summary: "the same for gfx1100, which has no vertex stage",
    quick_sample: 120,
    run: |runner| machine_code(runner, &Shader::valid(runner)?, "gfx1100"),
};

pub(super) const EXECUTION: Suite = Suite {
    name: "llc-execution",
    summary: "llc makes gfx1030 code for the execution cases, whose results it cannot drop as unused",
    quick_sample: 60,
    run: |runner| machine_code(runner, &Shader::executed(runner)?, "gfx1030"),
};

pub(super) const REGISTERS: Suite = Suite {
    name: "llc-registers",
    summary: "llc finds each argument in the registers that the layout gave it",
    quick_sample: 10,
    run: |runner| {
        let mut shaders = Shader::valid(runner)?;
        shaders.retain(|shader| {
            !shader.id.starts_with("tint/")
                || shader.id.starts_with("tint/types/functions/shader_io/")
        });
        shaders.extend(radv::shaders().into_iter().map(|case| case.shader));
        runner.each(&shaders, |shader| {
            let check = |gpu| {
                outputs(shader, gpu)?
                    .iter()
                    .flatten()
                    .try_for_each(|output| reads_its_registers(output, gpu))
            };
            ["gfx900", "gfx1030", "gfx1100"].into_iter().try_for_each(check)
        })
    },
};

pub(super) const RUN: Suite = Suite {
    name: "amdgpu-run",
    summary: "the memory and statement cases, as AMDGPU's LLVM IR on the CPU",
    quick_sample: 20,
    run: |runner| on_cpu(runner, false),
};

pub(super) const MATH: Suite = Suite {
    name: "amdgpu-math",
    summary: "the same for the expression and builtin cases",
    quick_sample: 100,
    run: |runner| on_cpu(runner, true),
};

/// For each entry point that the GPU has a stage for, its output or why it is refused.
fn outputs(shader: &Shader, gpu: &str) -> Result<Vec<Result<Output, String>>> {
    let (module, options) =
        (compile::parse(&shader.wgsl)?, Options::default().with_gpu(gpu.into()));
    let entries = module
        .entry_points()
        .filter(|&entry| gpu != "gfx1100" || module[entry].stage() != Some(Stage::Vertex));
    let compile = |entry| {
        let shared = shader.options(&module, Some(module.function_name(entry)));
        match chiaro_amdgpu_writer::compile(
            module.clone(),
            &shared,
            &options,
            &mut compile::pipeline(),
        ) {
            Err(error)
                if error.message().starts_with("the AMDGPU back end does not support")
                    && error.span() != chiaro_ir::Span::NONE =>
            {
                Ok(Err(error.message().into()))
            }
            result => result.map(Ok).map_err(|error| compile::describe(&error, &shader.wgsl)),
        }
    };
    entries.map(compile).collect()
}

fn llc(gpu: &str, ir: &[u8]) -> Result<String> {
    let mut llc = Command::new("llc-19");
    llc.args(["-mtriple=amdgcn--", "-verify-machineinstrs"]).arg(format!("-mcpu={gpu}"));
    let output = tools::output(&mut llc, ir)?;
    // llc only warns about some code that cannot run, so a warning is a failure too.
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "llc ({}): {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Compiles many entry points as one module, since llc is slow to start.
pub(super) fn llc_together<'o>(gpu: &str, outputs: impl Iterator<Item = &'o Output>) -> Result<()> {
    let (directory, mut link) = (tempfile::tempdir()?, Command::new("llvm-link-19"));
    for (at, output) in outputs.enumerate() {
        let (before, entry) =
            output.text.split_once("\ndefine amdgpu_").context("no entry point")?;
        let (convention, params) = (&entry[..2], entry.split_once('(').context("no parameters")?.1);
        std::fs::write(
            directory.path().join(at.to_string()),
            format!("{before}\ndefine amdgpu_{convention} void @entry{at}({params}"),
        )?;
        link.arg(at.to_string());
    }
    llc(gpu, &tools::succeed(link.current_dir(&directory), &[])?).map(drop)
}

fn machine_code(runner: &Runner, shaders: &[Shader], gpu: &str) -> Result<Results> {
    tools::require("llc-19", &["--version"])?;
    runner.batches(shaders, 40, |shaders| {
        let compiled: Vec<_> = shaders.iter().map(|shader| outputs(shader, gpu)).collect();
        let all_pass = llc_together(gpu, compiled.iter().flatten().flatten().flatten()).is_ok();
        let verdict = |(shader, outputs): (&&Shader, Result<Vec<Result<Output, String>>>)| -> Result<Verdict> {
            let outputs = outputs?;
            outputs.iter().flatten().filter(|_| !all_pass).try_for_each(|output| llc(gpu, output.text.as_bytes()).map(drop))?;
            Ok(match outputs.iter().find_map(|output| output.as_ref().err()) {
                Some(refusal) if shader.id.starts_with("samples/") || shader.id.starts_with("bench/") => bail!("{refusal}"),
                Some(refusal) => Verdict::Apart(refusal.clone()),
                None if outputs.is_empty() => Verdict::Apart("it has no entry point for this GPU".into()),
                None => Verdict::Pass,
            })
        };
        Ok(shaders.iter().zip(compiled).map(|case| verdict(case).unwrap_or_else(|error| Err::<(), _>(error).into())).collect())
    })
}

/// Checks that llc finds each argument where the layout puts it. The entry point's body is replaced
/// by inline assembly that takes every dword of the arguments, so that llc's output names their
/// registers.
fn reads_its_registers(output: &Output, gpu: &str) -> Result<()> {
    let line =
        |start| output.text.lines().find(|line| line.starts_with(start)).context("no entry point");
    let signature = line("define amdgpu_")?;
    let params = signature
        .split_once('(')
        .and_then(|(_, rest)| rest.strip_suffix(") #0 {"))
        .context("no parameters")?;
    let (mut body, mut expected, mut operands, mut constraints) =
        (String::new(), Vec::new(), Vec::new(), Vec::new());
    for (argument, param) in output
        .args
        .arguments()
        .iter()
        .zip(params.split(", "))
        .filter(|(argument, _)| !argument.is_skipped)
    {
        let (param, file) =
            (param.replace(" inreg", ""), if argument.file == File::Sgpr { "s" } else { "v" });
        for dword in 0..argument.size {
            let register = format!("{file}{}", argument.offset + u32::from(dword));
            let scalar = if param.contains("float") { "float" } else { "i32" };
            body += &match () {
                () if argument.ty.is_pointer() => {
                    format!("%{register} = ptrtoint {param} to i32\n")
                }
                () if argument.size > 1 => {
                    format!("%{register} = extractelement {param}, i32 {dword}\n")
                }
                () => format!("%{register} = bitcast {param} to {scalar}\n"),
            };
            operands.push(format!("{scalar} %{register}"));
            constraints.push(file);
            expected.push(register);
        }
    }
    let holes: Vec<_> = (0..expected.len()).map(|at| format!("${at}")).collect();
    let probe = format!(
        "call void asm sideeffect \"; arguments {}\", \"{}\"({})",
        holes.join(" "),
        constraints.join(","),
        operands.join(", ")
    );
    let assembly = llc(
        gpu,
        format!("{signature}\n{body}{probe}\nret void\n}}\n{}\n", line("attributes #0")?)
            .as_bytes(),
    )?;
    let found = assembly
        .lines()
        .find_map(|line| line.trim().strip_prefix("; arguments "))
        .context("no probe")?;
    ensure!(
        found == expected.join(" ") && !assembly.contains("_mov_"),
        "{gpu} reads {found}, not {}\n{assembly}",
        expected.join(" ")
    );
    Ok(())
}

fn on_cpu(runner: &Runner, is_math: bool) -> Result<Results> {
    let mut cases = Execution::all(runner)?;
    cases.retain(|case| {
        case.scene.draw.is_none()
            && case.scene.textures.is_empty()
            && (case.id.starts_with("builtin/") || case.id.starts_with("expression/")) == is_math
    });
    if !is_math {
        cases.extend(
            radv::shaders().into_iter().map(|case| case.execution()).collect::<Result<Vec<_>>>()?,
        );
    }
    run_on_cpu(runner, &cases)
}

pub(super) fn run_on_cpu(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    let cpu = Cpu::new()?;
    let run = |case: &Execution| -> Result<Verdict> {
        // GFX11 packs the local invocation ids into one register, so half of the cases are compiled
        // for it.
        let options = Options::default().with_gpu(
            if case.id.bytes().map(u32::from).sum::<u32>() % 2 == 0 {
                "gfx1030"
            } else {
                "gfx1100"
            }
            .into(),
        );
        let (output, size) = case
            .compile(|mut module, shared, pipeline| {
                chiaro_lowering::select(&mut module, shared, pipeline)?;
                let size = module
                    .entry_points()
                    .find_map(|entry| module.workgroup_size(entry))
                    .unwrap_or([1; 3]);
                Ok((
                    chiaro_amdgpu_writer::compile(module, &Default::default(), &options, pipeline)?,
                    size,
                ))
            })?
            .remove(0);
        Ok(match cpu.run(case, &output, size)? {
            Some(memory) => case.judge(&memory).into(),
            None => Verdict::Apart("the CPU runs no waves".into()),
        })
    };
    runner.each(cases, |case| run(case).unwrap_or_else(|error| Err::<(), _>(error).into()))
}
