//! The sweep over one function that finds its uses.

use rspirv::spirv::{BuiltIn, GlslStd450Op, ImageOperands, MemoryAccess, Op, StorageClass};

use super::{Input, MAX_PARAMS, Member, Summary, Use, Uses};
use crate::binary::{BasicBlock, Id, Inst, Outline, split};
use crate::declarations::Kind;
use crate::instructions::is_atomic;
use crate::refusal::{Result, invalid, require, unsupported};

/// The most instructions between a variable and a use of it.
const MAX_STEPS: usize = 300;

pub(super) struct Search<'b> {
    outline: &'b Outline<'b>,
    uses: &'b mut Uses,
    /// That of the current function.
    summary: Summary,
    /// What every use in the current function is.
    always: Use,
}

/// The variable or parameter that a pointer or a handle comes from.
#[derive(Clone, Copy)]
struct Root {
    id: Id,
    /// `None` for a parameter.
    class: Option<StorageClass>,
}

impl<'b> Search<'b> {
    pub(super) fn new(outline: &'b Outline, uses: &'b mut Uses, is_entry_point: bool) -> Self {
        let always = if is_entry_point { Use::NAMED } else { Use::NAMED | Use::IN_HELPER };
        Self { outline, uses, summary: Summary::default(), always }
    }

    pub(super) fn function(mut self, index: usize) -> Result {
        let function = &self.outline.functions[index];
        for &inst in &self.outline.code[function.code.clone()] {
            self.instruction(inst).map_err(|error| inst.blame(error))?;
        }

        self.uses.must_stop_when_killed |=
            self.outline.blocks[function.blocks.clone()].iter().any(BasicBlock::is_loop_header);
        self.settle_inputs().map_err(|error| function.head.blame(error))?;
        self.uses.summaries[index] = self.summary;
        Ok(())
    }

    fn settle_inputs(&mut self) -> Result {
        self.summary.inputs.sort_unstable();
        self.summary.inputs.dedup();
        if self.summary.inputs.len() > MAX_PARAMS {
            return Err(unsupported(format_args!("a shader with over {MAX_PARAMS} inputs")));
        }
        Ok(())
    }

    fn instruction(&mut self, inst: Inst) -> Result {
        use Op::*;
        match (inst.op, inst.operands) {
            (Load, &[_, _, pointer, ref access @ ..]) => self.load(pointer, access)?,
            (Store, &[pointer, value, ref access @ ..]) => {
                self.store(pointer, Some(value), access)?
            }
            (CopyMemory, &[target, source, ref access @ ..]) => {
                self.load(source, access)?;
                self.store(target, None, access)?;
            }
            (
                AccessChain | InBoundsAccessChain | CopyObject | ArrayLength | Image,
                &[_, _, base, ..],
            )
            | (RayQueryInitializeKHR, &[base, ..])
            | (RayQueryProceedKHR, &[_, _, base])
            | (EmitMeshTasksEXT, &[_, _, _, base]) => _ = self.note(base, Use::empty())?,
            (FunctionCall, &[_, _, callee, ref args @ ..]) => self.call(callee, args)?,
            (ExtInst, &[_, _, set, number, ref args @ ..]) => self.extended(set, number, args)?,
            (ImageRead, &[_, _, image, ..]) => self.image_read(image)?,
            (ImageWrite, &[image, ..]) => {
                self.uses.memory.writes_images = true;
                self.note(image, Use::WRITTEN)?;
            }
            (ImageTexelPointer, &[_, _, image, ..]) => {
                self.uses.memory.writes_images = true;
                self.note(image, Use::TEXEL_ATOMIC)?;
            }
            (Kill | TerminateInvocation, _) => self.summary.kills = true,

            (ControlBarrier | MemoryBarrier, _) => {
                self.uses.memory.note_barrier(self.outline, inst)?
            }
            (AtomicStore, &[pointer, ..]) => self.atomic(inst, pointer)?,
            (op, &[_, _, pointer, ..]) if is_atomic(op) => self.atomic(inst, pointer)?,
            (op, operands) if (ImageSampleImplicitLod..=ImageDrefGather).contains(&op) => {
                self.sample(op, operands)?;
            }
            (op, operands) if (GroupNonUniformElect..=GroupNonUniformQuadSwap).contains(&op) => {
                self.uses.must_stop_when_killed = true;
                self.summary.inputs.extend(lane_input(op, operands));
            }
            _ => {}
        }
        Ok(())
    }

    /// Follows a pointer or a handle back. Of a sampled image, it follows the sampler or else the image.
    fn root(&self, mut id: Id, follows_sampler: bool) -> Result<Option<Root>> {
        use Op::*;
        for _ in 0..MAX_STEPS {
            let inst = self.outline.definition(id)?;
            id = match (inst.op, inst.operands) {
                (Variable, &[_, _, class, ..]) => {
                    let class = StorageClass::from_u32(class);
                    return Ok(class
                        .filter(|&it| it != StorageClass::Function)
                        .map(|_| Root { id, class }));
                }
                (FunctionParameter, _) => return Ok(Some(Root { id, class: None })),
                (SampledImage, &[_, _, _, sampler]) if follows_sampler => sampler,
                (Load, &[ty, _, source, ..]) if self.outline.is_handle(ty) => source,
                (
                    AccessChain | InBoundsAccessChain | CopyObject | Image | SampledImage,
                    &[_, _, source, ..],
                ) => source,
                _ => return Ok(None),
            };
        }
        Err(unsupported(format_args!("a chain of over {MAX_STEPS} copies or accesses")))
    }

