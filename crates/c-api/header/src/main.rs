//! Prints the header of the C library. `cargo xtask c-library` compares it with `include/chiaro.h`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config);
    builder.with_src(folder.join("../src/lib.rs")).generate()?.write(std::io::stdout());
    Ok(())
}
