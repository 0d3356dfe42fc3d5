//! `cargo xtask radv [CORPUS]`: what the default workarounds add to the machine code of compute
//! shaders, by the count of RADV, Mesa's driver for AMD's GPUs. It needs no GPU.

mod driver;

use std::path::PathBuf;

use anyhow::Result;
use chiaro_conformance::cases::Shader;
use chiaro_conformance::compile;
use chiaro_conformance::runner::Runner;
use chiaro_ir::{Module, Stage};
use chiaro_lowering::Options;
use chiaro_lowering::devices::{Api, Device, Workaround};
use chiaro_transform::Pipeline;
use rayon::prelude::*;

use crate::driver::Radv;

fn main() -> Result<()> {
    let corpus = PathBuf::from(std::env::args().nth(1).unwrap_or("../shared/corpus".into()));
    let (radv, kernels) = (Radv::open()?, kernels(corpus)?);
    let defaults: Vec<_> = (Workaround::ALL.iter().copied())
        .filter(|&it| Device::default().workarounds(Api::Vulkan).has(it))
        .collect();
    let bare = kernels.par_iter().map(|kernel| kernel.compile(&[]));
    let bare = bare.collect::<Result<Vec<_>>>()?;
    let counts = bare.par_iter().map(|it| radv.instructions(it)).collect::<Result<Vec<_>>>()?;

    println!("{} compute shaders, with {} instructions\n", bare.len(), counts.iter().sum::<u64>());
    println!(
        "| Workarounds | Shaders changed | Geometric mean | Least | Most |\n|---|--:|--:|--:|--:|"
    );
    let singly = defaults.iter().map(|it| (it.fault().name, std::slice::from_ref(it)));
    for (name, chosen) in singly.chain([("all by default", &defaults[..])]) {
        let ratio = |((kernel, bare), &count): ((&Kernel, &chiaro_spirv_writer::Output), &u64)| {
            let output = kernel.compile(chosen)?;
            if output.words == bare.words {
                return Ok(None);
            }
            Ok(Some(radv.instructions(&output)? as f64 / count as f64))
        };
        let ratios = kernels.par_iter().zip(&bare).zip(&counts).map(ratio);
        let changed: Vec<f64> = ratios.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let mean = (changed.iter().map(|it| it.ln()).sum::<f64>() / bare.len() as f64).exp();
        let [least, most] =
            [f64::min, f64::max].map(|pick| changed.iter().copied().fold(1.0, pick));
        println!("| {name} | {} | {mean:.4} | {least:.3} | {most:.3} |", changed.len());
    }
    Ok(())
}

/// One compute shader, with the options that choose it.
struct Kernel {
    module: Module,
    options: Options,
}

/// The compute shaders of the engines, the samples and `bench/real`. Those with ray queries or with
/// binding arrays that have no size are left out, as their pipelines need more than a layout.
fn kernels(corpus: PathBuf) -> Result<Vec<Kernel>> {
    let mut shaders = Shader::load(&corpus, &["samples", "bench/real"])?;
    let (filter, trail) = (None, PathBuf::new());
    let corpus = Some(corpus);
    shaders.extend(Shader::engines(&Runner {
        name: "",
        corpus,
        filter,
        sample: 1,
        shrinks: false,
        trail,
    })?);
    let mut kernels = Vec::new();
    for shader in shaders {
        let module = compile::parse(&shader.wgsl)?;
        for entry in module.entry_points_of(Stage::Compute) {
            let options = shader.options(&module, Some(module.function_name(entry)));
            let kernel = Kernel { module: module.clone(), options };
            let features = kernel.compile(&[])?.requirements.features;
            if !features.contains(&"rayQuery") && !features.contains(&"runtimeDescriptorArray") {
                kernels.push(kernel);
            }
        }
    }
    Ok(kernels)
}

impl Kernel {
    /// Compiles it with just these workarounds.
    fn compile(&self, chosen: &[Workaround]) -> Result<chiaro_spirv_writer::Output> {
        let switches = Workaround::ALL.iter().map(|it| (*it, chosen.contains(it)));
        let device = Device::default().with_workarounds(switches.collect());
        let (module, options) = (self.module.clone(), self.options.clone().with_device(device));
        Ok(chiaro_spirv_writer::compile(
            module,
            &options,
            &Default::default(),
            &mut Pipeline::new(),
        )?)
    }
}
