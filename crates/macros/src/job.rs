//! A shader that a macro has read, with its options.

use std::path::PathBuf;

use chiaro::bindings::Language;
use chiaro::wesl::Folders;
use chiaro::{Options, OptionsFile, Output, Shader, Source, Target};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Error, LitStr, Result};

use crate::arguments::Arguments;

pub(crate) struct Job {
    shader: Shader,
    options: Options,
    /// All that was read, each from the root of the file system.
    files: Vec<PathBuf>,
    /// That of the shader's path, where messages are shown.
    span: Span,
}

impl Job {
    pub(crate) fn load(arguments: &Arguments) -> Result<Self> {
        let mut options =
            arguments.options.as_ref().map_or(Ok(Options::default()), read_options)?;
        for (key, value) in &arguments.overrides {
            options = options.with_override(key, *value);
        }
        if let Some(entry) = &arguments.entry {
            options = options.with_entry_point(entry.value());
        }
        let mut packages = Folders::default();
        for (name, folder) in &arguments.packages {
            if !resolve(folder).is_dir() {
                let message = format!("{} is no folder", resolve(folder).display());
                return Err(Error::new(folder.span(), message));
            }
            packages = packages.with_package(name, resolve(folder));
        }
        let span = arguments.path.span();
        let loaded = Shader::load(resolve(&arguments.path), &packages, &arguments.reading);
        let shader = loaded.shader.map_err(|error| refusal(span, &error))?;
        let files = loaded.files.into_iter().chain(arguments.options.iter().map(resolve)).collect();
        Ok(Self { shader, options, files, span })
    }

    pub(crate) fn compile(&self, target: Target) -> Result<Output> {
        self.shader.compile(target, &self.options).map_err(|error| refusal(self.span, &error))
    }

    pub(crate) fn bindings(&self) -> Result<TokenStream> {
        let text = self.shader.bindings(Language::Rust, &Default::default(), &self.options);
        Ok(text.map_err(|error| refusal(self.span, &error))?.parse()?)
    }

    /// Items that make Cargo follow the files, and that show the shader's warnings.
    pub(crate) fn ties(&self) -> TokenStream {
        let files = self.files.iter().map(|file| file.to_string_lossy());
        // A macro cannot warn in stable Rust, but the use of a deprecated item does.
        let source = self.shader.files().cloned().unwrap_or_default();
        let warnings = self.shader.warnings().iter().map(|warning| {
            let note = format!("\n{}", warning.render_in(&source));
            quote_spanned!(self.span => const _: () = { #[deprecated = #note] const SHADER: () = (); SHADER };)
        });
        quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)* #(#warnings)*)
    }
}

/// A path starts at the folder of the crate that is being built.
fn resolve(path: &LitStr) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path.value())
}

fn read_options(literal: &LitStr) -> Result<Options> {
    let (path, span) = (resolve(literal), literal.span());
    let cannot = |error| Error::new(span, format!("cannot read {}: {error}", path.display()));
    let (text, damage) = chiaro_folders::decode(&std::fs::read(&path).map_err(cannot)?);
    let read =
        || <OptionsFile>::from_file(&path, &text, &[("", ""); 0]).map_err(|it| it.diagnostic);
    let source = Source::new(&path.to_string_lossy(), &text);
    let file = damage.map_or_else(read, Err).map_err(|it| message(span, &it.render_in(&source)))?;
    Ok(file.options)
}

fn refusal(span: Span, error: &chiaro::Error) -> Error {
    match error.files() {
        Some(files) => message(span, &error.render_in(files)),
        None => message(span, &error.to_string()),
    }
}

/// rustc puts its own `error: ` before the text.
fn message(span: Span, rendered: &str) -> Error {
    Error::new(span, rendered.strip_prefix("error: ").unwrap_or(rendered))
}
