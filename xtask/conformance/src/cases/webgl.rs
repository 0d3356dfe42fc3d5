//! The cases of WebGL 2: our own scenes, and the samples' pairs of stages with data to draw.

use anyhow::{Context, Result, anyhow};
use chiaro::{Options, Stages, Target};
use chiaro_ir::{Literal, Module, Op, Scalar, Slot, Stage, TexelFormat, Type, TypeKind, Types};
use chiaro_shader_io::{ShaderIo, Transform};

use super::staging::{stage, stage_entry};
use super::{Execution, Shader};
use crate::compile;
use crate::runner::{Case, Runner};

/// The samples share the files that start with this.
const COMMON: &str = "samples/shaders";

impl Execution {
    /// The scenes of a folder other than `tests/scenes`, with Dawn's results.
    pub fn own_scenes(runner: &Runner, folder: &str) -> Result<Vec<Self>> {
        let shaders = Shader::load(crate::root(), &[folder])?;
        let selected = shaders.iter().filter(|&shader| runner.selects(shader));
        Self::with_results_of_dawn(selected.map(stage).collect::<Result<_>>()?)
    }
}

/// A vertex and a fragment shader of the samples, which may be in two files.
pub struct SamplePair {
    id: String,
    /// Each stage alone in a file, with its overrides settled, and the name of its entry point.
    stages: [(Shader, String); 2],
}

impl Case for SamplePair {
    fn id(&self) -> &str {
        &self.id
    }
}

impl SamplePair {
    /// Pairs the stages of each file. A stage with no partner in its file is paired with those of
    /// its sample, and a fragment shader also with the common ones. Only the pairs that WebGPU
    /// takes together are kept.
    pub fn all(runner: &Runner) -> Result<Vec<Self>> {
        let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
        let files = Shader::load(corpus, &["samples"])?;
        let (vertices, fragments) =
            (cut_out(&files, Stage::Vertex)?, cut_out(&files, Stage::Fragment)?);
        let has = |all: &[(Shader, String)], file: &Shader| all.iter().any(|it| it.0.id == file.id);
        let sample = |file: &Shader| file.id.rsplit_once('-').map(|it| it.0.to_owned());
        let mut pairs = Vec::new();
        for (vertex, fragment) in
            vertices.iter().flat_map(|v| fragments.iter().map(move |f| (v, f)))
        {
            let (first, second) = (&vertex.0, &fragment.0);
            let is_common = |file: &Shader| file.id.starts_with(COMMON);
            let may_meet = match has(&vertices, second) {
                true => first.id == second.id,
                false if sample(first) == sample(second) => true,
                false => is_common(first) || (is_common(second) && !has(&fragments, first)),
            };
            let name = second.id.trim_start_matches("samples/");
            let id = format!("{}/{}+{name}:{}", first.id, vertex.1, fragment.1);
            let pair = Self { id, stages: [vertex.clone(), fragment.clone()] };
            if may_meet && pair.stages(&pair.shaders()?).reflect(&Options::default()).is_ok() {
                pairs.push(pair);
            }
        }
        Ok(pairs)
    }

    /// For each stage, the id of its file and the name of its entry point.
    pub fn names(&self) -> [(&str, &str); 2] {
        self.stages.each_ref().map(|(file, name)| (file.id.as_str(), name.as_str()))
    }

    /// The two files, as they are.
    pub fn shaders(&self) -> Result<[chiaro::Shader; 2]> {
        let read = |at: usize| chiaro::Shader::from_wgsl(&self.stages[at].0.wgsl);
        Ok([read(0)?, read(1)?])
    }

    /// The same, with a vertex shader that reads only what the harnesses supply.
    pub fn drawn_shaders(&self) -> Result<[chiaro::Shader; 2]> {
        let [vertex, fragment] = self.shaders()?;
        let mut module = vertex.into_module();
        supply_inputs(&mut module)?;
        Ok([chiaro::Shader::from_module(module)?, fragment])
    }

    /// The pipeline of these two `shaders`.
    pub fn stages<'s>(&'s self, shaders: &'s [chiaro::Shader; 2]) -> Stages<'s> {
        Stages::new((&shaders[0], &self.stages[0].1), (&shaders[1], &self.stages[1].1))
    }

    /// A draw with data for both stages, and a target for each output. It expects no results yet.
    pub fn draw(&self) -> Result<Execution> {
        let [(vertex_file, vertex), (fragment_file, fragment)] = &self.stages;
        let stand_in = "@vertex fn stand_in() -> @builtin(position) vec4f { return vec4f(); }";
        let file =
            Shader { id: self.id.clone(), wgsl: format!("{}{stand_in}", fragment_file.wgsl) };
        let (mut case, other) =
            (stage_entry(&file, fragment, "stand_in")?, stage_entry(vertex_file, vertex, "")?);
        // Where both stages have a buffer, the longer type decides what it holds.
        let mut buffers = Vec::new();
        for (file, own) in [(&file, &case.buffers), (vertex_file, &other.buffers)] {
            let module = compile::parse(&file.wgsl)?;
            for mut buffer in own.iter().cloned() {
                let variable =
                    module.globals().find(|&it| module[it].binding == Some(buffer.place()));
                let ty = module.global_type(variable.context("no such variable")?).pointee();
                fill(&module.types, ty, &mut buffer.before, &mut buffer.binding.clone());
                buffers.push(buffer);
            }
        }
        buffers.sort_by_key(|it| (it.place(), std::cmp::Reverse(it.before.len())));
        buffers.dedup_by_key(|it| it.place());
        case.buffers = buffers;
        case.scene.textures.extend(other.scene.textures);
        case.scene.samplers.extend(other.scene.samplers);
        let draw = case.scene.draw.as_mut().context("no draw")?;
        let module = compile::parse(&fragment_file.wgsl)?;
        (draw.vertex_entry, draw.targets, draw.first_vertex) =
            (vertex.clone(), targets(&module)?, 0);
        draw.instances = 1..3;
        Ok(case)
    }
}

