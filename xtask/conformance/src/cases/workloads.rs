//! Real work for the compute shaders of Vello and ggml, on seeded inputs.

mod ggml;
mod vello;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chiaro_ir::Binding;

use super::{Buffer, Execution, Memory, Shader, Texture};

/// Something to bind.
enum Resource {
    Uniform(Vec<u8>),
    Storage(Vec<u8>),
    Texture(chiaro_ir::Texture, chiaro_interpreter::Image),
}

/// One dispatch of a shader's `main`.
struct Step {
    /// The shader's path under `engines`, without `.wgsl`.
    shader: &'static str,
    workgroups: [u32; 3],
    /// The names of the resources at the bindings from 0 on. `name>N` demands that the dispatch
    /// changes at least N words of it.
    bindings: &'static str,
}

/// Dispatches that run in order, and the resources that they share.
struct Workload {
    resources: BTreeMap<&'static str, Resource>,
    steps: Vec<Step>,
}

impl Execution {
    /// Makes a case of each step of each workload. `reference` gives its right results, which are
    /// also the inputs of the next step. Each workload stops after `most_steps`.
    pub fn workloads(
        corpus: &Path,
        most_steps: usize,
        reference: fn(&Self) -> Result<Memory>,
    ) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for mut workload in [vello::workload()].into_iter().chain(ggml::workloads()?) {
            for step in std::mem::take(&mut workload.steps).into_iter().take(most_steps) {
                let case = workload.case(corpus, &step).and_then(|mut case| {
                    case.scene.expected = workload.update(&step, reference(&case)?)?;
                    Ok(case)
                });
                cases.push(case.context(step.shader)?);
            }
        }
        Ok(cases)
    }
}

impl Step {
    /// The place and name of each resource, and the least number of its words that must change.
    fn bindings(&self) -> impl Iterator<Item = (Binding, &'static str, &'static str)> {
        self.bindings.split_whitespace().zip(0..).map(|(word, at)| {
            let (name, least) = word.split_once('>').unwrap_or((word, "0"));
            (Binding::new(0, at), name, least)
        })
    }
}

impl Workload {
    fn case(&self, corpus: &Path, step: &Step) -> Result<Execution> {
        let id = format!("engines/{}.wgsl", step.shader);
        let wgsl = std::fs::read_to_string(corpus.join(&id))?;
        let Shader { id, wgsl } = Shader { id, wgsl }.in_wgpu_dialect();
        let (entry, workgroups) = ("main".into(), step.workgroups);
        let mut case = Execution { id, wgsl, entry, workgroups, ..Execution::default() };
        for (place, name, _) in step.bindings() {
            let (space, before) = match self.resources.get(name).context(name)? {
                Resource::Uniform(bytes) => ("uniform".into(), bytes.clone()),
                Resource::Storage(bytes) => ("storage".into(), bytes.clone()),
                Resource::Texture(ty, image) => {
                    case.scene.textures.push(Texture { place, ty: *ty, image: image.clone() });
                    continue;
                }
            };
            case.buffers.push(Buffer {
                binding: place.binding,
                space,
                before,
                ..Buffer::default()
            });
        }
        Ok(case)
    }

    /// Keeps what a step left in the resources, and returns it. It is an error if the step did too
    /// little, as two shaders that do nothing would agree.
    fn update(&mut self, step: &Step, mut memory: Memory) -> Result<Vec<Buffer>> {
        let mut results = Vec::new();
        for (place, name, least) in step.bindings() {
            let bytes = match self.resources.get_mut(name).context(name)? {
                Resource::Uniform(bytes) | Resource::Storage(bytes) => bytes,
                Resource::Texture(ty, image) if ty.is_storage() => &mut image.levels[0],
                Resource::Texture(..) => continue,
            };
            let after = memory.remove(&place).with_context(|| format!("`{name}` is lost"))?;
            let changed = bytes.chunks(4).zip(after.chunks(4)).filter(|(a, b)| a != b).count();
            ensure!(changed >= least.parse()?, "only {changed} words of `{name}` changed");
            bytes.clone_from(&after);
            results.push(Buffer { binding: place.binding, after, ..Buffer::default() });
        }
        Ok(results)
    }
}

fn words(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn zeros(count: usize) -> Resource {
    Resource::Storage(vec![0; 4 * count])
}
