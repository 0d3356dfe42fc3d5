//! Runs AMDGPU compute shaders on the CPU. This tests their logic and the layout of their
//! arguments, but not the machine code for any GPU.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, bail};
use chiaro_amdgpu_writer::shader_args::{ArgType, File, Name, ShaderArgs};
use chiaro_amdgpu_writer::{DESCRIPTOR_STRIDE, Output, WAVE_SIZE};
use tempfile::TempDir;

use crate::cases::{Execution, Memory};
use crate::tools;

// These must agree with `amdgpu-runner.c`.
const MEMORY: u32 = 0x1000_0000;
const SGPRS: usize = 32;
const VGPRS: usize = 3;

/// Runs AMDGPU output on the CPU. It owns a temporary folder with the compiled `amdgpu-runner.c`.
pub struct Cpu(TempDir);

impl Cpu {
    /// Compiles the runner with clang, once for all the shaders that are linked with it.
    pub fn new() -> Result<Self> {
        let (this, source) = (
            Self(tempfile::tempdir()?),
            crate::root().join("xtask/conformance/tools/amdgpu-runner.c"),
        );
        tools::succeed(
            Command::new("clang-19")
                .args(["-c", "-Wall", "-Wextra", "-Werror", "-o", "runner.o"])
                .arg(source)
                .current_dir(&this.0),
            &[],
        )?;
        Ok(this)
    }

    /// Links a shader with the runner and dispatches it. Returns `None` if the shader calls an
    /// intrinsic that this harness does not supply.
    pub fn run(
        &self,
        case: &Execution,
        output: &Output,
        workgroup_size: [u32; 3],
    ) -> Result<Option<Memory>> {
        let Some(ir) = for_cpu(output, &case.entry) else { return Ok(None) };
        let directory = tempfile::tempdir()?;
        let mut clang = Command::new("clang-19");
        clang
            .args(["-w", "-O0", "-ffp-contract=off"])
            .arg(self.0.path().join("runner.o"))
            .args(["-x", "ir", "-", "-lm", "-o", "shader"]);
        tools::succeed(clang.current_dir(&directory), ir.as_bytes())?;

        let (heap, invocations) = (Heap::new(case), grid(workgroup_size).count() as u32);
        let mut input =
            bytes([heap.bytes.len() as u32, case.workgroups.iter().product(), invocations]);
        input.extend(&heap.bytes);
        for group in grid(case.workgroups) {
            for (index, local) in (0..).zip(grid(workgroup_size)) {
                let wave = index / WAVE_SIZE;
                let thread_group = invocations.div_ceil(WAVE_SIZE) | wave << 6 | wave << 20;
                input.extend(bytes(registers(&output.args, |name, size| {
                    heap.argument(case, output, name, size, [group, local], thread_group)
                })?));
            }
        }
        let memory = tools::succeed(&mut Command::new(directory.path().join("shader")), &input)?;
        let buffers = case.buffers.iter().zip(&heap.buffers);
        Ok(Some(
            buffers
                .map(|(buffer, &start)| {
                    (
                        buffer.place(),
                        memory[(start - MEMORY) as usize..][..buffer.before.len()].to_vec(),
                    )
                })
                .collect(),
        ))
    }
}

fn grid([x, y, z]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..x * y * z).map(move |at| [at % x, at / x % y, at / (x * y)])
}

fn bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// Fills the SGPRs and then the VGPRs of one invocation, with each argument in the registers that
/// the layout gives it.
fn registers(
    args: &ShaderArgs,
    value: impl Fn(Name, u8) -> Result<Vec<u32>>,
) -> Result<[u32; SGPRS + VGPRS]> {
    let mut registers = [0xdead_beef; SGPRS + VGPRS];
    for argument in args.arguments() {
        let first = argument.offset as usize + if argument.file == File::Vgpr { SGPRS } else { 0 };
        registers[first..][..argument.size.into()]
            .copy_from_slice(&value(argument.name.context("a hole")?, argument.size)?);
    }
    Ok(registers)
}

