//! Lowers `var<pixel_local>`: memory of one pixel that lasts from fragment to fragment.
//!
//! ```wgsl
//! struct Pixel { layers: u32 }
//! var<pixel_local> pixel: Pixel;
//! @fragment fn main() { pixel.layers += 1; }
//! ```
//!
//! The variable becomes private. Its members are loaded before the entry point's body and stored
//! after it, unless the fragment is discarded. With member 0 at attachment 1 and
//! [`Lowering::Images`]:
//!
//! ```wgsl
//! var<private> pixel: Pixel;
//! @group(0) @binding(1) var pixel_layers: texture_storage_2d<r32uint, read_write>;
//! fn main_body() { pixel.layers += 1; }
//! @fragment fn main(@builtin(position) position: vec4f) {
//!   beginInterlock();
//!   pixel.layers = textureLoad(pixel_layers, vec2u(position.xy)).x;
//!   main_body();
//!   textureStore(pixel_layers, vec2u(position.xy), vec4(pixel.layers));
//!   endInterlock();
//! }
//! ```
//!
//! With [`Lowering::Attachments`], the entry point is instead:
//!
//! ```wgsl
//! struct main_outputs { @location(1) pixel_layers: u32 }
//! @fragment fn main(@color(1) pixel_layers: u32) -> main_outputs {
//!   pixel.layers = pixel_layers;
//!   main_body();
//!   return main_outputs(pixel.layers);
//! }
//! ```

mod check;
mod entry_point;

use std::collections::BTreeMap;

use chiaro_ir::{
    Access, AddressSpace, Diagnostic, Feature, Global, Module, Scalar, TexelFormat, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass. Members are counted from 0, and the options hold for every `pixel_local` variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PixelLocal {
    /// For each member, the index of its attachment.
    pub attachments: BTreeMap<u32, u32>,
    /// For each member, its attachment's format. A value of another type is converted numerically.
    pub formats: BTreeMap<u32, Format>,
    /// The bind group of the images. The binding of each is its attachment's index.
    pub group: u32,
    /// Whether the members are kept in images or in colour attachments.
    pub lowering: Lowering,
}

setters!(PixelLocal {
    with_attachments: attachments: BTreeMap<u32, u32>,
    with_formats: formats: BTreeMap<u32, Format>,
    with_group: group: u32,
    with_lowering: lowering: Lowering,
});

/// The format of an attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// One `i32` for each pixel.
    R32Sint,
    /// One `u32` for each pixel.
    R32Uint,
    /// One `f32` for each pixel.
    R32Float,
}

/// Where the members are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Lowering {
    /// In a storage image each, at the fragment's position, under an interlock.
    #[default]
    Images,
    /// In a colour attachment each, which is both a `@color` input and an output.
    Attachments,
}

impl Format {
    /// The format of the image or attachment.
    pub fn texel_format(self) -> TexelFormat {
        match self {
            Self::R32Sint => TexelFormat::R32Sint,
            Self::R32Uint => TexelFormat::R32Uint,
            Self::R32Float => TexelFormat::R32Float,
        }
    }

    /// The format that holds a member of this type without a conversion.
    fn holding(ty: Type) -> Option<Self> {
        match ty.scalar()? {
            Scalar::I32 => Some(Self::R32Sint),
            Scalar::U32 => Some(Self::R32Uint),
            Scalar::F32 => Some(Self::R32Float),
            Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64 => None,
            Scalar::Bool | Scalar::F16 | Scalar::AbstractInt | Scalar::AbstractFloat => None,
        }
    }
}

impl PixelLocal {
    /// Keeps one member in this attachment.
    #[must_use]
    pub fn with_member(mut self, member: u32, attachment: u32, format: Format) -> Self {
        self.attachments.insert(member, attachment);
        self.formats.insert(member, format);
        self
    }

    /// Fills in what is missing: for each member the format of its own type, and the lowest
    /// attachment that no output of the module takes.
    ///
    /// A member whose type differs from one variable to the next is left without a format.
    #[must_use]
    pub fn completed_for(mut self, module: &Module) -> Self {
        let mut types = BTreeMap::new();
        for global in variables(module) {
            for (index, member) in
                (0..).zip(module.types.members(module.global_type(global).pointee()))
            {
                types
                    .entry(index)
                    .and_modify(|ty: &mut Option<_>| *ty = ty.filter(|&ty| ty == member.ty))
                    .or_insert(Some(member.ty));
            }
        }
        let outputs = module.entry_points().flat_map(|entry| check::color_outputs(module, entry));
        let taken: Vec<u32> = outputs.chain(self.attachments.values().copied()).collect();
        let mut free = (0..).filter(|attachment| !taken.contains(attachment));
        for (index, ty) in types {
            self.attachments.entry(index).or_insert_with(|| free.next().unwrap_or_default());
            if let Some(format) = ty.and_then(Format::holding) {
                self.formats.entry(index).or_insert(format);
            }
        }
        self
    }
}

fn variables(module: &Module) -> impl Iterator<Item = Global> {
    module
        .globals()
        .filter(|&global| module.global_type(global).space() == Some(AddressSpace::PixelLocal))
}

impl Transform for PixelLocal {
    type Output = ();
    const INFO: Info =
        Info::new("pixel-local", "lowers pixel local storage to images or attachments")
            .cannot_follow(&[Mark::ROBUSTNESS, Mark::POLYFILL, Mark::SHADER_IO, Mark::DEMOTE])
            .adds(&[Property::NO_PIXEL_LOCAL]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Space(AddressSpace::PixelLocal))
            && variables(module).next().is_some()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let users = check::users(self, module)?;
        for global in variables(module).collect::<Vec<_>>() {
            make_private(module, module[global].value);
        }
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            make_private(module, inst);
        }
        for (entry, variable) in users {
            entry_point::wrap(self, module, entry, variable);
        }
        if self.lowering == Lowering::Attachments {
            module.add_mark(Mark::ATTACHMENTS.pass());
        }
        Ok(())
    }
}

fn make_private(module: &mut Module, pointer: Value) {
    let ty = module.type_of(pointer);
    if ty.space() == Some(AddressSpace::PixelLocal) {
        module.set_type(pointer, ty.pointer(AddressSpace::Private, Access::ReadWrite));
    }
}
