//! Rewrites a shader that samples video into one with plain textures, for an engine whose graphics
//! API has no `texture_external`.
//!
//! ```sh
//! cargo run -p chiaro-example-one-pass
//! ```

use std::error::Error;

use chiaro_multiplanar_external_texture::{MultiplanarExternalTexture, Planes, Transform};

fn main() -> Result<(), Box<dyn Error>> {
    let (wgsl, added) = without_external_textures(include_str!("video.wgsl"))?;
    for Planes { texture, plane_1, params } in added {
        println!("// Bind luma at {texture}, chroma at {plane_1},");
        println!("// and the bytes of a `Params` at {params}.");
    }
    print!("{wgsl}");
    Ok(())
}

/// The new shader, and the three bindings that each external texture has become.
fn without_external_textures(source: &str) -> Result<(String, Vec<Planes>), Box<dyn Error>> {
    let parsed = chiaro_wgsl_reader::parse(source)
        .map_err(|errors| errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))?;
    let mut module = parsed.module;

    let pass = MultiplanarExternalTexture::at_free_bindings(&module, []);
    let added = pass.run(&mut module)?;

    // `print` only writes the module. It runs no pass of its own.
    let output = chiaro_wgsl_writer::print(&module, &Default::default())?;
    Ok((output.text, added))
}

#[test]
fn the_result_is_wgsl_with_plain_textures() {
    let (wgsl, added) = without_external_textures(include_str!("video.wgsl")).unwrap();
    assert!(chiaro_wgsl_reader::parse(&wgsl).is_ok() && !wgsl.contains("texture_external"));
    let numbers = added.iter().map(|it| [it.texture, it.plane_1, it.params].map(|at| at.binding));
    assert_eq!(numbers.collect::<Vec<_>>(), [[0, 2, 3]]);
}