/// What a driver would put in the GPU's memory, with the address of each part.
#[derive(Default)]
struct Heap {
    bytes: Vec<u8>,
    buffers: Vec<u32>,
    sets: BTreeMap<u32, u32>,
    set_table: u32,
    push_constants: u32,
}

impl Heap {
    fn new(case: &Execution) -> Self {
        let (mut heap, mut sets) = (Self::default(), BTreeMap::<u32, Vec<u8>>::new());
        for buffer in &case.buffers {
            let (address, set, slot) = (
                heap.add(&buffer.before),
                sets.entry(buffer.group).or_default(),
                (buffer.binding * DESCRIPTOR_STRIDE) as usize,
            );
            heap.buffers.push(address);
            set.resize(set.len().max(slot + 16), 0);
            set[slot..][..16].copy_from_slice(&bytes([address, 0, buffer.before.len() as u32, 0]));
        }
        heap.sets = sets.iter().map(|(&group, set)| (group, heap.add(set))).collect();
        heap.set_table =
            heap.add(&bytes((0..32).map(|group| heap.sets.get(&group).copied().unwrap_or(0))));
        heap.push_constants = heap.add(&case.scene.immediate);
        heap
    }

    fn add(&mut self, bytes: &[u8]) -> u32 {
        let start = self.bytes.len().next_multiple_of(256);
        self.bytes.resize(start, 0);
        self.bytes.extend(bytes);
        MEMORY + start as u32
    }

    fn argument(
        &self,
        case: &Execution,
        output: &Output,
        name: Name,
        size: u8,
        [group, local]: [[u32; 3]; 2],
        thread_group: u32,
    ) -> Result<Vec<u32>> {
        Ok(vec![match name {
            Name::NumWorkgroups => return Ok(case.workgroups.into()),
            Name::LocalInvocationIds if size == 3 => return Ok(local.into()),
            Name::LocalInvocationIds => local[0] | local[1] << 10 | local[2] << 20,
            Name::DescriptorSet(set) => *self.sets.get(&set).context("an unbound set")?,
            Name::IndirectDescriptorSets => self.set_table,
            Name::PushConstants => self.push_constants,
            Name::InlinePushConstant(at) => {
                let dword = case
                    .scene
                    .immediate
                    .chunks(4)
                    .nth((output.args.inline_push_constants().start + u32::from(at)) as usize);
                dword
                    .context("too few immediates")?
                    .iter()
                    .rev()
                    .fold(0, |word, &byte| word << 8 | u32::from(byte))
            }
            Name::WorkgroupId(axis) => group[usize::from(axis)],
            Name::ThreadGroupSize => thread_group,
            _ => bail!("a compute shader has no `{name}`"),
        }])
    }
}

