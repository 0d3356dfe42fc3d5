//! The buffers, textures and samplers that the flags give.

use std::collections::BTreeMap;
use std::path::Path;

use chiaro::ir::{Access, Binding, Texture};
use chiaro::{Diagnostic, Source};
use chiaro_interpreter::png::{self, Transfer};
use chiaro_interpreter::{Image, Resources, json};

use super::args::{Run, default_sampler};
use super::data::{Data, DataFile, Form, is_number};
use super::variables::{Role, Variable, Variables};
use crate::console::{Console, Failure, Outcome};
use crate::{files, paths};

/// The most that `zeros:N` gives.
const MAX_ZEROS: usize = 1 << 30;

pub(super) fn given(args: &Run, variables: &Variables) -> Outcome<Resources> {
    let console = variables.console;
    let is_array = |it: &Variable| it.module.types.binding_array_length(it.ty()).is_some();
    if let Some(array) = variables.used().find(is_array) {
        let error = array.error("is a binding array, which `chiaro run` cannot bind");
        return Err(variables.refuse(error.with_note("the library `chiaro-interpreter` can")));
    }
    let mut resources = Resources::default();
    let twice = |what, binding| console.usage(format!("two {what} are given for {binding}"));
    for (key, data) in &args.buffers {
        let binding = variables.binding(key, &[Role::Buffer])?;
        let bytes = bytes(data, variables.taking(Some(binding), Role::Buffer), key, console)?;
        if resources.buffers.insert(binding, bytes).is_some() {
            return Err(twice("buffers", binding));
        }
    }
    if let Some(data) = &args.immediate {
        let variable = variables.taking(None, Role::Immediate);
        resources.immediate = bytes(data, variable, "the immediate data", console)?;
    }
    for (key, sampler) in &args.samplers {
        let binding = variables.binding(key, &[Role::Sampler])?;
        if resources.samplers.insert(binding, *sampler).is_some() {
            return Err(twice("samplers", binding));
        }
    }
    let mut textures = BTreeMap::<Binding, Vec<&Data>>::new();
    for (key, data) in &args.textures {
        textures.entry(variables.binding(key, &[Role::Texture])?).or_default().push(data);
    }
    for (binding, layers) in textures {
        let variable = variables.taking(Some(binding), Role::Texture);
        let Some((variable, texture)) = variable.and_then(|it| Some((it, it.texture()?))) else {
            return Err(console.usage(format!("the shader has no texture at {binding}")));
        };
        let image = match layers[..] {
            [Data::Zeros(size)] => {
                blank(variable, texture, texture_size(size, console)?, variables)?
            }
            _ => pictures(texture, &layers, console)?,
        };
        resources.textures.insert(binding, image);
    }
    Ok(resources)
}

/// Adds the samplers that no flag gave, and a blank for each texture that is only written, if the
/// given textures agree on a size.
pub(super) fn add_defaults(resources: &mut Resources, variables: &Variables) -> Outcome {
    let mut sizes: Vec<_> = resources.textures.values().map(|image| image.size).collect();
    sizes.dedup();
    for variable in variables.used() {
        let Some(binding) = variable.binding() else { continue };
        if variable.role() == Some(Role::Sampler) {
            resources.samplers.entry(binding).or_insert_with(default_sampler);
        } else if let (Some(texture), &[size]) = (variable.texture(), &sizes[..])
            && variable.texel_access() == Some(Access::Write)
            && !resources.textures.contains_key(&binding)
        {
            resources.textures.insert(binding, blank(variable, texture, size, variables)?);
        }
    }
    Ok(())
}

/// Reports each variable that was given nothing, with the flag that would give it.
pub(super) fn refuse_missing(args: &Run, resources: &Resources, variables: &Variables) -> Outcome {
    let mut outcome = Ok(());
    for variable in variables.used() {
        let (name, binding) = (variable.name(), variable.binding().unwrap_or_default());
        let (what, help) = match variable.role() {
            Some(Role::Buffer) if !resources.buffers.contains_key(&binding) => {
                ("buffer", format!("`--buffer {name}=FILE.json` or `--buffer {name}=zeros:BYTES`"))
            }
            Some(Role::Texture) if !resources.textures.contains_key(&binding) => {
                ("texture", format!("`--texture {name}=FILE.png` or `--texture {name}=zeros:WxH`"))
            }
            Some(Role::Immediate) if args.immediate.is_none() => {
                ("immediate data", "`--immediate FILE.json`".into())
            }
            _ => continue,
        };
        let error = variable.error(&format!("was given no {what}"));
        outcome = Err(variables.refuse(error.with_help(format!("add {help}"))));
    }
    outcome
}

