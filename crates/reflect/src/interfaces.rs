//! Whether what one stage gives is what the next one takes.

use std::collections::BTreeMap;

use chiaro_ir::{BuiltinValue, Diagnostic, Interpolation, Module, Port, Span, Stage};

use crate::EntryPoint;
use crate::pipeline::Shader;

pub(crate) fn stage_name((module, function): Shader) -> &'static str {
    module[function].stage().unwrap_or(Stage::Vertex).name()
}

/// `first` is a vertex or mesh shader.
pub(crate) fn check_varyings(first: Shader, fragment: Shader) -> Result<(), Diagnostic> {
    let outputs: BTreeMap<u32, Port> = first.0.varyings(first.1).collect();
    let giver = format!("the {} shader `{}`", stage_name(first), first.0.function_name(first.1));
    for (location, input) in fragment.0.varyings(fragment.1) {
        let message = match outputs.get(&location) {
            Some(output) if output.feeds(&input, &fragment.0.types) => continue,
            None => format!("{giver} has no output at location {location}"),
            Some(output) => {
                let [given, taken] = difference((first.0, output), (fragment.0, &input));
                format!("location {location} is {taken} here, but {given} in {giver}")
            }
        };
        return Err(Diagnostic::error(message).at(input.span).with_note(
            "each input of a fragment shader needs an output with its location, type and interpolation",
        ));
    }
    if first.0[first.1].stage() == Some(Stage::Mesh) {
        check_primitive_index(first, fragment, &giver)?;
    }
    Ok(())
}

/// Says of an output and of an input what keeps the one from feeding the other.
fn difference(output: (&Module, &Port), input: (&Module, &Port)) -> [String; 2] {
    let ports = [output, input];
    if output.1.io.per_primitive != input.1.io.per_primitive {
        return ports.map(|(_, port)| {
            if port.io.per_primitive { "`@per_primitive`" } else { "for each vertex" }.into()
        });
    }
    let is_array = input.1.io.interpolation == Some(Interpolation::PerVertex);
    if is_array || output.1.ty != input.1.ty {
        return ports.map(|(module, port)| format!("`{}`", module.type_name(port.ty)));
    }
    ports.map(|(_, port)| {
        let (interpolation, sampling) = port.interpolation();
        format!("`@interpolate({interpolation}, {sampling})`")
    })
}

/// After a mesh shader, wgpu demands `primitive_index` of both stages or of neither.
fn check_primitive_index(mesh: Shader, fragment: Shader, giver: &str) -> Result<(), Diagnostic> {
    let find = |(module, function): Shader| {
        module.ports(function).find(|port| port.io.builtin() == Some(BuiltinValue::PrimitiveIndex))
    };
    let (message, span) = match (find(mesh), find(fragment)) {
        (None, Some(input)) => (format!("{giver} gives no `primitive_index`"), input.span),
        (Some(_), None) => (
            format!("{giver} gives a `primitive_index`, which this shader does not take"),
            fragment.0[fragment.1].span,
        ),
        (Some(_), Some(_)) | (None, None) => return Ok(()),
    };
    Err(Diagnostic::error(message)
        .at(span)
        .with_note("with a mesh shader, both stages have it or neither does"))
}

/// `span` is that of the mesh shader.
pub(crate) fn check_payload(
    task: &EntryPoint,
    mesh: &EntryPoint,
    span: Span,
) -> Result<(), Diagnostic> {
    let name = &task.name;
    let message = match (task.payload_size.filter(|_| task.stage == Stage::Task), mesh.payload_size)
    {
        (None, _) => format!("`{name}` is no task shader"),
        _ if mesh.stage != Stage::Mesh => format!("`{}` is no mesh shader", mesh.name),
        (Some(_), None) => {
            format!("this shader has no `@payload`, but follows the task shader `{name}`")
        }
        (Some(given), Some(taken)) if given != taken => {
            format!("the payload has {taken} bytes here, but {given} in the task shader `{name}`")
        }
        (Some(_), Some(_)) => return Ok(()),
    };
    Err(Diagnostic::error(message).at(span))
}
