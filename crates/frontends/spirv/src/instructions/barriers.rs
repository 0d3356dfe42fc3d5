//! Barriers.
//!
//! SPIR-V has control barriers, which invocations wait at, and fences (`OpMemoryBarrier`), which only
//! order memory. Each barrier of the IR is both, for one kind of memory within one workgroup.
//!
//! - Barriers and fences that stand together become one barrier for each kind of memory.
//! - In a shader with no atomics, a fence matters only at a later control barrier. So every control
//!   barrier takes over the memory of every fence.
//! - Any other fence becomes a control barrier, if all invocations surely reach it together.

use chiaro_diagnostic::Severity;
use chiaro_ir::{Builtin, Diagnostic};
use rspirv::spirv::{ExecutionModel, MemorySemantics as Semantics, Op, Scope};
use rustc_hash::FxHashSet;

use crate::binary::{Id, Inst, Outline};
use crate::reader::Reader;
use crate::refusal::{Result, unsupported};

const SHARED: Semantics =
    Semantics::WORKGROUP_MEMORY.union(Semantics::SUBGROUP_MEMORY).union(Semantics::OUTPUT_MEMORY);
const DEVICE: Semantics = Semantics::UNIFORM_MEMORY.union(Semantics::IMAGE_MEMORY);

/// How the invocations of a shader can reach each other.
#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) writes_buffers: bool,
    pub(crate) writes_images: bool,
    /// Whether the result of an atomic operation on a buffer or texture is used. Only so can a workgroup
    /// learn how far another one has come.
    pub(crate) listens: bool,
    has_atomics: bool,
    has_control_barrier: bool,
    /// Whether a barrier orders buffers or textures for the whole device.
    has_device_fence: bool,
    /// The semantics of all fences together.
    fenced: u32,
    atomic_results: FxHashSet<Id>,
}

/// Whether the semantics of an atomic operation make it a fence too.
pub(super) fn orders_memory(semantics: u32) -> bool {
    let semantics = Semantics::from_bits_retain(semantics);
    let orders = Semantics::ACQUIRE
        | Semantics::RELEASE
        | Semantics::ACQUIRE_RELEASE
        | Semantics::SEQUENTIALLY_CONSISTENT;
    semantics.intersects(orders) && semantics.intersects(SHARED | DEVICE)
}

/// The scope of execution if there is one, the scope of memory, and the semantics.
fn decode(outline: &Outline, inst: Inst) -> Result<(Option<u32>, u32, u32)> {
    let (execution, [scope, semantics]) = match inst.op {
        Op::ControlBarrier => inst
            .first()
            .map(|[execution, scope, semantics]| (Some(execution), [scope, semantics]))?,
        _ => (None, inst.first()?),
    };
    Ok((
        execution.map(|it| outline.literal(it)).transpose()?,
        outline.literal(scope)?,
        outline.literal(semantics)?,
    ))
}

impl Memory {
    pub(crate) fn note_barrier(&mut self, outline: &Outline, inst: Inst) -> Result {
        let (execution, scope, semantics) = decode(outline, inst)?;
        let is_wide = ![Scope::Workgroup, Scope::Subgroup, Scope::Invocation]
            .map(|it| it as u32)
            .contains(&scope);
        self.has_device_fence |= is_wide && semantics & DEVICE.bits() != 0;
        self.has_control_barrier |= execution.is_some();
        self.fenced |= if execution.is_none() { semantics } else { 0 };
        Ok(())
    }

    pub(crate) fn note_atomic(&mut self, inst: Inst, is_in_workgroup: bool) {
        self.has_atomics = true;
        if inst.op != Op::AtomicStore && !is_in_workgroup {
            self.atomic_results.insert(inst.operands[1]);
        }
    }

    /// Looks for uses of the atomics' results. A literal that looks like one errs on the safe side.
    pub(crate) fn finish(&mut self, outline: &Outline) {
        if self.atomic_results.is_empty() {
            return;
        }
        self.listens = outline.code.iter().chain(&outline.phis).any(|&inst| {
            inst.operands
                .iter()
                .any(|&id| self.atomic_results.contains(&id) && !outline.defines(inst, id))
        });
    }
}

impl Reader<'_> {
    /// Refuses a coherent resource through which one workgroup may hand data to another.
    pub(crate) fn check_coherence(&self, is_coherent: bool) -> Result {
        if is_coherent && self.uses.memory.has_device_fence && self.uses.memory.listens {
            let note = "the shader has a `coherent` resource, a memory barrier for the whole device, and an \
                atomic whose result is used; WGSL's barriers order memory only within a workgroup";
            return Err(unsupported("data that is passed between workgroups").with_note(note));
        }
        Ok(())
    }

    /// Reads the barriers that stand together at the start of some code, and returns how many they are.
    pub(crate) fn barriers(&mut self, code: &[Inst]) -> Result<usize> {
        let memory = &self.uses.memory;
        let (mut scopes, mut kinds) = (Vec::new(), 0);
        let count = code
            .iter()
            .take_while(|it| matches!(it.op, Op::ControlBarrier | Op::MemoryBarrier))
            .count();
        for &inst in &code[..count] {
            let (execution, _, semantics) = decode(self.outline, inst)?;
            scopes.extend(execution);
            kinds |= semantics;
        }
        let barriers_take_over = !memory.has_atomics && memory.has_control_barrier;
        if barriers_take_over && scopes.is_empty() {
            return Ok(count);
        }
        if !scopes.is_empty() && !scopes.contains(&(Scope::Workgroup as u32)) {
            self.b().builtin(Builtin::SubgroupBarrier, &[]);
            return Ok(count);
        }
        let kinds =
            Semantics::from_bits_retain(kinds | if barriers_take_over { memory.fenced } else { 0 });
        let orders_buffers = kinds.contains(Semantics::UNIFORM_MEMORY) && memory.writes_buffers;
        let orders_images = kinds.contains(Semantics::IMAGE_MEMORY) && memory.writes_images;
        let only_waits = !scopes.is_empty() && !orders_buffers && !orders_images;
        let functions = [
            (orders_buffers, Builtin::StorageBarrier),
            (orders_images, Builtin::TextureBarrier),
            (kinds.intersects(SHARED) || only_waits, Builtin::WorkgroupBarrier),
        ];
        for (_, function) in functions.into_iter().filter(|it| it.0) {
            let call = self.b().builtin(function, &[]);
            if scopes.is_empty() {
                let draws = [ExecutionModel::Vertex as u32, ExecutionModel::Fragment as u32];
                if self
                    .outline
                    .entry_points
                    .iter()
                    .any(|it| it.operands.first().is_some_and(|it| draws.contains(it)))
                {
                    return Err(unsupported("a memory barrier in a vertex or fragment shader"));
                }
                self.fences.push(call);
            }
        }
        Ok(count)
    }

    /// Refuses a fence that has become a control barrier which some invocations might not reach.
    pub(crate) fn check_fences(&self) -> Result {
        let calls: Vec<_> = self.fences.iter().map(|&call| (call, Severity::Error)).collect();
        let refusal = |finding: &Diagnostic| {
            unsupported("a memory barrier that stands apart from `barrier()`, in control flow that may differ between invocations")
                .at(finding.span())
        };
        chiaro_uniformity::check(&self.module, &calls, 1).first().map(refusal).map_or(Ok(()), Err)
    }
}