/// The bytes for a buffer or for the immediate data, which messages call `what`.
fn bytes(
    data: &Data,
    variable: Option<Variable>,
    what: impl std::fmt::Display,
    console: &Console,
) -> Outcome<Vec<u8>> {
    let (name, text) = match data {
        Data::Zeros(count) => {
            let Ok(count @ ..=MAX_ZEROS) = count.parse() else {
                let message = format!("`zeros:` takes a number of bytes, at most {MAX_ZEROS}");
                return Err(console.usage(message));
            };
            return Ok(vec![0; count]);
        }
        Data::Inline(text) if Path::new(text).is_file() => {
            let error = Diagnostic::error("this name of a file reads as JSON")
                .with_help("put `./` before it for the file, or a space for the JSON");
            return Err(console.fail(Failure::Usage, text, error));
        }
        Data::Inline(text) => ("<command line>".into(), text.clone()),
        Data::File(DataFile { path, form }) => match form {
            Some(Form::Json) => (name_of(path), files::read_text(path, console)?),
            Some(Form::Raw | Form::Png(_)) | None => return raw(path, *form, console),
        },
    };
    let Some(Variable { module, global }) = variable else {
        return Err(console
            .usage(format!("the shader has no variable for {what}, so its JSON has no type")));
    };
    json::to_bytes(module, global, &text).map_err(|error| {
        console.report(&Source::new(&name, &text), &[error]);
        Failure::Refused
    })
}

fn name_of(path: &Path) -> String {
    if paths::is_standard(path) { "<stdin>".into() } else { path.to_string_lossy().into() }
}

/// The bytes of a file, unless they were more likely meant as something else.
fn raw(path: &Path, form: Option<Form>, console: &Console) -> Outcome<Vec<u8>> {
    let bytes = files::read(path, console)?;
    let shown = paths::shown(path);
    let (problem, other) = match form {
        Some(Form::Png(_)) => ("a buffer cannot take a PNG", "`--texture` for a texture".into()),
        None if looks_like_json(&bytes) => (
            "this looks like JSON, but its name does not say so",
            format!("`json:{shown}` for JSON"),
        ),
        Some(Form::Raw | Form::Json) | None => return Ok(bytes),
    };
    let error = Diagnostic::error(problem)
        .with_help(format!("write {other}, or `raw:{shown}` for its bytes"));
    Err(console.fail(Failure::Usage, name_of(path), error))
}

/// Whether the bytes are the text of a list or an object, or a line with a number. Only the start
/// of a long file is looked at.
fn looks_like_json(bytes: &[u8]) -> bool {
    const START: usize = 1024;
    let (text, _) = chiaro_folders::decode(&bytes[..bytes.len().min(START)]);
    let is_text = text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace());
    let is_closed = bytes.len() > START || text.trim_end().ends_with([']', '}']);
    is_text && is_closed && text.trim_start().starts_with(['[', '{'])
        || text.ends_with('\n') && is_number(&text)
}

/// The WxH or WxHxD of `zeros:`.
fn texture_size(text: &str, console: &Console) -> Outcome<[u32; 3]> {
    match text.split('x').map(str::parse).collect::<Result<Vec<u32>, _>>() {
        Ok(sizes) if (2..=3).contains(&sizes.len()) => {
            Ok(std::array::from_fn(|axis| sizes.get(axis).copied().unwrap_or(1)))
        }
        _ => Err(console.usage("for a texture, `zeros:` takes WxH or WxHxD, as in zeros:640x480")),
    }
}

fn blank(
    variable: Variable,
    texture: Texture,
    size: [u32; 3],
    variables: &Variables,
) -> Outcome<Image> {
    png::blank(texture, size).map_err(|error| {
        variables.refuse(variable.error(&format!("cannot be made: {}", error.message())))
    })
}

fn pictures(texture: Texture, layers: &[&Data], console: &Console) -> Outcome<Image> {
    let picture = |data: &&Data| match data.file()? {
        DataFile { path, form: None } => Some((path.clone(), Transfer::None)),
        DataFile { path, form: Some(Form::Png(transfer)) } => Some((path.clone(), *transfer)),
        DataFile { form: Some(Form::Raw | Form::Json), .. } => None,
    };
    let Some(layers) = layers.iter().map(picture).collect::<Option<Vec<_>>>() else {
        return Err(console.usage("`--texture` takes a PNG for each layer, or one `zeros:WxH`"));
    };
    let transfer = layers[0].1;
    if layers.iter().any(|layer| layer.1 != transfer) {
        return Err(
            console.usage("`srgb:` must stand before all layers of a texture, or before none")
        );
    }
    let read = layers.iter().map(|(path, _)| files::read(path, console));
    png::decode(texture, &read.collect::<Outcome<Vec<_>>>()?, transfer)
        .map_err(|(at, error)| console.fail(Failure::Refused, name_of(&layers[at].0), error))
}