    fn note(&mut self, id: Id, flags: Use) -> Result<Option<Root>> {
        let root = self.root(id, false)?;
        root.map_or(Ok(()), |root| self.note_root(root, flags))?;
        Ok(root)
    }

    fn note_root(&mut self, root: Root, flags: Use) -> Result {
        self.uses.flags[self.outline.index(root.id)?] |= flags | self.always;
        let input = Input::Variable(root.id);
        if root.class == Some(StorageClass::Input) && self.summary.inputs.last() != Some(&input) {
            self.summary.inputs.push(input);
        }
        let is_buffer =
            matches!(root.class, Some(StorageClass::Uniform | StorageClass::StorageBuffer));
        self.uses.memory.writes_buffers |= is_buffer && flags.contains(Use::WRITTEN);
        Ok(())
    }

    fn note_sampler(&mut self, id: Id, flags: Use) -> Result {
        self.root(id, true)?.map_or(Ok(()), |root| self.note_root(root, flags))
    }

    /// The innermost struct and member that a pointer has gone through.
    fn member(&self, mut pointer: Id) -> Result<Member> {
        for _ in 0..MAX_STEPS {
            let inst = self.outline.definition(pointer)?;
            if !matches!(inst.op, Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject) {
                break;
            }
            let ([_, _, base], indices) = split(inst.operands)?;
            let (mut ty, mut member) = (self.outline.pointee_of(base)?, None);
            for &index in indices {
                ty = match self.outline.kind(ty)? {
                    Kind::Struct(members) => {
                        let index = self.outline.literal(index)?;
                        member = Some((ty, index));
                        *members
                            .get(index as usize)
                            .ok_or_else(|| invalid("a struct has no such member"))?
                    }
                    Kind::Array { element, .. } => element,
                    _ => break,
                };
            }
            if member.is_some() {
                return Ok(member);
            }
            pointer = base;
        }
        Ok(None)
    }

    fn load(&mut self, pointer: Id, access: &[u32]) -> Result {
        // To load an image is not yet to read its texels.
        let root = self.root(pointer, false)?;
        let Some(root) = root else { return Ok(()) };
        let is_input = root.class == Some(StorageClass::Input);
        self.note_root(root, flags_of(access) | if is_input { Use::READ } else { Use::empty() })
    }

    fn store(&mut self, pointer: Id, value: Option<Id>, access: &[u32]) -> Result {
        let root = self.note(pointer, Use::WRITTEN | flags_of(access))?;
        let Some(Root { id, class: Some(StorageClass::Output) }) = root else { return Ok(()) };
        // A variable that is no block needs no search for its member.
        let member = if pointer == id { None } else { self.member(pointer)? };
        let is_one = value.is_some_and(|it| self.outline.as_literal(it) == Some(1f32.to_bits()));
        let decorations = match member {
            Some((ty, index)) => self.outline.member_decorations(ty, index),
            None => self.outline.decorations(id),
        };
        // Only a built-in value can be left out, so only those and whole blocks are of interest.
        let matters =
            decorations.builtin.is_some() || (member.is_none() && decorations.location.is_none());
        if matters && !(is_one && decorations.builtin == Some(BuiltIn::PointSize)) {
            self.uses.written_outputs.insert((id, member));
        }
        Ok(())
    }

    fn atomic(&mut self, inst: Inst, pointer: Id) -> Result {
        let flags = if inst.op == Op::AtomicLoad { Use::empty() } else { Use::WRITTEN };
        let root = self.note(pointer, flags)?;
        let class = self.outline.kind(self.outline.type_of(pointer)?)?;
        let is_shared = matches!(class, Kind::Pointer { class: StorageClass::Workgroup, .. });
        self.uses.memory.note_atomic(inst, is_shared);
        if let Some(root) = root {
            let member = self.member(pointer)?;
            self.uses.atomics.entry(root.id).or_default().insert(member);
        }
        Ok(())
    }

