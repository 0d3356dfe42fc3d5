//! The names that WGSL declares (WGSL § Predeclared Types and Type-Generators Summary).

use chiaro_ir::{
    Access, AddressSpace, Builtin, Dimension, Literal, Module, Name, Scalar, TexelFormat, Texture,
    TextureClass, Type,
};

use super::{Operand, Phase, Symbol, spaces};
use crate::extension::Enables;

/// What a predeclared name stands for, unless that is a complete type.
#[derive(Clone, Copy)]
pub(super) enum Predeclared {
    Generator(Generator),
    Builtin(Builtin),
    Bitcast,
    Space(AddressSpace),
    Access(Access),
    Format(TexelFormat),
    /// wgpu's `debugPrintf`.
    Print,
    /// The tag in `ray_query<vertex_return>`.
    VertexReturn,
}

impl Predeclared {
    /// What a shader must enable to use it.
    pub(super) fn extension(self) -> Enables {
        match self {
            Self::Builtin(builtin) => Enables::for_function(builtin),
            Self::Space(space) => Enables::for_space(space),
            Self::Generator(Generator::BindingArray) => Enables::BINDING_ARRAY,
            Self::Generator(Generator::RayQuery | Generator::AccelerationStructure) => {
                Enables::RAY_QUERY
            }
            Self::Format(TexelFormat::R64Uint) => Enables::WGPU,
            Self::Print => Enables::DEBUG_PRINTF,
            Self::VertexReturn => Enables::VERTEX_RETURN,
            Self::Generator(_) | Self::Bitcast | Self::Access(_) | Self::Format(_) => {
                Enables::empty()
            }
        }
    }
}

/// A name that makes a type from a template list.
#[derive(Clone, Copy)]
pub(super) enum Generator {
    Vector(u8),
    Matrix(u8, u8),
    Array,
    Atomic,
    Pointer,
    Buffer,
    Sampled(Dimension),
    Multisampled,
    Storage(Dimension),
    BindingArray,
    RayQuery,
    AccelerationStructure,
}

/// The predeclared names that the IR has no list of, to suggest one after a misspelling.
pub(super) const TYPE_NAMES: &str = "bool f16 f32 i32 u32 array atomic ptr buffer bitcast sampler sampler_comparison \
    vec2 vec3 vec4 vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u mat2x2 mat3x3 mat4x4 mat2x2f mat3x3f mat4x4f \
    texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d \
    texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array texture_depth_multisampled_2d \
    texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d texture_external \
    function private workgroup uniform storage immediate read write read_write";

/// The flags of a ray, from the lowest bit on, without their `RAY_FLAG_`.
const RAY_FLAGS: [&str; 10] = [
    "FORCE_OPAQUE",
    "FORCE_NO_OPAQUE",
    "TERMINATE_ON_FIRST_HIT",
    "SKIP_CLOSEST_HIT_SHADER",
    "CULL_BACK_FACING",
    "CULL_FRONT_FACING",
    "CULL_OPAQUE",
    "CULL_NO_OPAQUE",
    "SKIP_TRIANGLES",
    "SKIP_AABBS",
];
/// The kinds of hit, from 0 on, without their `RAY_QUERY_INTERSECTION_`.
const HIT_KINDS: [&str; 4] = ["NONE", "TRIANGLE", "GENERATED", "AABB"];

/// The value of one of the constants of ray queries.
fn ray_constant(name: &str) -> Option<u32> {
    let place = |list: &[&str], name| list.iter().position(|&known| known == name);
    match name.strip_prefix("RAY_FLAG_") {
        Some("NONE") => Some(0),
        Some(flag) => Some(1 << place(&RAY_FLAGS, flag)?),
        None => Some(place(&HIT_KINDS, name.strip_prefix("RAY_QUERY_INTERSECTION_")?)? as u32),
    }
}

fn generator(generator: Generator) -> Symbol {
    Symbol::Predeclared(Predeclared::Generator(generator))
}

/// The scalar that the last letter of a name such as `vec3f` stands for.
fn suffix(letter: u8) -> Option<Scalar> {
    match letter {
        b'f' => Some(Scalar::F32),
        b'h' => Some(Scalar::F16),
        b'i' => Some(Scalar::I32),
        b'u' => Some(Scalar::U32),
        _ => None,
    }
}

