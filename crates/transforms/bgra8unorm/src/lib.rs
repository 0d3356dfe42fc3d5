//! Turns `bgra8unorm` storage textures into `rgba8unorm` ones, for targets that lack the format.
//! The host binds an `rgba8unorm` view of the same bytes.
//!
//! ```wgsl
//! @group(0) @binding(0) var frame: texture_storage_2d<bgra8unorm, write>;
//! textureStore(frame, xy, color);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @group(0) @binding(0) var frame: texture_storage_2d<rgba8unorm, write>;
//! textureStore(frame, xy, color.bgra);
//! ```

use chiaro_ir::{
    Builtin, Contents, Diagnostic, Feature, Module, Op, TexelFormat, TextureClass, Type, TypeMap,
    Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

const BGRA: [u8; 4] = [2, 1, 0, 3];

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Bgra8Unorm {}

impl Transform for Bgra8Unorm {
    type Output = ();
    const INFO: Info = Info::new("bgra8unorm", "turns bgra8unorm storage textures into rgba8unorm");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::BGRA_TEXTURE))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            swap_channels(module, inst);
        }
        TypeMap::new(Contents::BGRA_TEXTURE, "").retype_all(module, &mut with_new_format);
        Ok(())
    }
}

fn with_new_format(module: &mut Module, ty: Type) -> Type {
    if let Some(mut texture) = module.types.as_texture(ty)
        && let TextureClass::Storage { format: TexelFormat::Bgra8Unorm, access } = texture.class
    {
        texture.class = TextureClass::Storage { format: TexelFormat::Rgba8Unorm, access };
        return module.types.texture(texture);
    }
    ty
}

/// Swaps red and blue after a load from such a texture, or before a store to one.
fn swap_channels(module: &mut Module, inst: Value) {
    let op @ Op::Builtin { function, args } = module.op(inst) else { return };
    let &[texture, .., last] = module.list(args) else { return };
    if !module.types.contains(module.type_of(texture), Contents::BGRA_TEXTURE) {
        return;
    }
    let b = module.before(inst);
    if function == Builtin::TextureLoad {
        let texel = b.swizzle(b.op(op), &BGRA);
        module.replace(inst, texel);
    } else if function == Builtin::TextureStore {
        let texel = b.swizzle(last, &BGRA);
        if let Some(stored) = module.list_mut(args).last_mut() {
            *stored = texel;
        }
    }
}