/// Adapts the LLVM IR to the CPU: removes the calling convention and the address spaces, defines
/// the intrinsics, and adds a function `start` that loads the arguments from the registers. Returns
/// `None` if an intrinsic is unknown.
fn for_cpu(output: &Output, entry: &str) -> Option<String> {
    let mut text = output
        .text
        .replace(&format!("amdgpu_cs void @{entry}("), "void @shader(")
        .replace("@llvm.amdgcn.", "@gpu.")
        .replace("memset.p5", "memset.p0");
    for gone in [", addrspace(5)", " addrspace(3)", " addrspace(5)", " addrspace(6)", " inreg"] {
        text = text.replace(gone, "");
    }
    let mut ir = String::from(
        "declare ptr @buffer_address(i32, i32, i32, i32)\ndeclare i32 @lane()\ndeclare void @barrier()\n",
    );
    for line in
        text.lines().filter(|line| !line.starts_with("target ") && !line.starts_with("attributes "))
    {
        match line.strip_prefix("declare ").filter(|rest| rest.contains("@gpu.")) {
            Some(declaration) => ir += &intrinsic(declaration)?,
            None => ir += &(line.replace("x i8] undef,", "x i8] undef, section \"lds\",") + "\n"),
        }
    }
    ir += "attributes #0 = { nounwind }\nattributes #1 = { nounwind }\ndefine void @start(ptr %s, ptr %v) {\n";
    let mut args = Vec::new();
    for (at, argument) in output.args.arguments().iter().enumerate() {
        let (file, ty) = (
            if argument.file == File::Sgpr { 's' } else { 'v' },
            if argument.size == 1 { "i32".into() } else { format!("<{} x i32>", argument.size) },
        );
        ir += &format!(
            "%at{at} = getelementptr i32, ptr %{file}, i32 {}\n%int{at} = load {ty}, ptr %at{at}, align 4\n",
            argument.offset
        );
        if argument.ty == ArgType::Int {
            args.push(format!("{ty} %int{at}"));
        } else {
            ir += &format!("%pointer{at} = inttoptr i32 %int{at} to ptr\n");
            args.push(format!("ptr %pointer{at}"));
        }
    }
    Some(ir + &format!("call void @shader({})\nret void\n}}\n", args.join(", ")))
}

/// The definition for a declaration such as `float @gpu.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)`.
fn intrinsic(declaration: &str) -> Option<String> {
    let (result, rest) = declaration.split_once(" @gpu.")?;
    let (name, params) = rest.strip_suffix(')')?.split_once('(')?;
    let params: Vec<_> = params.split(", ").filter(|param| !param.is_empty()).collect();
    // The parameters are named %p0, %p1 and so on. The one after a buffer's descriptor is the
    // offset.
    let locate = |ty: &str, descriptor: usize| {
        let width: u32 =
            ty.strip_prefix('<').map_or(Some(1), |ty| ty[..1].parse().ok()).unwrap_or(1);
        let [base, bytes] =
            [0, 2].map(|dword| format!("extractelement <4 x i32> %p{descriptor}, i32 {dword}"));
        let size = width * if ty.contains("half") { 2 } else { 4 };
        format!(
            "%base = {base}\n%bytes = {bytes}\n%at = call ptr @buffer_address(i32 %base, i32 %bytes, i32 %p{}, i32 {size})",
            descriptor + 1
        )
    };
    let body = match name.split('.').collect::<Vec<_>>()[..] {
        ["s", "barrier"] => "call void @barrier()\nret void".into(),
        ["mbcnt", "lo"] => "%lane = call i32 @lane()\nret i32 %lane".into(),
        ["mbcnt", "hi"] => "ret i32 %p1".into(),
        ["s" | "raw", "buffer", "load", _] => format!(
            "{}\n%value = load {result}, ptr %at, align 1\nret {result} %value",
            locate(result, 0)
        ),
        ["raw", "buffer", "store", _] => {
            format!("{}\nstore {} %p0, ptr %at, align 1\nret void", locate(params[0], 1), params[0])
        }
        ["raw", "buffer", "atomic", "cmpswap", _] => {
            format!(
                "{}\n%pair = cmpxchg ptr %at, i32 %p1, i32 %p0 monotonic monotonic\n%old = extractvalue {{ i32, i1 }} %pair, 0\nret i32 %old",
                locate("i32", 2)
            )
        }
        ["raw", "buffer", "atomic", op, _] => {
            let op = op.replace("smax", "max").replace("smin", "min").replace("swap", "xchg");
            format!(
                "{}\n%old = atomicrmw {op} ptr %at, i32 %p0 monotonic\nret i32 %old",
                locate("i32", 1)
            )
        }
        _ => return None,
    };
    let params: Vec<_> = params.iter().enumerate().map(|(at, ty)| format!("{ty} %p{at}")).collect();
    Some(format!("define {result} @gpu.{name}({}) {{\n{body}\n}}\n", params.join(", ")))
}
