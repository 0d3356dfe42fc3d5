//! WESL: Bevy's shaders beside the peers, and how a compile grows with the number of files.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use chiaro::wesl::{Memory, Project};
use chiaro::{Options, ReadOptions, Shader, Target};
use chiaro_bench::{interleaved, root};

use crate::heap::measure;
use crate::speed::BUDGET;

/// Runs `benches/wesl`. The wesl crate asks for a newer Rust than it needs.
pub(crate) fn bevy(corpus: &Path) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--ignore-rust-version", "--manifest-path"]);
    cargo
        .arg(root().join("benches/wesl/Cargo.toml"))
        .arg("--target-dir")
        .arg(root().join("target"));
    ensure!(cargo.arg("--").arg(corpus).status()?.success(), "`benches/wesl` failed");
    Ok(())
}

/// The text of the file with this number, and the import and the term that it adds to the root.
type Shape = fn(usize) -> [String; 3];

const SHAPES: [(&str, Shape); 5] = [
    ("named imports", |at| {
        [
            function(&format!("f{at}"), "x"),
            format!("import package::m{at}::f{at};"),
            format!("f{at}(x)"),
        ]
    }),
    ("wildcards", |at| {
        [
            function(&format!("f{at}"), "x"),
            format!("import package::m{at}::*;"),
            format!("f{at}(x)"),
        ]
    }),
    ("one name in all", |at| [function("f", "x"), String::new(), format!("package::m{at}::f(x)")]),
    ("features", |at| {
        let text = format!("@if(F{at}) {} @else {}", function("f", "x"), function("f", "2 * x"));
        [text, format!("import package::m{at}::f as f{at};"), format!("f{at}(x)")]
    }),
    ("depth of imports", |at| {
        let value =
            at.checked_sub(1).map_or("x".into(), |before| format!("super::m{before}::f(x)"));
        [function("f", &value), String::new(), String::new()]
    }),
];

fn function(name: &str, value: &str) -> String {
    format!("fn {name}(x: u32) -> u32 {{ return {value} + 1; }}")
}

fn files(count: usize, shape: Shape) -> Memory {
    let (mut files, mut imports, mut body) = (Memory::default(), String::new(), String::new());
    for (at, [text, import, term]) in (0..count).map(shape).enumerate() {
        files = files.with_file(&format!("m{at}.wesl"), &text);
        imports += &import;
        body.extend((!term.is_empty()).then(|| format!("x += {term};\n")));
    }
    if body.is_empty() {
        body = format!("x = package::m{}::f(x);", count - 1);
    }
    let root = "@group(0) @binding(0) var<storage, read_write> x: u32; @compute @workgroup_size(1) fn main()";
    files.with_file("main.wesl", &format!("{imports}{root} {{ {body} }}"))
}

pub(crate) fn growth(_: &Path) -> Result<()> {
    println!("{:<24}{:>8}{:>8}", "100 and 1,000 files", "time", "memory");
    let compile = |files: &Memory| {
        let shader =
            Shader::from_wesl(&Project::new(files), "package::main", &ReadOptions::default())?;
        Ok(shader.compile(Target::Spirv, &Options::default())?.to_bytes().len())
    };
    for (name, shape) in SHAPES {
        let [small, large] = [100, 1000].map(|count| files(count, shape));
        let (less, more) = (measure(|| compile(&small))?, measure(|| compile(&large))?);
        let [short, long] =
            interleaved(BUDGET * 2, [&mut || drop(compile(&small)), &mut || drop(compile(&large))]);
        println!("  {name:<22}{:>8.1}{:>8.1}", long / short, more.peak as f64 / less.peak as f64);
    }
    Ok(())
}
