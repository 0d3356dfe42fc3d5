//! Indices into binding arrays.
//!
//! If an index may differ between invocations, Vulkan demands `NonUniform` on the very operand through
//! which memory is reached: the pointer, the image, the sampled image or the pointer to a texel. The
//! index and the access chain get it too, because drivers differ in where they look.

use chiaro_ir::{AddressSpace, Builtin, Op as Ir, Type, TypeKind, Value};
use spirv::{Capability, Decoration, Op};

use super::{Id, Printer};

impl Printer<'_> {
    /// Writes `nonUniform(index)`.
    pub(super) fn non_uniform(&mut self, index: Value) -> Id {
        let copy = self.apply(Op::CopyObject, self.module.type_of(index), &[index]);
        self.need(Capability::ShaderNonUniform);
        self.decorate(copy, Decoration::NonUniform, &[]);
        copy
    }

    /// The type of the element that a handle or pointer leads to or into, and its index, if that element
    /// is picked from a binding array at run time.
    fn picked_element(&self, mut value: Value) -> Option<(Type, Value)> {
        let module = self.module;
        while let op @ (Ir::Member { base, .. } | Ir::Index { base, .. }) = module.op(value) {
            if let Ir::Index { index, .. } = op
                && module.types.binding_array_length(module.type_of(base)).is_some()
            {
                return (!module.is_constant(index)).then_some((module.type_of(value), index));
            }
            value = base;
        }
        None
    }

    /// Gives `id` what the index asks for that `source` is picked by. Returns whether that is
    /// `NonUniform`.
    #[inline]
    pub(super) fn mark_as(&mut self, id: Id, source: Value) -> bool {
        self.has_binding_arrays && self.mark_element(id, source)
    }

    #[cold]
    fn mark_element(&mut self, id: Id, source: Value) -> bool {
        let Some((element, index)) = self.picked_element(source) else { return false };
        let varies =
            matches!(self.module.op(index), Ir::Builtin { function: Builtin::NonUniform, .. });
        if let Some([dynamic, non_uniform]) = indexing_capabilities(self.module.types.kind(element))
        {
            self.need(dynamic);
            if varies {
                self.need(non_uniform);
            }
        }
        if varies {
            self.decorate(id, Decoration::NonUniform, &[]);
        }
        varies
    }
}

/// The capabilities to index an array of these at run time: uniformly, and not. Acceleration structures
/// need none.
#[expect(clippy::wildcard_enum_match_arm, reason = "a binding array holds nothing else")]
fn indexing_capabilities(element: TypeKind) -> Option<[Capability; 2]> {
    use Capability::*;
    Some(match element {
        TypeKind::Pointer { space: AddressSpace::Uniform, .. } => {
            [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing]
        }
        TypeKind::Pointer { .. } => {
            [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing]
        }
        TypeKind::Texture(texture) if texture.is_storage() => {
            [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing]
        }
        TypeKind::Texture(_) | TypeKind::Sampler { .. } => {
            [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing]
        }
        _ => return None,
    })
}
