//! How many scalars of each kind a type holds, and so where its parts lie in the flat arrays.

use chiaro_ir::{Scalar, Type, TypeKind, Types};
use rustc_hash::FxHashMap;

/// The element of one flat array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) scalar: Scalar,
    pub(crate) is_atomic: bool,
}

impl Leaf {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let both = |&scalar| [false, true].map(|is_atomic| Self { scalar, is_atomic });
        Scalar::ALL.iter().flat_map(both)
    }

    /// What a scalar, vector, matrix or atomic is made of.
    pub(crate) fn of(types: &Types, ty: Type) -> Option<Self> {
        if let TypeKind::Atomic(scalar) = types.kind(ty) {
            return Some(Self { scalar, is_atomic: true });
        }
        Some(Self { scalar: ty.scalar()?, is_atomic: false })
    }

    fn index(self) -> usize {
        2 * self.scalar as usize + usize::from(self.is_atomic)
    }
}

/// A number for each leaf. None overflows, as the size of a type in bytes fits 32 bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts([u32; 2 * Scalar::ALL.len()]);

impl Counts {
    pub(crate) fn of(&self, leaf: Leaf) -> u32 {
        self.0[leaf.index()]
    }
}

/// Counts leaves, and remembers the answers for structs.
#[derive(Default)]
pub(crate) struct Layout {
    /// For each struct, the leaves before each member, and then those of the whole.
    starts: FxHashMap<Type, Vec<Counts>>,
}

impl Layout {
    pub(crate) fn counts(&mut self, types: &Types, ty: Type) -> Counts {
        let mut counts = Counts::default();
        if let Some(leaf) = Leaf::of(types, ty) {
            let in_matrix = ty.matrix_shape().map(|(columns, rows)| columns * rows);
            counts.0[leaf.index()] = in_matrix.unwrap_or(ty.width().max(1));
        } else if let Some(count) = types.part_count(ty) {
            counts = self.before(types, ty, count);
        }
        counts
    }

    /// The leaves in the first `parts` members, elements, columns or components of a type.
    pub(crate) fn before(&mut self, types: &Types, ty: Type, parts: u32) -> Counts {
        if let Some(element) = types.element(ty) {
            return Counts(self.counts(types, element).0.map(|count| count * parts));
        }
        if !self.starts.contains_key(&ty) {
            let mut starts = vec![Counts::default()];
            for (at, member) in types.members(ty).iter().enumerate() {
                let own = self.counts(types, member.ty);
                starts.push(Counts(std::array::from_fn(|leaf| starts[at].0[leaf] + own.0[leaf])));
            }
            self.starts.insert(ty, starts);
        }
        self.starts[&ty][parts as usize]
    }
}
