//! The passes that run in random orders, with random options.
//!
//! Two are left out, as each belongs at one place in one back end: `buffer-sizes`, whose table the
//! host would have to follow through `remap-bindings`, and `naga-uniform-sizes`, which is made from
//! the module before `std140`. So are the four that apply pipeline state, and so change the results:
//! `depth-clamp`, `pixel-center`, `sample-mask` and `vertex-pulling`.

use chiaro_diagnostic::Diagnostic;
use chiaro_interpreter::Hazard;
use chiaro_ir::Module;
use chiaro_transform::Transform;
use fastrand::Rng;

use super::host;

type Run = dyn Fn(&mut Module) -> Result<(), Diagnostic>;

pub(super) struct Pass {
    pub(super) name: &'static str,
    pub(super) run: Box<Run>,
    pub(super) removes: Vec<Hazard>,
}

impl Pass {
    fn new<T: Transform + 'static>(pass: T) -> Self {
        let run = Box::new(move |module: &mut Module| pass.run(module).map(drop));
        Self { name: T::INFO.name, run, removes: Vec::new() }
    }

    /// Leaves the pass out where it refuses the shader itself with this message, and not an order.
    fn unless(self, message: &'static str) -> Self {
        let run = move |module: &mut Module| match (self.run)(module) {
            Err(error) if error.message().contains(message) => Ok(()),
            result => result,
        };
        Self { run: Box::new(run), ..self }
    }

    fn removing(self, hazards: &[Hazard]) -> Self {
        Self { removes: hazards.into(), ..self }
    }
}

/// The names of all passes.
pub fn names() -> impl Iterator<Item = &'static str> {
    all(&mut Rng::with_seed(0), "").into_iter().map(|pass| pass.name)
}

pub(super) fn random(rng: &mut Rng, entry_point: &str) -> Pass {
    let mut passes = all(rng, entry_point);
    passes.swap_remove(rng.usize(..passes.len()))
}

