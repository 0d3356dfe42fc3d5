//! What a host relies on: stages that fit each other, and a full account of what it must do.

mod flat;
mod pipelines;
mod reflection;
mod requirements;
mod stages_apart;

use chiaro::{Options, Output, Shader, Target};

fn shader(source: &str) -> Shader {
    Shader::from_wgsl(source).unwrap_or_else(|error| panic!("{}", error.render("shader", source)))
}

/// Compiles one entry point, with default options.
#[track_caller]
fn entry(source: &str, name: &str, target: Target) -> Output {
    let output = shader(source).compile(target, &Options::default().with_entry_point(name));
    output.unwrap_or_else(|error| panic!("{}", error.render("shader", source)))
}

/// The lines of an output that contain `part`, trimmed.
fn lines_with<'o>(output: &'o Output, part: &str) -> Vec<&'o str> {
    output.text().unwrap().lines().filter(|line| line.contains(part)).map(str::trim).collect()
}

/// Each resource of an entry point as its role, binding and slot.
fn slots(output: &Output, entry: usize) -> Vec<String> {
    let resources = output.requirements().entry_points[entry].resources.iter();
    let describe = |it: &chiaro::requirements::Resource| {
        let binding =
            it.binding.map_or(String::new(), |at| format!(" {}:{}", at.group, at.binding));
        let space = it.space.map_or(String::new(), |space| format!("{space}:"));
        let slot = it.slot.map_or("-".into(), |slot| slot.to_string());
        format!("{:?}{binding} at {space}{slot}", it.role)
    };
    resources.map(describe).collect()
}
