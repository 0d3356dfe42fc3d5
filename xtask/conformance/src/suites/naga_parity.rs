//! Compares the export with naga's own front end. Whatever wgpu can do with naga's module, it must
//! be able to do with Chiaro's.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow, ensure};
use chiaro_ir::CallGraph;
use chiaro_naga::naga31;
use naga::back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::cases::Shader;
use crate::compile::{self, describe};
use crate::runner::{Suite, Verdict};

pub(super) const PARITY: Suite = Suite {
    name: "naga-parity",
    summary: "an exported module needs no more of wgpu than naga's own, and goes through the same writers",
    quick_sample: 16,
    run: |runner| {
        crate::tools::require("spirv-val", &["--version"])?;
        let mut results = runner.each(&Shader::valid(runner)?, compare)?;
        // The shaders that naga refuses are left out, as `naga-in` already lists them.
        results.retain(|(_, verdict)| !matches!(verdict, Verdict::Apart(_)));
        Ok(results)
    },
};

type Entry<'e> = (ShaderStage, &'e str);
type Writer = fn(&Module, &ModuleInfo, Entry) -> Result<()>;

const WRITERS: [(&str, Writer); 4] =
    [("SPIR-V", write_spirv), ("MSL", write_msl), ("HLSL", write_hlsl), ("GLSL", write_glsl)];

fn compare(shader: &Shader) -> Result<Verdict> {
    let parsed = guarded(|| {
        let module = naga::front::wgsl::parse_str(&shader.wgsl)?;
        validate(&module, Capabilities::all()).map(|info| (module, info))
    });
    let Ok((theirs, their_info)) = parsed else {
        return Ok(Verdict::Apart("naga refuses it".into()));
    };
    let module = compile::parse(&shader.wgsl)?;
    let constants: PipelineConstants = shader.overrides(&module).into_iter().collect();
    let ours = naga31::export(module.clone(), &Default::default(), &mut compile::pipeline())
        .map_err(|error| describe(&error, &shader.wgsl))?;
    let our_info = validate(&ours, Capabilities::all())?;

    if validate(&ours, Capabilities::empty()).is_err() {
        for (name, capability) in Capabilities::all().iter_names() {
            let does_without = |module| validate(module, !capability).is_ok();
            ensure!(does_without(&ours) || !does_without(&theirs), "only the export needs {name}");
        }
    }
    let graph = CallGraph::new(&module);
    for entry in &theirs.entry_points {
        let entry = (entry.stage, entry.name.as_str());
        let layout = resources(&ours, &our_info, entry)?;
        let source = module.entry_points().find(|&it| module.function_name(it) == entry.1);
        let named = graph.reachable_globals(source.context("an entry point is missing")?);
        let named = named.into_iter().filter(|&global| module[global].binding.is_some()).count();
        ensure!(layout.keys().flatten().count() == named, "the layout is not that of WGSL");
        for (binding, size) in resources(&theirs, &their_info, entry)? {
            let found = layout.get(&binding);
            ensure!(found == Some(&size), "{binding:?} has {found:?} bytes, and {size} in naga");
        }

        let settle = |module, info| {
            guarded(|| {
                Ok(pipeline_constants::process_overrides(module, info, Some(entry), &constants)?)
            })
        };
        let Ok(theirs) = settle(&theirs, &their_info) else { continue };
        let ours = settle(&ours, &our_info).context("settling the overrides")?;
        for (language, write) in WRITERS {
            if let Err(error) = guarded(|| write(&ours.0, &ours.1, entry))
                && guarded(|| write(&theirs.0, &theirs.1, entry)).is_ok()
            {
                return Err(error.context(format!("naga's {language} writer")));
            }
        }
    }
    Ok(Verdict::Pass)
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("naga panics")))
}

fn validate(module: &Module, capabilities: Capabilities) -> Result<ModuleInfo> {
    let info = Validator::new(ValidationFlags::all(), capabilities).validate(module);
    info.map_err(|error| anyhow::Error::new(error.into_inner()).context("naga's validator"))
}

/// The minimum size of each binding in the layout that wgpu would derive. Immediate data has no
/// binding, so its key is `None`.
fn resources(
    module: &Module,
    info: &ModuleInfo,
    (_, name): Entry,
) -> Result<BTreeMap<Option<naga::ResourceBinding>, u32>> {
    let at = module.entry_points.iter().position(|entry| entry.name == name);
    let uses = info.get_entry_point(at.with_context(|| format!("`{name}` is missing"))?);
    let used = module.global_variables.iter().filter(|&(handle, variable)| {
        let is_resource =
            variable.binding.is_some() || variable.space == naga::AddressSpace::Immediate;
        is_resource && !uses[handle].is_empty()
    });
    Ok(used.map(|(_, it)| (it.binding, module.types[it.ty].inner.size(module.to_ctx()))).collect())
}

fn write_spirv(module: &Module, info: &ModuleInfo, (shader_stage, name): Entry) -> Result<()> {
    let options =
        spv::Options { lang_version: (1, 3), fake_missing_bindings: true, ..Default::default() };
    let entry = spv::PipelineOptions { shader_stage, entry_point: name.into() };
    let words = spv::write_vec(module, info, &options, Some(&entry))?;
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    super::spirv::validate_with(&["--target-env", "vulkan1.1"], &bytes)
}

fn write_msl(module: &Module, info: &ModuleInfo, _: Entry) -> Result<()> {
    let options = msl::Options { lang_version: (3, 1), ..Default::default() };
    let (_, written) = msl::write_string(module, info, &options, &Default::default())?;
    written.entry_point_names.into_iter().try_for_each(|name| Ok(name.map(drop)?))
}

fn write_hlsl(module: &Module, info: &ModuleInfo, _: Entry) -> Result<()> {
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_2,
        immediates_target: Some(Default::default()),
        ..Default::default()
    };
    let written = hlsl::Writer::new(String::new(), &options, &Default::default())
        .write(module, info, None)?;
    written.entry_point_names.into_iter().try_for_each(|name| Ok(name.map(drop)?))
}

fn write_glsl(module: &Module, info: &ModuleInfo, (shader_stage, name): Entry) -> Result<()> {
    let options = glsl::Options { version: glsl::Version::new_gles(320), ..Default::default() };
    let entry = glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
    glsl::Writer::new(String::new(), module, info, &options, &entry, Default::default())?
        .write()?;
    Ok(())
}
