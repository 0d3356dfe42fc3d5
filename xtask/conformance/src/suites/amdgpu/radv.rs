//! Compares Chiaro's layout of arguments with RADV's, on compute shaders that differ in their
//! descriptor sets, immediates and builtins.

use anyhow::{Context, Result, ensure};
use chiaro_amdgpu_writer::shader_args::{Argument, File, Name};

use crate::cases::{Buffer, Execution, Shader};
use crate::compile;
use crate::harness::{interpreter, radv};
use crate::runner::{Case, Suite};

pub(in crate::suites) const RADV: Suite = Suite {
    name: "radv",
    summary: "the system SGPRs and VGPRs of compute shaders are those that RADV gives them",
    quick_sample: 1,
    run: |runner| {
        runner.each(&shaders(), |case| {
            [("vega10", "gfx900"), ("navi21", "gfx1030")]
                .into_iter()
                .try_for_each(|(family, gpu)| agrees(case, family, gpu))
        })
    },
};

pub(super) struct Layout {
    pub(super) shader: Shader,
    sets: u32,
}

impl Case for Layout {
    fn id(&self) -> &str {
        &self.shader.id
    }
}

pub(super) fn shaders() -> Vec<Layout> {
    let builtins = [
        ("none", "1u"),
        ("local", "local.x + 2 * local.y + 3 * local.z"),
        ("index", "index"),
        ("group-x", "group.x"),
        ("group-z", "group.z + local.y"),
        ("group-yz", "group.y + 5 * group.z + index"),
        ("global", "global.x + 3 * global.y + 7 * global.z"),
        ("count", "count.x + 3 * count.y + group.y"),
    ];
    let resources = [
        (1, "0"),
        (3, "given.a.y + given.a.w"),
        (6, "given.a.x + given.c.w"),
        (15, "given.b[atomicLoad(&set1) % 4]"),
    ];
    let cases =
        builtins.into_iter().flat_map(|builtin| resources.map(|resource| (builtin, resource)));
    cases.map(|((name, builtins), (sets, immediates))| {
        let declarations: String = (0..sets).map(|set| format!("@group({set}) @binding(0) var<storage, read_write> set{set}: atomic<u32>;\n")).collect();
        let loads: String = (1..sets).map(|set| format!(" + atomicLoad(&set{set})")).collect();
        let wgsl = format!(
            "{declarations}struct Given {{ a: vec4u, b: vec4u, c: vec4u }}
            var<immediate> given: Given;
            @compute @workgroup_size(8, 4, 4) fn main(
                @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u,
                @builtin(global_invocation_id) global: vec3u, @builtin(num_workgroups) count: vec3u,
            ) {{ atomicAdd(&set0, {builtins} + {immediates}{loads}); }}"
        );
        Layout { shader: Shader { id: format!("tests/arguments/{name}-{sets}"), wgsl }, sets }
    }).collect()
}

impl Layout {
    /// A dispatch whose right result is the interpreter's.
    pub(super) fn execution(self) -> Result<Execution> {
        let buffer = |group: u32| Buffer {
            group,
            space: "storage".into(),
            before: (100 + group * group).to_le_bytes().into(),
            ..Buffer::default()
        };
        let Shader { id, wgsl } = self.shader;
        let mut case = Execution {
            id,
            wgsl,
            entry: "main".into(),
            workgroups: [2, 3, 2],
            buffers: (0..self.sets).map(buffer).collect(),
            ..Execution::default()
        };
        case.scene.immediate = (1..=48).collect();
        let mut memory =
            interpreter::run(&case, &compile::parse(&case.wgsl)?, None, Default::default())?;
        case.buffers
            .iter_mut()
            .for_each(|buffer| buffer.after = memory.remove(&buffer.place()).unwrap_or_default());
        Ok(case)
    }
}

fn agrees(case: &Layout, family: &str, gpu: &str) -> Result<()> {
    // On this GPU, Mesa 22.3's LLVM back end crashes on `num_workgroups`.
    if family == "vega10" && case.shader.id.contains("/count-") {
        return Ok(());
    }
    let spirv = chiaro_spirv_writer::compile(
        compile::parse(&case.shader.wgsl)?,
        &Default::default(),
        &Default::default(),
        &mut compile::pipeline(),
    )?;
    let dump = radv::dump(family, &spirv.to_bytes(), case.sets)?;
    let ours = super::outputs(&case.shader, gpu)?.remove(0).map_err(anyhow::Error::msg)?.args;
    let is_system = |argument: &&Argument| {
        argument.file == File::Vgpr || argument.offset >= ours.user_sgpr_count()
    };
    let ours: Vec<_> = ours
        .arguments()
        .iter()
        .filter(is_system)
        .map(|argument| (argument.name, argument.size))
        .collect();
    let theirs = system_arguments(&dump)?;
    ensure!(ours == theirs, "on {gpu} Chiaro has {ours:?}, and RADV {theirs:?}");
    Ok(())
}

/// Finds the name and size of each system argument in RADV's LLVM IR. The parameters there have no
/// names, so each is recognized by how it is used. The list starts at the first one that is
/// recognized.
fn system_arguments(dump: &str) -> Result<Vec<(Option<Name>, u8)>> {
    let function = dump
        .split_once("define amdgpu_cs")
        .and_then(|(_, rest)| rest.split("\n}").next())
        .context("RADV printed no IR")?;
    let (signature, body) = function.split_once('\n').context("the IR has no body")?;
    let describe = |(at, param): (usize, &str)| {
        let is_axis = |axis: &u8| {
            body.lines().any(|line| {
                line.contains("insertelement <3 x i32>")
                    && line.ends_with(&format!("i32 %{at}, i32 {axis}"))
            })
        };
        let name = match () {
            () if !param.contains("inreg") => Some(Name::LocalInvocationIds),
            () if body.contains(&format!("and i32 %{at}, 4032")) => Some(Name::ThreadGroupSize),
            () => (0..3).find(is_axis).map(Name::WorkgroupId),
        };
        (name, if param.contains("<3 x") { 3 } else { 1 })
    };
    Ok(signature
        .split(", ")
        .enumerate()
        .map(describe)
        .skip_while(|(name, _)| name.is_none())
        .collect())
}
