//! The checked-in IR of the helpers is that of their WGSL.

use std::fs;

#[test]
fn the_ir_is_fresh() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/external.ir");
    let ir = chiaro_testing::parse(include_str!("../../src/external.wgsl")).to_string();
    let is_fresh = || fs::read_to_string(path).unwrap().replace("\r\n", "\n") == ir;
    if std::env::var_os("CHIARO_CODEGEN").is_some() && !is_fresh() {
        fs::write(path, &ir).unwrap();
    }
    assert!(is_fresh(), "src/external.ir is stale: run `cargo xtask codegen`");
}
