//! Lays out a case's buffers as a Metal host would, from the requirements of the output.

use anyhow::{Context, Result, ensure};
use chiaro_ir::Binding;
use chiaro_lowering::requirements::{Kind, Resource, Role};
use chiaro_msl_writer::Output;

use crate::cases::{Execution, Memory};

/// The first slot beyond Metal's, for the buffers that only an argument buffer points to.
const FIRST_HIDDEN_SLOT: u32 = 31;
/// The slot in which the runner looks for function constants.
const CONSTANTS: u32 = 127;
/// Marks the slot of an argument buffer for the runner.
const ARGUMENTS: u32 = 1 << 31;
/// What a buffer holds before its dynamic offset.
const SKIPPED: u8 = 0xbb;

fn resources(output: &Output) -> &[Resource] {
    &output.requirements.entry_points[0].resources
}

/// The slots of the case's own buffers, and of the tables that stand for its binding arrays.
struct Slots {
    own: Vec<(Binding, u32)>,
    arrays: Vec<(Binding, u32)>,
}

impl Slots {
    fn new(case: &Execution, output: &Output) -> Result<Self> {
        let (mut own, mut arrays, mut hidden) =
            (Vec::new(), Vec::new(), FIRST_HIDDEN_SLOT..CONSTANTS);
        let mut hide = || hidden.next().context("the runner has too few slots");
        for resource in resources(output) {
            let Some(binding) = resource.binding else { continue };
            // Only the members of an argument buffer have a space.
            let slot = if resource.space.is_some() { hide()? } else { slot(resource)? };
            if resource.kind != Kind::ArgumentBuffer {
                own.push((binding, slot));
                continue;
            }
            arrays.push((binding, slot));
            for &element in case.scene.arrays.get(&binding).context("the case has no such array")? {
                own.push((element, hide()?));
            }
        }
        Ok(Self { own, arrays })
    }

    /// The 8 bytes that the runner turns into the address of what is bound at `place`.
    fn address(&self, place: Binding) -> Result<[u8; 8]> {
        let found = self.own.iter().chain(&self.arrays).find(|it| it.0 == place);
        Ok(u64::from(found.with_context(|| format!("{place} has no slot"))?.1).to_le_bytes())
    }
}

fn slot(resource: &Resource) -> Result<u32> {
    resource.slot.with_context(|| format!("{:?} has no slot", resource.role))
}

fn bound(memory: &Memory, place: Binding) -> Result<&Vec<u8>> {
    memory.get(&place).with_context(|| format!("the case has no {place}"))
}

fn skipped(case: &Execution, place: Binding) -> Vec<u8> {
    vec![SKIPPED; case.scene.dynamic_offsets.get(&place).map_or(0, |&it| it as usize)]
}

/// The slot and bytes of each buffer that `output` needs. The case's own come first.
pub(super) fn buffers(
    case: &Execution,
    output: &Output,
    memory: &Memory,
) -> Result<Vec<(u32, Vec<u8>)>> {
    let (slots, mut buffers) = (Slots::new(case, output)?, Vec::new());
    for &(place, slot) in &slots.own {
        buffers.push((slot, [&skipped(case, place)[..], bound(memory, place)?].concat()));
    }
    for (array, slot) in &slots.arrays {
        let addresses = case.scene.arrays[array].iter().map(|&element| slots.address(element));
        buffers.push((slot | ARGUMENTS, addresses.collect::<Result<Vec<_>>>()?.concat()));
    }
    for resource in resources(output) {
        let bytes = match resource.role {
            Role::BindGroup => bind_group(output, resource, &slots)?,
            Role::BufferSizes => sizes(case, output, memory)?,
            Role::Immediates => case.scene.immediate.clone(),
            Role::DepthRange => case.scene.draw.as_ref().context("no draw")?.viewport.depth_bytes(),
            Role::Zero => vec![0; 4],
            Role::DynamicOffsets => {
                case.scene.dynamic_offsets.values().flat_map(|it| it.to_le_bytes()).collect()
            }
            _ => continue,
        };
        let mark = if resource.kind == Kind::ArgumentBuffer { ARGUMENTS } else { 0 };
        buffers.push((slot(resource)? | mark, bytes));
    }
    buffers.push((CONSTANTS, function_constants(case)));
    Ok(buffers)
}

/// Puts the case's own buffers back into `memory`. `after` is what a run left of [`buffers`].
pub(super) fn read_back(
    case: &Execution,
    output: &Output,
    after: Vec<Vec<u8>>,
    memory: &mut Memory,
) -> Result<()> {
    for ((place, _), bytes) in Slots::new(case, output)?.own.into_iter().zip(after) {
        let bytes = bytes.strip_prefix(&skipped(case, place)[..]);
        let bytes = bytes.with_context(|| format!("{place} is written before its offset"))?;
        memory.insert(place, bytes.to_vec());
    }
    Ok(())
}

/// The argument buffer of a bind group, with the address of each member at 8 times its id.
fn bind_group(output: &Output, group: &Resource, slots: &Slots) -> Result<Vec<u8>> {
    let mut entries =
        vec![[0; 8]; group.min_size.context("a bind group has no size")? as usize / 8];
    for member in resources(output).iter().filter(|it| it.space == group.index) {
        let id = slot(member)? as usize;
        ensure!(id < entries.len(), "the id {id} lies past the end of its argument buffer");
        entries[id] = slots.address(member.binding.context("a member has no binding")?)?;
    }
    Ok(entries.concat())
}

fn sizes(case: &Execution, output: &Output, memory: &Memory) -> Result<Vec<u8>> {
    let rows = &output.requirements.buffer_sizes;
    let mut sizes = vec![0; rows.len()];
    for (row, &binding) in rows.iter().enumerate() {
        let elements = case.scene.arrays.get(&binding);
        sizes[row] = if elements.is_some() { sizes.len() } else { bound(memory, binding)?.len() };
        for &element in elements.into_iter().flatten() {
            sizes.push(bound(memory, element)?.len());
        }
    }
    Ok(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()).collect())
}

/// A `Constant` of the runner for each: its index, the name of its type, and its bits.
fn function_constants(case: &Execution) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (&id, value) in &case.scene.specialization {
        bytes.extend(u32::from(id).to_le_bytes());
        bytes.extend(value.scalar().name().bytes().chain([0; 4]).take(4));
        bytes.extend(value.to_bits().to_le_bytes());
    }
    bytes
}
