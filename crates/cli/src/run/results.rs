//! What a run gives: saved files, printed lines and shown buffers.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{ErrorKind, Write as _};
use std::path::Path;

use chiaro::ir::Binding;
use chiaro::{Diagnostic, Severity, Source};
use chiaro_diagnostic::printable;
use chiaro_interpreter::png::{self, Transfer};
use chiaro_interpreter::{Resources, json, show};

use super::args::Run;
use super::data::{DataFile, Form};
use super::variables::{Role, Variable, Variables};
use crate::console::{Console, Failure, Outcome};
use crate::{files, paths};

/// The `--save` flags, checked before the run so that none of them wastes it.
pub(super) struct Saves<'a>(Vec<Save<'a>>);

struct Save<'a> {
    binding: Binding,
    path: &'a Path,
    contents: Contents<'a>,
}

#[derive(Clone, Copy)]
enum Contents<'a> {
    Bytes,
    Json(Variable<'a>),
    Texels,
    Png(Transfer),
}

impl<'a> Saves<'a> {
    pub(super) fn new(
        args: &'a Run,
        resources: &Resources,
        variables: &'a Variables,
    ) -> Outcome<Self> {
        let mut saves = Vec::new();
        for (key, DataFile { path, form }) in &args.saves {
            let binding = variables.binding(key, &[Role::Buffer, Role::Texture])?;
            let refuse = |problem| Err(variables.console.usage(problem));
            let is_texture = resources.textures.contains_key(&binding)
                || variables
                    .used()
                    .any(|it| it.binding() == Some(binding) && it.texture().is_some());
            let contents = match form {
                Some(Form::Png(transfer)) if is_texture => Contents::Png(*transfer),
                None if is_texture && paths::extension(path).is_empty() => {
                    Contents::Png(Transfer::None)
                }
                Some(Form::Raw) if is_texture => Contents::Texels,
                None if is_texture && paths::extension(path) == "bin" => Contents::Texels,
                _ if is_texture => {
                    return refuse(format!("{key} is a texture, which is saved as .png or .bin"));
                }
                _ if !resources.buffers.contains_key(&binding) => {
                    return refuse(format!(
                        "there is no `--buffer` or `--texture` for {key} to save"
                    ));
                }
                Some(Form::Png(_)) => {
                    return refuse(format!(
                        "{key} is a buffer, which is saved as .json or as bytes"
                    ));
                }
                Some(Form::Json) => match variables.taking(Some(binding), Role::Buffer) {
                    Some(variable) => Contents::Json(variable),
                    None => {
                        return refuse(format!(
                            "the shader has no variable for {key}, so its JSON has no type"
                        ));
                    }
                },
                Some(Form::Raw) | None => Contents::Bytes,
            };
            saves.push(Save { binding, path, contents });
        }
        Ok(Self(saves))
    }

    /// Writes every file, or none if a result does not fit its form.
    pub(super) fn write(&self, resources: &Resources, variables: &Variables) -> Outcome {
        let console = variables.console;
        let encode = |save: &Save| {
            let fail = |error| console.fail(Failure::Refused, save.path.display(), error);
            save.encode(resources, console).map_err(fail)
        };
        let all = self.0.iter().map(encode).collect::<Outcome<Vec<_>>>()?;
        self.0
            .iter()
            .zip(all)
            .try_for_each(|(save, bytes)| files::write(Some(save.path), &bytes, console))
    }

    /// The writable buffers that are not saved, as text. A texture that is not gets a note.
    pub(super) fn show_others(&self, resources: &Resources, variables: &Variables) -> String {
        let mut shown = String::new();
        for variable in variables.used().filter(|variable| variable.is_writable()) {
            let (name, binding) =
                (printable(variable.name()), variable.binding().unwrap_or_default());
            if self.0.iter().any(|save| save.binding == binding) {
                continue;
            }
            if let Some(bytes) = resources.buffers.get(&binding) {
                let _ = writeln!(shown, "{name} = {}", show(variable.module, variable.ty(), bytes));
            } else {
                variables
                    .console
                    .note(&format!("`--save {name}=FILE.png` would keep the texture `{name}`"));
            }
        }
        shown
    }
}

impl Save<'_> {
    fn encode<'r>(
        &self,
        resources: &'r Resources,
        console: &Console,
    ) -> Result<Cow<'r, [u8]>, Diagnostic> {
        let buffer = || &resources.buffers[&self.binding];
        let image = || &resources.textures[&self.binding];
        Ok(match self.contents {
            Contents::Bytes => buffer().into(),
            Contents::Json(it) => {
                json::from_bytes(it.module, it.global, buffer())?.into_bytes().into()
            }
            Contents::Texels => (&image().levels[0]).into(),
            Contents::Png(transfer) => {
                let help = "a .bin file takes the texels as they are";
                let encoded =
                    png::encode(image(), transfer).map_err(|error| error.with_help(help))?;
                if encoded.clamped > 0 {
                    let message = format!(
                        "a PNG holds 0 to 1, so {} of its texels were clamped",
                        encoded.clamped
                    );
                    let warning = Diagnostic::new(Severity::Warning, message).with_help(help);
                    console.report(&Source::new(&self.path.to_string_lossy(), ""), &[warning]);
                }
                encoded.file.into()
            }
        })
    }
}

/// Writes text for people as it comes: to standard output, unless a saved file goes there.
pub(super) struct Printer<'a> {
    console: &'a Console,
    is_output_taken: bool,
    outcome: std::io::Result<()>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &Run, console: &'a Console) -> Self {
        let saved = args.saves.iter().map(|(_, file)| &*file.path);
        Self { console, is_output_taken: files::take_standard_output(saved), outcome: Ok(()) }
    }

    /// Writes one message of `debugPrintf`, and ends its line.
    pub(super) fn print(&mut self, message: &str) {
        let mut text = String::new();
        for line in message.strip_suffix('\n').unwrap_or(message).split('\n') {
            text += &line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            text.push('\n');
        }
        self.write(&text);
    }

    fn write(&mut self, text: &str) {
        if self.is_output_taken {
            self.console.say(text);
        } else if self.outcome.is_ok() {
            self.outcome = std::io::stdout().write_all(text.as_bytes());
        }
    }

    /// Writes the last text, and reports it if any could not be written.
    pub(super) fn finish(mut self, text: &str) -> Outcome {
        self.write(text);
        match self.outcome {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(self.console.usage(format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }
}
