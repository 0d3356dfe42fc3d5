//! The registers that each argument gets, and the limits.

use std::ops::Range;

use chiaro_shader_args::{
    ArgType, ComputeUsage, Error, File, FragmentUsage, Generation, Name, Position, Resources,
    ShaderArgs, StageUsage, VertexUsage,
};

fn summary(args: &ShaderArgs) -> String {
    let present = args.arguments().iter().filter(|argument| !argument.is_skipped);
    let cells = present.map(|argument| {
        format!(
            "{} {}",
            argument.registers(),
            argument.name.map_or("-".into(), |name| name.to_string())
        )
    });
    cells.collect::<Vec<_>>().join(", ")
}

fn compute(sets: u32, push_constants: Range<u32>) -> ShaderArgs {
    let (mut usage, mut resources) = (ComputeUsage::default(), Resources::default());
    (usage.num_workgroups, usage.workgroup_id) = (true, [false, true, false]);
    (resources.descriptor_sets, resources.push_constants) = ((0..sets).collect(), push_constants);
    ShaderArgs::for_shader(Generation::Gfx11, &StageUsage::Compute(usage), &resources).unwrap()
}

#[test]
fn each_file_counts_without_alignment() {
    let mut args = ShaderArgs::new();
    args.add(File::Sgpr, 1, ArgType::Int, Name::TcsPatchId).unwrap();
    args.add_hole(File::Vgpr, 3).unwrap();
    args.add(File::Sgpr, 2, ArgType::ImagePointer, Name::Other("images")).unwrap();
    args.add_skipped(File::Vgpr, 2, ArgType::Float, Name::GsInvocationId).unwrap();
    let last = args.add(File::Vgpr, 1, ArgType::Int, Name::GsPrimitiveId).unwrap();
    assert_eq!(summary(&args), "s0 tcs_patch_id, v[0:2] -, s[1:2] images, v3 gs_primitive_id");
    assert_eq!(
        (last.index(), args.sgpr_count(), args.vgpr_count(), args.find(Name::GsInvocationId)),
        (4, 3, 4, None)
    );
}

#[test]
fn limits_are_typed_errors() {
    let mut args = ShaderArgs::new();
    assert_eq!(args.add_inline_push_constants(2..11), Err(Error::TooManyInlinePushConstants(9)));
    assert_eq!(args.add_hole(File::Sgpr, 0), Err(Error::Size { ty: ArgType::Int, size: 0 }));
    args.add_inline_push_constants(2..10).unwrap();
    assert_eq!(
        args.add_inline_push_constants(0..1),
        Err(Error::Duplicate(Name::InlinePushConstant(0)))
    );
    assert_eq!(args.end_user_sgprs(7), Err(Error::TooManyUserSgprs { needed: 8, budget: 7 }));
    (8..128).for_each(|_| _ = args.add_hole(File::Vgpr, 1).unwrap());
    assert_eq!(args.add_hole(File::Vgpr, 1), Err(Error::TooManyArguments));
    assert_eq!(args.inline_push_constants(), 2..10);
}

#[test]
fn push_constants_are_inline_as_far_as_they_fit() {
    let expected = "s0 descriptor_set_0, s1 inline_push_constant_0, s[2:4] num_workgroups, s5 workgroup_id_y, v0 local_invocation_ids";
    assert_eq!(summary(&compute(1, 3..4)), expected);
    let outcome = |args: ShaderArgs| {
        (
            args.inline_push_constants(),
            args.find(Name::PushConstants).is_some(),
            args.user_sgpr_count(),
        )
    };
    assert_eq!(outcome(compute(1, 0..9)), (0..8, true, 13));
    assert_eq!(outcome(compute(9, 4..8)), (4..8, false, 16));
    assert_eq!(outcome(compute(10, 4..8)), (4..6, true, 16));
}

#[test]
fn sets_that_do_not_fit_go_indirect() {
    let is_indirect = |args: ShaderArgs| args.find(Name::IndirectDescriptorSets).is_some();
    assert_eq!(
        [compute(13, 0..0), compute(13, 0..1), compute(14, 0..0)].map(is_indirect),
        [false, true, true]
    );
}

#[test]
fn vertex_ids_move_between_generations() {
    let vertex = |generation| {
        ShaderArgs::for_shader(
            generation,
            &StageUsage::Vertex(VertexUsage::default()),
            &Resources::default(),
        )
        .map(|args| summary(&args))
    };
    assert_eq!(
        vertex(Generation::Gfx9).unwrap(),
        "s0 base_vertex, v0 vertex_id, v1 instance_id, v2 vs_primitive_id, v3 -"
    );
    assert_eq!(
        vertex(Generation::Gfx10).unwrap(),
        "s0 base_vertex, v0 vertex_id, v1 -, v2 vs_primitive_id, v3 instance_id"
    );
    assert_eq!(vertex(Generation::Gfx11), Err(Error::NoPlainVertexStage(Generation::Gfx11)));
}

#[test]
fn the_fragment_mask_keeps_the_hardware_rules() {
    let fragment = |inputs: &[Name]| {
        let mut usage = FragmentUsage::default();
        usage.inputs.extend(inputs);
        ShaderArgs::for_shader(
            Generation::Gfx10,
            &StageUsage::Fragment(usage),
            &Resources::default(),
        )
        .unwrap()
    };
    let linear = Name::Linear(Position::Centroid);
    assert_eq!([fragment(&[]), fragment(&[linear])].map(|args| args.input_mask()), [0x2, 0x40]);
    let args = fragment(&[linear, Name::FragmentPosition(3)]);
    assert_eq!(args.input_mask(), 0x842);
    assert_eq!(
        summary(&args),
        "s0 primitive_mask, v[0:1] perspective_center, v[2:3] linear_centroid, v4 position_w"
    );
}

#[test]
fn the_table_shows_each_register_with_its_source() {
    let mut args = ShaderArgs::new();
    args.add(File::Sgpr, 2, ArgType::FloatPointer, Name::Other("weights")).unwrap();
    args.end_user_sgprs(2).unwrap();
    args.add_hole(File::Sgpr, 1).unwrap();
    args.add_skipped(File::Vgpr, 3, ArgType::Float, Name::PullModel).unwrap();
    args.add(File::Vgpr, 2, ArgType::Float, Name::Linear(Position::Centroid)).unwrap();
    let table = "\
registers source  type                name
s[0:1]    user    float pointer       weights
s2        system  int                 (unused)
v[0:1]    system  float               linear_centroid
";
    assert_eq!(args.to_string(), table);
}

#[test]
fn errors_say_what_the_limit_is() {
    let errors = [
        Error::TooManyArguments,
        Error::TooManyInlinePushConstants(9),
        Error::TooManyUserSgprs { needed: 17, budget: 16 },
        Error::Duplicate(Name::WorkgroupId(2)),
        Error::Size { ty: ArgType::ImagePointer, size: 3 },
        Error::NoPlainVertexStage(Generation::Gfx11),
    ];
    let messages = [
        "a shader has at most 128 arguments",
        "at most 8 push constants can be inline, not 9",
        "the shader needs 17 user SGPRs, but its stage has 16",
        "there is an argument `workgroup_id_z` already",
        "an argument of type image pointer cannot take 3 registers",
        "GFX11 has no plain vertex stage: it runs vertex shaders only as NGG primitive shaders",
    ];
    assert_eq!(errors.map(|error| error.to_string()), messages);
}
