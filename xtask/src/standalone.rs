//! `cargo xtask standalone`: checks that a pass works on its own from outside the workspace, and
//! that the facade builds only the features that are asked for.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{execute, root};

/// The passes to try. Each has the name of its folder, Rust code for the type and binding of a
/// variable that the pass will rewrite, and Rust code that constructs the pass.
const PASSES: [(&str, &str, &str); 4] = [
    (
        "packed-vec3",
        "(Type::vector(Scalar::F32, 3).pointer(AddressSpace::Storage, Access::Read), Some(Binding::new(0, 0)))",
        "pass::PackedVec3::default()",
    ),
    (
        "pad-array-elements",
        "(module.types.strided_array(Type::F32, Length::Fixed(4), 16).pointer(AddressSpace::Uniform, Access::Read), Some(Binding::new(0, 0)))",
        "pass::PadArrayElements::default()",
    ),
    (
        "multiplanar-external-texture",
        "(module.types.texture(Texture { dimension: Dimension::D2, class: TextureClass::External }), Some(Binding::new(0, 0)))",
        "pass::MultiplanarExternalTexture::at_free_bindings(&module, [])",
    ),
    (
        "pixel-local",
        "(module.define_struct(\"S\", &[(\"a\", Type::U32)]).pointer(AddressSpace::PixelLocal, Access::ReadWrite), None)",
        "pass::PixelLocal::default().with_member(0, 1, pass::Format::R32Uint)",
    ),
];
const OTHER_BACK_ENDS: [&str; 8] = [
    "chiaro-msl-writer",
    "chiaro-hlsl-writer",
    "chiaro-glsl-writer",
    "chiaro-wgsl-writer",
    "chiaro-c-like",
    "chiaro-amdgpu-writer",
    "naga",
    "serde",
];

pub(crate) fn run() -> Result<()> {
    let crates = root().join("crates");
    for (name, variable, value) in PASSES {
        let (ir, pass) = (crates.join("ir"), crates.join("transforms").join(name));
        let dependencies = format!(
            "chiaro-ir.path = {ir:?}\npass = {{ package = \"chiaro-{name}\", path = {pass:?} }}"
        );
        let main = include_str!("../templates/standalone.rs.in")
            .replace("PASS_VARIABLE", variable)
            .replace("PASS_VALUE", value);
        try_crate(&dependencies, &main, &["chiaro-wgsl-reader", "chiaro-spirv-writer"])?;
    }
    let facade = format!(
        "chiaro = {{ path = {:?}, default-features = false, features = [\"wgsl\", \"spirv\"] }}",
        crates.join("chiaro")
    );
    try_crate(
        &facade,
        "fn main() { chiaro::compile(\"\", chiaro::Target::Spirv, &Default::default()).unwrap(); }",
        &[],
    )
}

/// Builds and runs a crate outside the workspace. Fails if it depends on any of `barred` or of
/// [`OTHER_BACK_ENDS`].
fn try_crate(dependencies: &str, main: &str, barred: &[&str]) -> Result<()> {
    let directory = root().join("target/standalone");
    fs::create_dir_all(directory.join("src"))?;
    let package = "[package]\nname = \"standalone\"\nedition = \"2024\"\n[workspace]\n[profile.dev]\ndebug = false";
    fs::write(
        directory.join("Cargo.toml"),
        format!("{package}\n[dependencies]\n{dependencies}\n"),
    )?;
    fs::write(directory.join("src/main.rs"), main)?;
    fs::copy(root().join("Cargo.lock"), directory.join("Cargo.lock"))?;
    execute(Command::new(env!("CARGO")).args(["run", "--quiet"]).current_dir(&directory))?;
    let tree = Command::new(env!("CARGO"))
        .args(["tree", "--edges=normal,build", "--prefix=none"])
        .current_dir(&directory)
        .output()?;
    let names = String::from_utf8(tree.stdout)?;
    ensure!(tree.status.success() && names.contains("chiaro-ir"), "`cargo tree` failed");
    for name in names.lines().filter_map(|line| line.split(' ').next()) {
        ensure!(
            !barred.contains(&name) && !OTHER_BACK_ENDS.contains(&name),
            "`{name}` is built for\n{dependencies}"
        );
    }
    Ok(())
}
