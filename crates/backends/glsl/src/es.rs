//! What GLSL ES has. A shader that uses anything else needs desktop GLSL.
//!
//! The printer asks the functions here as it writes an entry point, and raises the version when it
//! must. But an ES shader does not link with a desktop one. So where there are several entry
//! points, [`common_version`] asks the same functions about all of them, before any is lowered.

use chiaro_ir::{
    Access, Builtin, BuiltinValue, CallGraph, Contents, Dimension, EarlyDepthTest, Function,
    Interpolation, Io, Module, Op, Sampling, TexelFormat, TextureArgs, TextureClass, Type, Value,
};
use chiaro_lowering::{Modules, Options};

use crate::Version;

pub(crate) fn has_dimension(dimension: Dimension) -> bool {
    match dimension {
        Dimension::D2 | Dimension::D2Array | Dimension::D3 | Dimension::Cube => true,
        Dimension::D1 | Dimension::CubeArray => false,
    }
}

pub(crate) fn has_image(format: TexelFormat, access: Access) -> bool {
    use TexelFormat::*;
    match format {
        R32Float | R32Sint | R32Uint => access != Access::Atomic,
        Rgba8Unorm | Rgba8Snorm | Rgba8Uint | Rgba8Sint | Bgra8Unorm | Rgba16Uint | Rgba16Sint
        | Rgba16Float | Rgba32Uint | Rgba32Sint | Rgba32Float => access != Access::ReadWrite,
        R8Unorm | R8Snorm | R8Uint | R8Sint | R16Unorm | R16Snorm | R16Uint | R16Sint
        | R16Float | Rg8Unorm | Rg8Snorm | Rg8Uint | Rg8Sint | Rg16Unorm | Rg16Snorm | Rg16Uint
        | Rg16Sint | Rg16Float | Rg32Uint | Rg32Sint | Rg32Float | Rgba16Unorm | Rgba16Snorm
        | Rgb10a2Unorm | Rgb10a2Uint | Rg11b10Ufloat | R64Uint => false,
    }
}

pub(crate) fn has_builtin_value(builtin: BuiltinValue) -> bool {
    use BuiltinValue::*;
    match builtin {
        ClipDistances | PrimitiveIndex | SampleIndex | SampleMask => false,
        DrawIndex | Barycentric | BarycentricNoPerspective => false,
        MeshTaskSize | Vertices | VertexCount | Primitives | PrimitiveCount | PointIndex
        | LineIndices | TriangleIndices | CullPrimitive => false,
        VertexIndex
        | InstanceIndex
        | Position
        | PointSize
        | PointCoord
        | BaseVertex
        | BaseInstance
        | FrontFacing
        | FragDepth
        | LocalInvocationId
        | LocalInvocationIndex
        | GlobalInvocationId
        | GlobalInvocationIndex
        | WorkgroupId
        | WorkgroupIndex
        | ViewIndex
        | NumWorkgroups
        | SubgroupInvocationId
        | SubgroupSize
        | SubgroupId
        | NumSubgroups => true,
    }
}

/// The first attribute of an input or output that ES lacks, as WGSL spells it.
pub(crate) fn missing_attribute(io: Io) -> Option<&'static str> {
    if io.blend_src.is_some() {
        Some("@blend_src")
    } else if io.interpolation == Some(Interpolation::Linear) {
        Some("@interpolate(linear)")
    } else if io.interpolation == Some(Interpolation::PerVertex) {
        Some("@interpolate(per_vertex)")
    } else if io.per_primitive {
        Some("@per_primitive")
    } else if io.sampling == Some(Sampling::Sample) {
        Some("@interpolate(…, sample)")
    } else {
        None
    }
}

pub(crate) fn has_function(function: Builtin) -> bool {
    use Builtin::*;
    !matches!(
        function,
        AtCenter | DpdxFine | DpdyFine | FwidthFine | TextureNumLevels | TextureNumSamples
    )
}

/// Whether ES has the overload of a texture function that takes these arguments.
pub(crate) fn has_overload(function: Builtin, args: &TextureArgs) -> bool {
    let has_layer_and_offset = args.array_index.is_some() && args.offset.is_some();
    !(function == Builtin::TextureSampleCompare && has_layer_and_offset)
}

/// The layout of `gl_FragDepth` that an entry point's `@early_depth_test` promises. ES has none.
pub(crate) fn depth_layout(module: &Module, entry: Function) -> Option<&'static str> {
    match module[entry].entry_point.as_ref()?.early_depth_test? {
        EarlyDepthTest::Force => None,
        EarlyDepthTest::GreaterEqual => Some("greater"),
        EarlyDepthTest::LessEqual => Some("less"),
        EarlyDepthTest::Unchanged => Some("unchanged"),
    }
}

/// The version from which the printer starts.
pub(crate) fn common_version(modules: Modules, shared: &Options) -> Version {
    let has_several = modules.iter().flat_map(Module::entry_points).nth(1).is_some();
    if has_several && !modules.iter().all(|module| can_write(module, shared)) {
        Version::Desktop450
    } else {
        Version::Es310
    }
}

/// Whether all entry points of a module that is not yet lowered can be written in ES.
fn can_write(module: &Module, shared: &Options) -> bool {
    let mut ports = module.entry_points().flat_map(|entry| module.ports(entry));
    let has_ports = ports.all(|port| {
        missing_attribute(port.io).is_none()
            && port.io.builtin().is_none_or(has_builtin_value)
            && has_type(module, port.ty)
    });
    let bounds_depth = module.entry_points().any(|entry| depth_layout(module, entry).is_some());
    has_ports
        && !bounds_depth
        && CallGraph::callees_first(module).into_iter().all(|function| {
            module.descendants(module[function].body).all(|it| has_instruction(module, it, shared))
        })
}

fn has_type(module: &Module, ty: Type) -> bool {
    let Some(texture) = module.types.as_texture(ty) else {
        let lacking = Contents::F16 | Contents::F64 | Contents::INT16 | Contents::INT64;
        return !module.types.contains(
            ty,
            lacking | Contents::FLOAT_ATOMIC | Contents::ATOMIC_VEC2U | Contents::BINDING_ARRAY,
        );
    };
    if let TextureClass::Storage { format, access } = texture.class
        && !has_image(format, access)
    {
        return false;
    }
    has_dimension(texture.dimension)
}

fn has_instruction(module: &Module, inst: Value, shared: &Options) -> bool {
    let mut has_types = has_type(module, module.type_of(inst));
    module.for_each_operand(inst, |operand| has_types &= has_type(module, module.type_of(operand)));
    let Op::Builtin { function, args } = module.op(inst) else { return has_types };
    let has_texture_call = module.texture_args(function, args).is_none_or(|args| {
        has_overload(function, &args) && !will_count_levels(module, function, &args, shared)
    });
    has_types && has_function(function) && has_texture_call && function != Builtin::BeginInterlock
}

/// Whether the bounds check of this call will ask for the number of levels or samples.
fn will_count_levels(
    module: &Module,
    function: Builtin,
    args: &TextureArgs,
    shared: &Options,
) -> bool {
    shared.texture_checks
        && matches!(function, Builtin::TextureLoad | Builtin::TextureDimensions)
        && args.level.or(args.sample_index).is_some_and(|it| !module.is_zero(it))
}
