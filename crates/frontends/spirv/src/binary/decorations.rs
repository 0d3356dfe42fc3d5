//! What the decorations say about each id and each member of a struct.

use rspirv::spirv::{BuiltIn, Decoration, Op};
use rustc_hash::FxHashMap;

use super::{Id, Inst, first, split};
use crate::refusal::{Result, decode, unsupported};

bitflags::bitflags! {
    /// The decorations that have no operand.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Flags: u16 {
        const BUFFER_BLOCK = 1 << 0;
        const ROW_MAJOR = 1 << 1;
        const NON_WRITABLE = 1 << 2;
        const NON_READABLE = 1 << 3;
        const COHERENT = 1 << 4;
        const VOLATILE = 1 << 5;
        const ALIASED = 1 << 6;
        const FLAT = 1 << 7;
        const NO_PERSPECTIVE = 1 << 8;
        const CENTROID = 1 << 9;
        const SAMPLE = 1 << 10;
        const INVARIANT = 1 << 11;
        const PER_PRIMITIVE = 1 << 12;
        const PER_VERTEX = 1 << 13;
    }
}

/// All decorations of one id or member.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decorations {
    pub(crate) flags: Flags,
    pub(crate) builtin: Option<BuiltIn>,
    pub(crate) location: Option<u32>,
    pub(crate) component: Option<u32>,
    pub(crate) blend_index: Option<u32>,
    pub(crate) set: Option<u32>,
    pub(crate) binding: Option<u32>,
    pub(crate) offset: Option<u32>,
    /// `ArrayStride` on a type, or `MatrixStride` on a member.
    pub(crate) stride: Option<u32>,
    pub(crate) spec_id: Option<u32>,
}

impl Decorations {
    pub(crate) fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// These, and for what they leave open, the others.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            flags: self.flags | other.flags,
            builtin: self.builtin.or(other.builtin),
            location: self.location.or(other.location),
            component: self.component.or(other.component),
            blend_index: self.blend_index.or(other.blend_index),
            set: self.set.or(other.set),
            binding: self.binding.or(other.binding),
            offset: self.offset.or(other.offset),
            stride: self.stride.or(other.stride),
            spec_id: self.spec_id.or(other.spec_id),
        }
    }

    fn add(&mut self, decoration: Decoration, operands: &[u32]) -> Result {
        use Decoration::*;
        let number = || first(operands).map(|[number]| Some(number));
        match decoration {
            BuiltIn => {
                let [word] = first(operands)?;
                self.builtin = Some(decode(self::BuiltIn::from_u32, word, "built-in value")?);
            }
            Location => self.location = number()?,
            Component => self.component = number()?,
            Index => self.blend_index = number()?,
            DescriptorSet => self.set = number()?,
            Binding => self.binding = number()?,
            Offset => self.offset = number()?,
            ArrayStride | MatrixStride => self.stride = number()?,
            SpecId => self.spec_id = number()?,
            BufferBlock => self.flags |= Flags::BUFFER_BLOCK,
            RowMajor => self.flags |= Flags::ROW_MAJOR,
            NonWritable => self.flags |= Flags::NON_WRITABLE,
            NonReadable => self.flags |= Flags::NON_READABLE,
            Coherent => self.flags |= Flags::COHERENT,
            Volatile => self.flags |= Flags::VOLATILE,
            Aliased => self.flags |= Flags::ALIASED,
            Flat => self.flags |= Flags::FLAT,
            NoPerspective => self.flags |= Flags::NO_PERSPECTIVE,
            Centroid => self.flags |= Flags::CENTROID,
            Sample => self.flags |= Flags::SAMPLE,
            Invariant => self.flags |= Flags::INVARIANT,
            PerPrimitiveEXT => self.flags |= Flags::PER_PRIMITIVE,
            PerVertexKHR => self.flags |= Flags::PER_VERTEX,
            NoContraction => return Err(unsupported("`precise` (the decoration `NoContraction`)")),
            _ => return Err(unsupported(format_args!("the decoration `{decoration:?}`"))),
        }
        Ok(())
    }
}

/// Whether a shader means the same without this decoration.
fn is_needless(decoration: Decoration) -> bool {
    use Decoration::*;
    match decoration {
        // The storage class or the type says as much.
        Block | ColMajor | InputAttachmentIndex => true,
        // Freedoms that a compiler need not take.
        RelaxedPrecision | Restrict | NoSignedWrap | NoUnsignedWrap | Uniform | UniformId => true,
        // The back ends work out for themselves which indices may differ between invocations.
        NonUniform => true,
        // Notes for reflection, about the HLSL that the binary was made from.
        UserSemantic | UserTypeGOOGLE | CounterBuffer => true,
        _ => false,
    }
}

/// The decorations of a whole binary, by id and member.
pub(super) struct Table(FxHashMap<(Id, Option<u32>), Decorations>);

impl Table {
    pub(super) fn new() -> Self {
        Self(FxHashMap::with_capacity_and_hasher(28, Default::default()))
    }

    pub(super) fn get(&self, id: Id, member: Option<u32>) -> Decorations {
        self.0.get(&(id, member)).copied().unwrap_or_default()
    }

    /// Takes in an instruction that decorates.
    pub(super) fn add(&mut self, inst: Inst) -> Result {
        let ([id], rest) = split(inst.operands)?;
        match inst.op {
            Op::GroupDecorate => rest.iter().for_each(|&target| self.copy(id, target, None)),
            Op::GroupMemberDecorate => {
                for &[target, member] in rest.as_chunks().0 {
                    self.copy(id, target, Some(member));
                }
            }
            Op::MemberDecorate | Op::MemberDecorateString => {
                let ([member], rest) = split(rest)?;
                self.decorate(id, Some(member), rest)?;
            }
            _ => self.decorate(id, None, rest)?,
        }
        Ok(())
    }

    fn decorate(&mut self, id: Id, member: Option<u32>, operands: &[u32]) -> Result {
        let ([word], rest) = split(operands)?;
        let decoration = decode(Decoration::from_u32, word, "decoration")?;
        if is_needless(decoration) {
            return Ok(());
        }
        self.0.entry((id, member)).or_default().add(decoration, rest)
    }

    fn copy(&mut self, group: Id, id: Id, member: Option<u32>) {
        self.0.insert((id, member), self.get(id, member).or(self.get(group, None)));
    }
}
