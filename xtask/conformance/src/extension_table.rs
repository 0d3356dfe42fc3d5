//! Makes the table of extensions in `docs/targets.md`, from what each target does with the shaders
//! of `tests/extensions/features`. `INSTA_UPDATE=always` rewrites a table that is stale.

use chiaro::ir::{Diagnostic, Extension, Module, Span};
use chiaro::{Dialect, Options, Shader, Target};
use chiaro_naga::naga31;

use crate::harness::naga;
use crate::{compile, root};

const TARGETS: [(Target, &str); 6] = [
    (Target::Spirv, "SPIR-V"),
    (Target::Msl, "MSL"),
    (Target::Hlsl, "HLSL"),
    (Target::Glsl, "GLSL"),
    (Target::Wgsl, "WGSL"),
    (Target::Amdgpu, "AMDGPU"),
];

#[test]
fn the_table_of_extensions_is_what_the_targets_do() {
    let names = TARGETS.map(|target| target.1).join(" | ");
    let head = format!("| Extension | {names} | To naga | From naga | Interpreter |");
    let rows: String = Extension::ALL.iter().map(|&extension| row(extension)).collect();
    chiaro_testing::manual::assert_table("targets.md", &head, &rows);
}

fn row(extension: Extension) -> String {
    let path = root().join(format!("tests/extensions/features/{extension}.wgsl"));
    let source = std::fs::read_to_string(&path).unwrap_or_else(|_| panic!("{path:?} is missing"));
    let module = compile::parse(&source).unwrap();
    let is_used = |module: &Module| module.extensions().iter().any(|used| used.0 == extension);
    assert!(is_used(&module), "{path:?} does not use its extension");

    let mut cells = vec![extension.description().to_owned()];
    cells.extend(TARGETS.map(|(target, name)| cell(name, compiled(&module, &source, target))));
    let exported = naga31::export(module.clone(), &Default::default(), &mut compile::pipeline());
    cells.push(cell("naga", exported.map(|module| naga::validate(&module).map(|_| None).unwrap())));
    let imported = naga::parse(&source).ok().and_then(|theirs| naga31::import(&theirs).ok());
    cells.push(if imported.as_ref().is_some_and(is_used) { "yes" } else { "no" }.into());
    let entry = module.entry_points().next().map(|entry| module.function_name(entry));
    let program = chiaro_interpreter::Program::new(&module, entry, &Default::default());
    cells.push(cell("the interpreter", program.map(|_| None)));
    format!("| {} |\n", cells.join(" | "))
}

/// Compiles each entry point. Returns the version that they need, if that is not the default.
fn compiled(module: &Module, source: &str, target: Target) -> Result<Option<String>, Diagnostic> {
    let version = |module: &Module, entry| {
        let options = Options::default().with_glsl(compile::glsl_options_for(source));
        let options = options.with_entry_point(module.function_name(entry));
        let shader = Shader::from_module(module.clone()).unwrap().with_dialect(Dialect::Wgpu);
        let output = shader.compile(target, &options);
        let output = output.map_err(|error| compile::first_error(error.diagnostics()).clone())?;
        Ok(output.requirements().version.as_deref().map(str::to_owned))
    };
    let plain = compile::parse("@compute @workgroup_size(1) fn main() {}").unwrap();
    let default = version(&plain, plain.entry_points().next().unwrap())?;
    let versions = module.entry_points().map(|entry| version(module, entry));
    let versions = versions.collect::<Result<Vec<_>, _>>()?;
    Ok(versions.into_iter().filter(|version| *version != default).max().flatten())
}

/// A refusal must be at a place in the shader, and name the target.
fn cell(target: &str, result: Result<Option<String>, Diagnostic>) -> String {
    match result {
        Ok(version) => version.unwrap_or("yes".into()),
        Err(error) => {
            let message = error.message();
            assert!(
                message.contains(target) && message.contains(" has no "),
                "{target}: {message}"
            );
            assert_ne!(error.span(), Span::NONE, "{message}");
            "no".into()
        }
    }
}
