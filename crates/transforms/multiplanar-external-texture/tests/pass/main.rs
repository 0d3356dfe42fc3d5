//! The lowered shader, its uniform, and the refusals.

mod frames;
mod generated_ir;

use chiaro_multiplanar_external_texture::{
    Binding, MultiplanarExternalTexture, Params, Planes, Range, Transform, YuvMatrix,
};
use chiaro_testing::{Check, parse};

const SHADER: &str = "
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(1) var nearest: sampler;
    fn middle(frame: texture_external) -> vec4f { let same = frame; return textureLoad(same, vec2i(textureDimensions(same)) / 2); }
    @fragment fn main() -> @location(0) vec4f { return middle(video) + textureSampleBaseClampToEdge(video, nearest, vec2(2, -1)); }";

fn at(plane_1: u32, params: u32) -> MultiplanarExternalTexture {
    let [texture, plane_1, params] = [0, plane_1, params].map(|binding| Binding::new(0, binding));
    MultiplanarExternalTexture::default().with_bindings(vec![Planes { texture, plane_1, params }])
}

#[test]
fn one_plane_reads_as_the_texture_did() {
    let check = Check::from(SHADER).with_resources(|resources| {
        let frame = resources.textures[&Binding::new(0, 0)].clone();
        resources.buffers.insert(
            Binding::new(0, 3),
            Params::rgba([frame.size[0], frame.size[1]]).to_bytes().into(),
        );
        resources.textures.insert(Binding::new(0, 2), frame);
    });
    let ir = check.run(&at(2, 3));
    let is_the_shader = |item: &&str| {
        ["var ", "fn $middle", "fn $main"].iter().any(|start| item.starts_with(start))
    };
    insta::assert_snapshot!(
        ir.split("\n\n")
            .map(|item| item.find("var %video").map_or(item, |at| &item[at..]))
            .filter(is_the_shader)
            .collect::<Vec<_>>()
            .join("\n\n")
    );
}

#[test]
fn the_uniform_has_dawns_layout() {
    let module = parse(include_str!("../../src/external.ir"));
    let ty =
        module.types.all().find(|&ty| module.type_name(ty) == "ExternalTextureParams").unwrap();
    let offsets = |is_chroma: bool| {
        let members = module.types.members(ty).iter();
        let members = members.filter(|it| module.names[it.name].starts_with("chroma") == is_chroma);
        members.map(|member| member.offset).collect::<Vec<_>>()
    };
    assert_eq!(
        offsets(false),
        [
            0, 4, 16, 64, 96, 128, 144, 160, 176, 184, 192, 200, 208, 216, 224, 232, 240, 248, 256,
            264, 272
        ]
    );
    assert_eq!(offsets(true), [8, 140, 156, 172]);
    assert_eq!(module.types.size(ty) as usize, Params::SIZE);
}

#[test]
fn a_refusal_names_the_variable() {
    let refusal = |pass: MultiplanarExternalTexture| {
        pass.run(&mut parse(SHADER)).unwrap_err().message().to_owned()
    };
    insta::assert_snapshot!(
        [MultiplanarExternalTexture::default(), at(1, 2), at(2, 2), at(2, 0)]
            .map(refusal)
            .join("\n")
    );
}

#[test]
fn ten_bit_black_and_white() {
    let rgb = |range, luma: u16| {
        let bytes = Params::p010([2, 2], YuvMatrix::Bt2020, range).to_bytes();
        let texel =
            [luma, 512, 512].map(|code| f32::from(code << 6) / 65535.0).into_iter().chain([1.0]);
        let channel = |column: &[[u8; 4]]| {
            column
                .iter()
                .zip(texel.clone())
                .map(|(&weight, value)| f32::from_le_bytes(weight) * value)
                .sum::<f32>()
        };
        bytes[16..64]
            .as_chunks()
            .0
            .chunks(4)
            .map(|column| (channel(column) * 4095.0).round() as i32)
            .collect::<Vec<_>>()
    };
    assert_eq!([rgb(Range::Limited, 64), rgb(Range::Full, 0)], [[0; 3]; 2]);
    assert_eq!([rgb(Range::Limited, 940), rgb(Range::Full, 1023)], [[4095; 3]; 2]);
}

#[test]
fn a_shader_that_uses_the_texture_uses_all_three_parts() {
    for body in ["_ = video;", "_ = textureDimensions(video);"] {
        let mut module = parse(&format!(
            "@group(0) @binding(0) var video: texture_external; @fragment fn main() {{ {body} }}"
        ));
        at(2, 3).run(&mut module).unwrap();
        let entry = module.entry_points().next().unwrap();
        assert_eq!(chiaro_ir::CallGraph::new(&module).reachable_globals(entry).len(), 3, "{body}");
    }
}

#[test]
fn free_bindings_avoid_the_module_and_those_that_are_taken() {
    let mut module = parse(SHADER);
    let pass = MultiplanarExternalTexture::at_free_bindings(&module, [Binding::new(0, 3)]);
    assert_eq!(pass, at(2, 4));
    assert_eq!(pass.run(&mut module).unwrap(), pass.bindings);
}

#[test]
fn two_entries_for_one_texture_are_refused() {
    let pass = at(2, 3).with_bindings([at(2, 3).bindings, at(4, 5).bindings].concat());
    let error = pass.run(&mut parse(SHADER)).unwrap_err();
    assert_eq!(error.message(), "the external texture at `@group(0) @binding(0)` has two entries");
}
