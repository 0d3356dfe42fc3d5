//! The IR's own tests. They need no front end: their inputs are in the text form.

mod analyses;
mod building;
mod editing;
mod extensions;
mod text;
mod types;
mod verifier;

use chiaro_ir::{Diagnostic, Function, Module, Value};

/// The cases of a file, each with its title. A case starts at a line `// === TITLE`.
fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("// === ").skip(1).map(|case| case.split_once('\n').unwrap())
}

/// For each case of a file, the error that it must give and the line that the error points to.
fn refusals(file: &str) -> String {
    let describe = |(title, text): (&str, &str)| {
        let Err(error) = Module::parse(text) else { panic!("`{title}` is accepted") };
        format!("{title}\n  {}\n{}", error.message(), place(&error, text))
    };
    cases(&file.replace("\r\n", "\n")).map(describe).collect::<Vec<_>>().join("\n")
}

fn place(error: &Diagnostic, text: &str) -> String {
    if error.span().is_none() {
        return String::new();
    }
    let start = text[..error.span().range().start].rfind('\n').map_or(0, |end| end + 1);
    format!("  at: {}\n", text[start..].lines().next().unwrap_or("the end").trim())
}

fn function(module: &Module, name: &str) -> Function {
    module.functions().find(|&it| module.function_name(it) == name).unwrap()
}

/// The variable, parameter or instruction with this name.
fn value(module: &Module, name: &str) -> Value {
    module.values().map(|(value, _)| value).find(|&it| module.name_str(it) == Some(name)).unwrap()
}