fn all(rng: &mut Rng, entry_point: &str) -> Vec<Pass> {
    use chiaro_demote::Native;
    use chiaro_pixel_local::Lowering;
    use chiaro_specialize_pointers::Passing;
    let native = [Native::Ends, Native::RunsOn, Native::Demotes][rng.usize(..3)];
    let mut passing = || [Passing::Anything, Passing::Variables, Passing::Nothing][rng.usize(..3)];
    let specialize = chiaro_specialize_pointers::SpecializePointers::default()
        .with_function(passing())
        .with_private(passing())
        .with_workgroup(passing())
        .with_buffers(passing())
        .with_handles(passing());
    let mut coin = || rng.bool();
    let polyfill = chiaro_polyfill::Polyfill::for_native_targets()
        .with_signed_overflow(coin())
        .with_bit_fields(coin())
        .with_count_zeros(coin())
        .with_first_bits(coin())
        .with_bit_functions(coin())
        .with_integer_select(coin())
        .with_word_bit_functions(coin())
        .with_negative_layers(coin());
    let lowering = if coin() { Lowering::Images } else { Lowering::Attachments };
    let draw_parameters = chiaro_draw_parameters::DrawParameters::default()
        .with_num_workgroups(true)
        .with_first_vertex(coin())
        .with_first_instance(true)
        .with_binding(Some(host::DRAW_PARAMETERS));
    let float_functions = chiaro_float_functions::FloatFunctions::default()
        .with_unpack_snorm(coin())
        .with_unpack_unorm(coin())
        .with_half_tanh(coin())
        .with_clamp(coin())
        .with_by_component(coin())
        .with_sign_bit(coin())
        .with_scalar_geometry(coin())
        .with_half_saturate(coin())
        .with_reflect(coin())
        .with_trunc(coin());
    let unsigned_operators = chiaro_unsigned_operators::UnsignedOperators::default()
        .with_equal_zero(coin())
        .with_division(coin())
        .with_binding(Some(host::OPAQUE_ZERO));
    let planes = chiaro_multiplanar_external_texture::MultiplanarExternalTexture::default();
    vec![
        Pass::new(chiaro_bgra8unorm::Bgra8Unorm::default()),
        Pass::new(chiaro_buffer_view::BufferView::default()),
        Pass::new(chiaro_demote::Demote::default().with_native(native)),
        Pass::new(draw_parameters),
        Pass::new(
            chiaro_entry_points::EntryPoints::default()
                .with_name(coin().then(|| entry_point.into())),
        ),
        Pass::new(
            chiaro_dynamic_stores::DynamicStores::default()
                .with_vectors(coin())
                .with_bool_vectors(true)
                .with_matrices(coin())
                .with_arrays_in_structs(coin()),
        ),
        // Not `returns`, since only some targets can write its test.
        Pass::new(
            chiaro_switches::Switches::default()
                .with_continues(coin())
                .with_only_default(coin())
                .with_wide_cases(true),
        ),
        Pass::new(float_functions),
        Pass::new(unsigned_operators),
        Pass::new(chiaro_compare_gather::CompareGather::default().with_planes(true)),
        Pass::new(chiaro_matrix_arguments::MatrixArguments::default().with_by_pointer(true)),
        Pass::new(chiaro_subgroup_extremes::SubgroupExtremes::default().with_nested(true)),
        Pass::new(chiaro_uniform_components::UniformComponents::default().with_whole_vectors(true)),
        Pass::new(chiaro_workgroup_arrays::WorkgroupArrays::default().with_flatten(true)),
        Pass::new(
            chiaro_workgroup_memory::WorkgroupMemory::default()
                .with_bools(true)
                .with_atomic_stores(coin()),
        ),
        Pass::new(chiaro_late_overrides::LateOverrides::default().with_array_lengths(coin()))
            .unless("cannot stay"),
        Pass::new(chiaro_flatten_chains::FlattenChains::default()),
        Pass::new(chiaro_loop_guard::LoopGuard::default()),
        Pass::new(planes.with_bindings(vec![host::PLANES])),
        Pass::new(chiaro_overrides::Overrides::default()),
        Pass::new(chiaro_packed_vec3::PackedVec3::default()),
        Pass::new(chiaro_pad_array_elements::PadArrayElements::default()),
        Pass::new(host::pixel_local().with_lowering(lowering)),
        Pass::new(polyfill).removing(&[
            Hazard::Division,
            Hazard::Shift,
            Hazard::BitField,
            Hazard::Conversion,
        ]),
        Pass::new(chiaro_preserve_padding::PreservePadding::default())
            .removing(&[Hazard::PaddingStore]),
        Pass::new(chiaro_remap_bindings::RemapBindings::default().with_moves(vec![host::MOVE])),
        Pass::new(chiaro_robustness::Robustness::default())
            .removing(&[Hazard::Index, Hazard::Texel]),
        Pass::new(
            chiaro_shader_io::ShaderIo::default().with_point_size(coin()).with_widen_f16(coin()),
        ),
        Pass::new(specialize),
        Pass::new(chiaro_spill_values::SpillValues::default()),
        Pass::new(chiaro_split_access::SplitAccess::default().with_matrices(coin())),
        Pass::new(
            chiaro_std140::Std140::default().with_all_uniforms(coin()).with_immediates(coin()),
        ),
        Pass::new(chiaro_wrap_inner_arrays::WrapInnerArrays::default()),
        Pass::new(chiaro_zero_workgroup::ZeroWorkgroup::default())
            .removing(&[Hazard::UninitializedWorkgroup]),
        Pass::new(chiaro_amdgpu_expand::AmdgpuExpand::default()),
        Pass::new(chiaro_dead_code::DeadCode::default()),
        Pass::new(chiaro_naga_overrides::NagaOverrides::default()),
        Pass::new(chiaro_naga_static_use::NagaStaticUse::default()),
        Pass::new(chiaro_subgroup_ids::SubgroupIds::default()),
        Pass::new(chiaro_atomic_vec2u::AtomicVec2u::default()),
        Pass::new(chiaro_mesh_outputs::MeshOutputs::default().with_index_checks(coin())),
        Pass::new(
            chiaro_non_uniform_indices::NonUniformIndices::default().with_serial_lengths(coin()),
        ),
        Pass::new(chiaro_ray_intersections::RayIntersections::default()),
        Pass::new(chiaro_ray_query_guard::RayQueryGuard::default()),
        Pass::new(
            chiaro_size_binding_arrays::SizeBindingArrays::default()
                .with_sizes(vec![host::ARRAY_SIZE]),
        ),
        Pass::new(chiaro_uniform_loads::UniformLoads::default()),
        Pass::new(chiaro_localize_privates::LocalizePrivates::default()),
        Pass::new(chiaro_loop_exits::LoopExits::default()),
        Pass::new(chiaro_immediate_arrays::ImmediateArrays::default()),
        Pass::new(chiaro_unalias_pointers::UnaliasPointers::default()),
        Pass::new(chiaro_tidy::Tidy::default()),
    ]
}
