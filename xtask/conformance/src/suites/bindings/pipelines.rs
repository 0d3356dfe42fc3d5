//! wgpu and Dawn make the samples' pipelines from the bindings alone.

use anyhow::{Context, Result, ensure};
use chiaro::bindings::Language;
use chiaro::ir::{Function, Module, Slot, Stage};
use chiaro::{Options, Stages};
use serde::Serialize;
use serde_json::json;

use super::read;
use crate::cases::{SamplePair, Shader};
use crate::harness::dawn;
use crate::harness::hosts::{rust, typescript};
use crate::runner::{Case, Results, Runner, Suite, Verdict};

pub(in crate::suites) const WGPU: Suite = Suite {
    name: "bindings-wgpu",
    summary: "wgpu makes the samples' pipelines with the layouts of their Rust bindings",
    quick_sample: 1,
    run: |runner| judge(runner, Language::Rust, on_wgpu, ("::COMPUTE,", "::FRAGMENT,")),
};

pub(in crate::suites) const DAWN: Suite = Suite {
    name: "bindings-dawn",
    summary: "Dawn makes the samples' pipelines with the layouts of their TypeScript bindings",
    quick_sample: 1,
    run: |runner| judge(runner, Language::TypeScript, on_dawn, ("visibility: 4", "visibility: 2")),
};

/// A compute shader, or a vertex and a fragment shader. Each is a file and an entry point in it.
struct Pipeline {
    id: String,
    stages: Vec<(Shader, String)>,
}

/// What a program must know to call the bindings of one stage.
#[derive(Clone, Serialize)]
struct Plan {
    wgsl: String,
    /// The name of the entry point in the bindings.
    label: String,
    /// If it uses overrides, the name of their type, and those that have no default.
    overrides: Option<(String, Vec<String>)>,
    /// How many vertex buffers it has.
    buffers: usize,
    /// For each colour target, `float`, `uint` or `sint`.
    targets: Vec<Option<&'static str>>,
}

/// Bindings, with a plan for each stage.
type Job = (String, Vec<Plan>);
/// For each job, the error of the implementation, or nothing if it has none.
type Implementation = fn(&[Job]) -> Result<Vec<String>>;

impl Case for Pipeline {
    fn id(&self) -> &str {
        &self.id
    }
}

/// `planted` is a piece of the first case's bindings, and a wrong one that must be refused.
fn judge(
    runner: &Runner,
    language: Language,
    run: Implementation,
    planted: (&str, &str),
) -> Result<Results> {
    let all = pipelines(runner)?;
    let (text, plans) = all.first().context("there is no case")?.job(language)?;
    let wrong = (text.replace(planted.0, planted.1), plans);
    runner.batches(&all, usize::MAX, |batch| {
        let mut jobs = batch.iter().map(|it| it.job(language)).collect::<Result<Vec<_>>>()?;
        jobs.push(wrong.clone());
        let mut errors = run(&jobs)?;
        ensure!(errors.pop().is_some_and(|it| !it.is_empty()), "a planted fault is accepted");
        let verdict =
            |error: String| if error.is_empty() { Verdict::Pass } else { Verdict::Fail(error) };
        Ok(errors.into_iter().map(verdict).collect())
    })
}

fn pipelines(runner: &Runner) -> Result<Vec<Pipeline>> {
    let mut files = Shader::load(crate::root(), &["tests/bindings"])?;
    files.retain(|file| ["/scene.wgsl", "/disputed.wgsl"].iter().any(|it| file.id.ends_with(it)));
    let own = files.len();
    if let Some(corpus) = &runner.corpus {
        files.extend(Shader::load(corpus, &["samples"])?);
    }
    let mut all = Vec::new();
    let mut add = |stages: Vec<(&Shader, &str)>| {
        let names: Vec<_> =
            stages.iter().map(|(file, name)| format!("{}:{name}", file.id)).collect();
        let stages = stages.into_iter().map(|(file, name)| (file.clone(), name.into())).collect();
        all.push(Pipeline { id: names.join("+"), stages });
    };
    for (at, file) in files.iter().enumerate() {
        let module = read(&file.wgsl)?.into_module();
        let names = |stage| module.entry_points_of(stage).map(|it| module.function_name(it));
        names(Stage::Compute).for_each(|name| add(vec![(file, name)]));
        for vertex in names(Stage::Vertex).filter(|_| at < own) {
            names(Stage::Fragment).for_each(|name| add(vec![(file, vertex), (file, name)]));
        }
    }
    for pair in SamplePair::all(runner)? {
        let find = |(id, name)| Some((files.iter().find(|file| file.id == id)?, name));
        add(pair.names().into_iter().map(find).collect::<Option<_>>().context("no such sample")?);
    }
    Ok(all)
}