fn enumerant_or_builtin(name: &str) -> Option<Predeclared> {
    let space = AddressSpace::from_name(name).filter(|&space| spaces::is_in_wgsl(space));
    let builtin = || Builtin::from_name(name).filter(|builtin| builtin.class().is_in_wgsl());
    (space.map(Predeclared::Space).or_else(|| Access::from_name(name).map(Predeclared::Access)))
        .or_else(|| builtin().map(Predeclared::Builtin))
        .or_else(|| TexelFormat::from_name(name).map(Predeclared::Format))
}

/// Whether a dialect of WGSL predeclares this name.
pub(crate) fn is_predeclared(text: &str) -> bool {
    let mut module = Module::new();
    let name = module.names.intern(text);
    look_up(&mut module, name).is_some()
}

/// What a name stands for where no declaration hides it, and what a shader must enable to use it.
pub(super) fn look_up(module: &mut Module, name: Name) -> Option<(Symbol, Enables)> {
    let Some(symbol) = plain_name(module, name) else {
        return ray_name(module, name).map(|symbol| (symbol, Enables::RAY_QUERY));
    };
    let extension = if let Symbol::Type(ty) = symbol {
        ty.scalar().map(Enables::for_scalar).unwrap_or_default()
    } else if let Symbol::Predeclared(predeclared) = symbol {
        predeclared.extension()
    } else {
        Enables::empty()
    };
    Some((symbol, extension))
}

/// The structs and constants of ray queries.
fn ray_name(module: &mut Module, name: Name) -> Option<Symbol> {
    Some(match &module.names[name] {
        "RayDesc" => Symbol::Type(module.ray_desc_type()),
        "RayIntersection" => Symbol::Type(module.ray_intersection_type()),
        text => {
            let number = Literal::U32(ray_constant(text)?);
            Symbol::Operand(Operand::new(module.constant(number), Type::U32, Phase::Const))
        }
    })
}

fn plain_name(module: &mut Module, name: Name) -> Option<Symbol> {
    let text = &module.names[name];
    let size = |digit: u8| digit - b'0';
    Some(match *text.as_bytes() {
        [b'v', b'e', b'c', width @ b'2'..=b'4'] => generator(Generator::Vector(size(width))),
        [b'v', b'e', b'c', width @ b'2'..=b'4', letter] => {
            Symbol::Type(Type::vector(suffix(letter)?, size(width).into()))
        }
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            generator(Generator::Matrix(size(columns), size(rows)))
        }
        [
            b'm',
            b'a',
            b't',
            columns @ b'2'..=b'4',
            b'x',
            rows @ b'2'..=b'4',
            letter @ (b'f' | b'h'),
        ] => Symbol::Type(Type::matrix(suffix(letter)?, size(columns).into(), size(rows).into())),
        _ => match text {
            "array" => generator(Generator::Array),
            "atomic" => generator(Generator::Atomic),
            "ptr" => generator(Generator::Pointer),
            "buffer" => generator(Generator::Buffer),
            "bitcast" => Symbol::Predeclared(Predeclared::Bitcast),
            "binding_array" => generator(Generator::BindingArray),
            "ray_query" => generator(Generator::RayQuery),
            "acceleration_structure" => generator(Generator::AccelerationStructure),
            "vertex_return" => Symbol::Predeclared(Predeclared::VertexReturn),
            "debugPrintf" => Symbol::Predeclared(Predeclared::Print),
            "sampler" => Symbol::Type(Type::SAMPLER),
            "sampler_comparison" => Symbol::Type(Type::COMPARISON_SAMPLER),
            _ if text.starts_with("texture_") => return texture_name(module, name),
            _ => match Scalar::from_name(text) {
                Some(scalar) => Symbol::Type(Type::of(scalar)),
                None => Symbol::Predeclared(enumerant_or_builtin(text)?),
            },
        },
    })
}

fn texture_name(module: &mut Module, name: Name) -> Option<Symbol> {
    let text = module.names[name].strip_prefix("texture_")?;
    let (class, dimension) = match text.split_once('_') {
        _ if text == "external" => (TextureClass::External, Dimension::D2),
        Some(("depth", "multisampled_2d")) => (TextureClass::DepthMultisampled, Dimension::D2),
        Some(("depth", dimension)) => (TextureClass::Depth, Dimension::from_name(dimension)?),
        Some(("multisampled", "2d")) => return Some(generator(Generator::Multisampled)),
        Some(("storage", dimension)) => {
            return Some(generator(Generator::Storage(
                Dimension::from_name(dimension).filter(|dimension| !dimension.is_cube())?,
            )));
        }
        _ => return Some(generator(Generator::Sampled(Dimension::from_name(text)?))),
    };
    let texture = Texture { dimension, class };
    texture.is_valid().then(|| Symbol::Type(module.types.texture(texture)))
}