/// The harnesses supply floats at locations 0 and 1. So an integer there is made from a float, and
/// any other location becomes a constant.
fn supply_inputs(module: &mut Module) -> Result<()> {
    let is_missing =
        |slot, ty: Type| matches!(slot, Slot::Location(at) if at > 1 || !ty.is_float());
    let entry = module.entry_points().next().context("no entry point")?;
    if !module.ports(entry).any(|port| port.is_input && is_missing(port.io.slot, port.ty)) {
        return Ok(());
    }
    ShaderIo::default().run(module)?;
    let (mut walk, mut gone) = (module.walk_all(), Vec::new());
    while let Some(inst) = walk.next(module) {
        let (Op::Load(input), ty) = (module.op(inst), module.type_of(inst)) else { continue };
        let slot = module.as_global(input).and_then(|it| module[it].io).map(|io| io.slot);
        match slot.filter(|&slot| is_missing(slot, ty)) {
            Some(Slot::Location(0 | 1)) => {
                let floats = ty.with_scalar(Scalar::F32);
                module.set_type(input, module.type_of(input).with_pointee(floats));
                module
                    .rebuild(inst, |b| b.convert(ty, b.mul(b.load(input), b.number(floats, 2.3))));
            }
            Some(_) => {
                module.rebuild(inst, |b| b.number(ty, if ty.is_float() { 0.3 } else { 1.0 }));
                gone.push(input);
            }
            None => {}
        }
    }
    module.resolve_aliases();
    let data = module[entry].entry_point.as_mut().context("no entry point")?;
    data.interface.retain(|it| !gone.contains(it));
    Ok(())
}

/// Each entry point of a stage in a file of its own, which keeps the id of the whole file.
fn cut_out(files: &[Shader], stage: Stage) -> Result<Vec<(Shader, String)>> {
    let mut all = Vec::new();
    for file in files {
        let whole = chiaro::Shader::from_wgsl(&file.wgsl)?;
        for entry in whole.module().entry_points_of(stage) {
            let name = whole.module().function_name(entry);
            let options = Options::default().with_shared(file.options(whole.module(), Some(name)));
            let wgsl = whole.compile(Target::Wgsl, &options)?.text().unwrap_or_default().into();
            all.push((Shader { id: file.id.clone(), wgsl }, name.into()));
        }
    }
    Ok(all)
}

/// For each location that a fragment shader writes, a format with just its channels.
fn targets(module: &Module) -> Result<Vec<TexelFormat>> {
    let ports = module.entry_points().flat_map(|entry| module.ports(entry));
    let colors = ports.filter(|it| !it.is_input && matches!(it.io.slot, Slot::Location(_)));
    let format = |ty: Type| {
        let channels = if ty.width() == 4 { "rgba" } else { &"rg"[..ty.width().min(2) as usize] };
        let numbers = if ty.is_float() { "float" } else { "uint" };
        TexelFormat::from_name(&format!("{channels}32{numbers}")).ok_or(anyhow!("no such format"))
    };
    colors.map(|port| format(port.ty)).collect()
}

/// Fills a value with data that keeps the triangles in view: matrices near the identity, floats
/// from 0.25 to 0.75, and integers of 1 or 2. `count` makes them differ.
fn fill(types: &Types, ty: Type, bytes: &mut [u8], count: &mut u32) {
    let mut put = |at: u32, scalar, number| {
        let bits = Literal::from_f64(scalar, number).to_bits() as u32;
        bytes[at as usize..][..4].copy_from_slice(&bits.to_le_bytes());
    };
    *count += 1;
    if let TypeKind::Scalar(scalar) = types.kind(ty) {
        let float = 0.25 + f64::from(*count * 5 % 17) / 32.0;
        put(0, scalar, if scalar.is_float() { float } else { f64::from(1 + *count % 2) });
    } else if let Some((columns, rows)) = ty.matrix_shape() {
        for (column, row) in (0..columns).flat_map(|it| (0..rows).map(move |row| (it, row))) {
            let tilt = f64::from((*count + 3 * column + row) % 7) / 256.0;
            let at = types.part_offset(ty, column).unwrap_or(0) + 4 * row;
            put(at, Scalar::F32, f64::from(column == row) + tilt);
        }
    } else {
        for at in 0..types.part_count(ty).unwrap_or(0) {
            if let Some((part, offset)) = types.part(ty, at).zip(types.part_offset(ty, at)) {
                fill(types, part, &mut bytes[offset as usize..], count);
            }
        }
    }
}