impl Pipeline {
    /// Stages of one file take the bindings of that whole file.
    fn job(&self, language: Language) -> Result<Job> {
        let shaders = self.stages.iter().map(|it| read(&it.0.wgsl)).collect::<Result<Vec<_>>>()?;
        let (spelling, options) = (Default::default(), Options::default());
        let (text, is_split, is_same_name) = match (&self.stages[..], &shaders[..]) {
            ([first, second], [vertex, fragment]) if first.0.id != second.0.id => {
                let stages = Stages::new((vertex, &first.1), (fragment, &second.1));
                (stages.bindings(language, &spelling, &options)?, true, first.1 == second.1)
            }
            _ => (shaders[0].bindings(language, &spelling, &options)?, false, false),
        };
        let plan = |((file, name), shader): (&(Shader, String), &chiaro::Shader)| {
            let module = shader.module();
            let entry = module.find_entry_point(name).context("no such entry point")?;
            let reflection = chiaro_reflect::reflect(module);
            let own =
                reflection.entry_points.iter().find(|it| it.name == *name).context("no entry")?;
            let is_listed = |name: &String| match is_split {
                true => own.overrides.contains(name),
                false => reflection.entry_points.iter().any(|it| it.overrides.contains(name)),
            };
            let required =
                reflection.overrides.iter().filter(|it| it.required && is_listed(&it.name));
            let set = format!(
                "{}Overrides",
                if is_split { format!("{:?}", own.stage) } else { "".into() }
            );
            Ok(Plan {
                wgsl: file.wgsl.clone(),
                label: if is_same_name { format!("{}_{name}", own.stage) } else { name.clone() },
                overrides: (!own.overrides.is_empty())
                    .then(|| (set, required.map(|it| it.name.clone()).collect())),
                buffers: buffer_count(module, entry),
                targets: targets(module, entry),
            })
        };
        Ok((text, self.stages.iter().zip(&shaders).map(plan).collect::<Result<_>>()?))
    }
}

fn buffer_count(module: &Module, entry: Function) -> usize {
    let is_fed = |io: Option<chiaro::ir::Io>| io.is_some_and(|io| io.builtin().is_none());
    let params = module[entry].params.iter();
    let structs = params.clone().map(|it| module.types.members(module.type_of(it.value)));
    structs.filter(|members| members.iter().any(|it| is_fed(it.io))).count()
        + usize::from(params.clone().any(|it| is_fed(it.io)))
}

fn targets(module: &Module, entry: Function) -> Vec<Option<&'static str>> {
    let mut targets = Vec::new();
    for port in module.ports(entry).filter(|port| !port.is_input) {
        let (Slot::Location(at), Some(scalar)) = (port.io.slot, port.ty.scalar()) else { continue };
        targets.resize(targets.len().max(at as usize + 1), None);
        targets[at as usize] = Some(match () {
            () if scalar.is_float() => "float",
            () if scalar.is_signed_integer() => "sint",
            () => "uint",
        });
    }
    targets
}

fn on_wgpu(jobs: &[Job]) -> Result<Vec<String>> {
    let module = |plan: &Plan| format!("&gpu.module(chiaro_wgpu_checks::export({:?}))", plan.wgsl);
    let overrides = |plan: &Plan, method| {
        plan.overrides.as_ref().map_or(String::new(), |(set, required)| {
            format!(
                ", &shader::{set}::new({}){method}",
                vec!["true.into()"; required.len()].join(", ")
            )
        })
    };
    let state = |plan: &Plan, own: String| {
        let (label, constants) = (&plan.label, overrides(plan, ".constants()"));
        format!("shader::{label}::state({}, &{own}{constants})", module(plan))
    };
    let call = |plans: &[Plan]| match plans {
        [vertex, fragment] => {
            let steps = vec!["wgpu::VertexStepMode::Vertex"; vertex.buffers].join(", ");
            let buffers = match vertex.buffers {
                0 => "[]".into(),
                _ => format!("shader::{}::buffers({steps})", vertex.label),
            };
            let targets = fragment.targets.iter().map(|target| match target {
                Some(kind) => format!(
                    "Some(wgpu::TextureFormat::R16{}{}.into())",
                    kind[..1].to_uppercase(),
                    &kind[1..]
                ),
                None => "None".into(),
            });
            let targets = format!("[{}]", targets.collect::<Vec<_>>().join(", "));
            let layout = format!("shader::{}::create_pipeline_layout(&gpu.device)", fragment.label);
            let (vertex, fragment) = (state(vertex, buffers), state(fragment, targets));
            format!("gpu.try_render_pipeline(&{layout}, {vertex}, {fragment})")
        }
        _ => {
            let (label, module, overrides) =
                (&plans[0].label, module(&plans[0]), overrides(&plans[0], ""));
            format!("shader::{label}::create_pipeline(&gpu.device, {module}{overrides})")
        }
    };
    let block = |(_, plans): &Job| {
        let is_video = plans.iter().any(|plan| plan.wgsl.contains("texture_external"));
        let device = if is_video {
            "let gpu = chiaro_wgpu_checks::Gpu::with_external_textures();"
        } else {
            ""
        };
        format!(
            "{device} gpu.catching(|| {}).err().unwrap_or_default().replace('\\n', \" \")",
            call(plans)
        )
    };
    let blocks: Vec<_> = jobs.iter().map(block).collect();
    rust::run(&jobs.iter().zip(&blocks).map(|(job, block)| (&*job.0, &**block)).collect::<Vec<_>>())
}

fn on_dawn(jobs: &[Job]) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let texts: Vec<_> = jobs.iter().map(|job| &*job.0).collect();
    let paths = typescript::build(folder.path(), &texts)?;
    let jobs = jobs.iter().zip(paths).map(|(job, path)| json!({ "path": path, "plans": job.1 }));
    let answers = dawn::use_bindings(&jobs.collect::<Vec<_>>())?;
    Ok(answers.into_iter().map(|answer| answer.err().unwrap_or_default()).collect())
}