    /// Passes what a callee does with its parameters on to the arguments.
    fn call(&mut self, callee: Id, args: &[Id]) -> Result {
        let index = self.outline.number(callee, Op::Function)?;
        let (params, summary) =
            (&self.outline.functions[index].params, &self.uses.summaries[index]);
        require(params.len() == args.len(), "a call has the wrong number of arguments")?;
        self.summary.kills |= summary.kills;
        self.summary.inputs.extend_from_slice(&summary.inputs);
        if self.summary.inputs.len() > 4 * MAX_PARAMS {
            self.settle_inputs()?;
        }
        for (&param, &arg) in params.iter().zip(args) {
            let flags = self.uses.of(self.outline, param) - Use::IN_HELPER;
            let of_sampler = flags & (Use::COMPARES | Use::SAMPLES);
            let Some(root) = self.note(arg, flags - of_sampler)? else { continue };
            if !of_sampler.is_empty() {
                self.note_sampler(arg, of_sampler)?;
            }
            if root.class == Some(StorageClass::Input) {
                self.note_root(root, Use::READ)?;
            } else if root.class == Some(StorageClass::Output) && flags.contains(Use::WRITTEN) {
                self.store(arg, None, &[])?;
            }
            if let Some(members) = self.uses.atomics.get(&param).cloned() {
                let outer = self.member(arg)?;
                let members = members.into_iter().map(|member| member.or(outer));
                self.uses.atomics.entry(root.id).or_default().extend(members);
            }
        }
        Ok(())
    }

    fn extended(&mut self, set: Id, number: u32, args: &[Id]) -> Result {
        use GlslStd450Op::*;
        let (pointer, flags) = match (GlslStd450Op::from_u32(number), args) {
            (Some(Modf | Frexp), &[_, pointer]) => (pointer, Use::WRITTEN),
            (Some(InterpolateAtCentroid), &[pointer]) => (pointer, Use::AT_CENTROID),
            (Some(InterpolateAtSample), &[pointer, _]) => (pointer, Use::AT_SAMPLE),
            (Some(InterpolateAtOffset), &[pointer, _]) => (pointer, Use::READ),
            _ => return Ok(()),
        };
        if !self.outline.is_glsl(set) {
            return Ok(());
        }
        if number == InterpolateAtOffset as u32 {
            self.summary.inputs.push(Input::Position);
        }
        if flags.contains(Use::WRITTEN) {
            return self.store(pointer, None, &[]);
        }
        self.note(pointer, flags).map(|_| ())
    }

    fn image_read(&mut self, image: Id) -> Result {
        if let Kind::Image(ty) = self.outline.kind(self.outline.type_of(image)?)?
            && ty.is_attachment()
        {
            self.summary.inputs.push(Input::Position);
        }
        self.note(image, Use::READ).map(|_| ())
    }

    fn sample(&mut self, op: Op, operands: &[u32]) -> Result {
        use Op::*;
        let ([_, _, image, _], rest) = split(operands)?;
        let (texture, sampler) = match (op, rest) {
            (ImageFetch, _) => return Ok(()),
            (ImageGather, &[component, ..]) if self.outline.as_literal(component) == Some(0) => {
                (Use::empty(), Use::SAMPLES)
            }
            (ImageGather, _) => (Use::AS_COLOR, Use::SAMPLES),
            (
                ImageSampleImplicitLod
                | ImageSampleExplicitLod
                | ImageSampleProjImplicitLod
                | ImageSampleProjExplicitLod,
                _,
            ) => (if self.suits_depth(rest)? { Use::empty() } else { Use::AS_COLOR }, Use::SAMPLES),
            _ => (Use::COMPARED, Use::COMPARES),
        };
        self.note(image, texture)?;
        self.note_sampler(image, sampler)
    }

    /// Whether WGSL can sample a depth texture with these image operands.
    fn suits_depth(&self, operands: &[u32]) -> Result<bool> {
        let mask = ImageOperands::from_bits_retain(operands.first().copied().unwrap_or(0));
        if let (true, Some(&level)) = (mask.contains(ImageOperands::LOD), operands.get(1)) {
            let is_whole =
                matches!(self.outline.definition(level)?.op, Op::ConvertSToF | Op::ConvertUToF);
            return Ok(is_whole
                || self
                    .outline
                    .as_literal(level)
                    .is_some_and(|it| f32::from_bits(it).fract() == 0.0));
        }
        Ok(!mask.intersects(ImageOperands::BIAS | ImageOperands::GRAD))
    }
}

/// What an operation on a ballot needs to know of its subgroup.
fn lane_input(op: Op, operands: &[u32]) -> Option<Input> {
    match (op, operands) {
        (Op::GroupNonUniformBallotBitCount, [_, _, _, 1 | 2, ..])
        | (Op::GroupNonUniformInverseBallot, _) => Some(Input::Lane),
        _ if (Op::GroupNonUniformBallotBitCount..=Op::GroupNonUniformBallotFindMSB)
            .contains(&op) =>
        {
            Some(Input::LaneCount)
        }
        _ => None,
    }
}

/// What the memory operands of a load or store say. Under Vulkan's memory model, they take the place of
/// the decorations.
fn flags_of(access: &[u32]) -> Use {
    let Some(&mask) = access.first() else { return Use::empty() };
    let (mask, mut flags) = (MemoryAccess::from_bits_retain(mask), Use::empty());
    let shares = MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::MAKE_POINTER_VISIBLE;
    flags.set(Use::VOLATILE, mask.contains(MemoryAccess::VOLATILE));
    flags.set(Use::COHERENT, mask.intersects(shares));
    flags
}
