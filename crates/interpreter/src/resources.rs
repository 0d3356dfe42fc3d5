//! The buffers, textures and samplers of a run.

use std::collections::BTreeMap;

use chiaro_ir::{Binding, TypeKind};

use crate::image::{Image, Sampler};

/// All that the host gives a shader, and sees again after it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Resources {
    /// Uniform and storage buffers.
    pub buffers: BTreeMap<Binding, Vec<u8>>,
    /// Textures of every kind. A `texture_external` takes one RGBA image.
    pub textures: BTreeMap<Binding, Image>,
    /// Samplers of both kinds, with and without comparison.
    pub samplers: BTreeMap<Binding, Sampler>,
    /// The elements of each binding array of buffers. An array without a size has as many as are
    /// given, and so do the next two kinds.
    pub buffer_arrays: BTreeMap<Binding, Vec<Vec<u8>>>,
    /// The elements of each binding array of textures.
    pub texture_arrays: BTreeMap<Binding, Vec<Image>>,
    /// The elements of each binding array of samplers.
    pub sampler_arrays: BTreeMap<Binding, Vec<Sampler>>,
    /// The bytes of the `immediate` variable.
    pub immediate: Vec<u8>,
    /// The bytes of the `pixel_local` variable, which last from fragment to fragment.
    pub pixel_local: Vec<u8>,
}

/// Where one resource is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) binding: Binding,
    /// Its index, if it is in a binding array.
    pub(crate) element: Option<u32>,
}

impl Place {
    fn find<'r, T>(
        self,
        single: &'r mut BTreeMap<Binding, T>,
        arrays: &'r mut BTreeMap<Binding, Vec<T>>,
    ) -> Option<&'r mut T> {
        match self.element {
            None => single.get_mut(&self.binding),
            Some(at) => arrays.get_mut(&self.binding)?.get_mut(at as usize),
        }
    }
}

impl Resources {
    pub(crate) fn buffer(&mut self, place: Place) -> Option<&mut Vec<u8>> {
        place.find(&mut self.buffers, &mut self.buffer_arrays)
    }

    pub(crate) fn texture(&mut self, place: Place) -> Option<&mut Image> {
        place.find(&mut self.textures, &mut self.texture_arrays)
    }

    pub(crate) fn sampler(&mut self, place: Place) -> Option<&mut Sampler> {
        place.find(&mut self.samplers, &mut self.sampler_arrays)
    }

    /// How many elements are given for the binding array at `binding`, whose elements have this
    /// type.
    pub(crate) fn array_length(&self, binding: Binding, element: TypeKind) -> usize {
        let length = if let TypeKind::Texture(_) = element {
            self.texture_arrays.get(&binding).map(Vec::len)
        } else if let TypeKind::Sampler { .. } = element {
            self.sampler_arrays.get(&binding).map(Vec::len)
        } else {
            self.buffer_arrays.get(&binding).map(Vec::len)
        };
        length.unwrap_or(0)
    }
}
