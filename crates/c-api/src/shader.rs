//! Reading a shader.

use std::ffi::{c_char, c_void};

use chiaro::{Error, Shader, Source};

use crate::call::{Report, attempt, conclude, record};
use crate::options::Settings;
use crate::pointers::{array, required, shown, string};
use crate::{chiaro_log, chiaro_options, chiaro_project};

/// The name of a shader that the host has given none.
const UNNAMED: &str = "shader";

/// A valid shader, from which any number of outputs can be made. It never changes, so threads may share it.
pub struct chiaro_shader {
    pub(crate) shader: Shader,
    name: String,
    /// The texts that its spans point into. The text is empty for SPIR-V that carries no source.
    pub(crate) files: Source,
}

impl chiaro_shader {
    fn new(read: Result<Shader, Error>, name: &str, text: &str) -> Result<Self, Report> {
        let files = read.as_ref().map_or_else(Error::files, Shader::files).cloned();
        let files = files.unwrap_or_else(|| Source::new(name, text));
        let shader = read.map_err(|error| Report::new(name, &files, error.diagnostics()))?;
        Ok(Self { shader, name: name.into(), files })
    }

    pub(crate) fn refusal(&self, error: &Error) -> Report {
        Report::new(&self.name, error.files().unwrap_or(&self.files), error.diagnostics())
    }
}

/// Reads and checks `size` bytes of WGSL, which need not end in a NUL. They are UTF-8, or UTF-16 after that
/// byte order mark. Messages show `name`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_read_wgsl(
    name: *const c_char,
    text: *const c_char,
    size: usize,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> Option<Box<chiaro_shader>> {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers each pointer, and `size` is that of `text`.
        let (name, bytes, settings) = unsafe {
            (shown(name, UNNAMED), array("text", text.cast(), size)?, Settings::new(options)?)
        };
        let (text, damage) = chiaro_folders::decode(bytes);
        let read = match damage {
            Some(error) => Err(error.into()),
            None => Shader::from_wgsl_with(&text, &settings.reading),
        };
        chiaro_shader::new(read, &name, &text)
    });
    with_warnings(outcome, log)
}

/// Links and checks one variant of the WESL module `root`, such as "package::main". The options' features and
/// constants choose the variant. The shader does not depend on the project afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_read_wesl(
    project: *mut chiaro_project,
    root: *const c_char,
    options: *const chiaro_options,
    log: *mut chiaro_log,
) -> Option<Box<chiaro_shader>> {
    // The resolver may use the same log, or free the project, so neither is borrowed while it runs.
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers each pointer.
        let (project, root, settings) =
            unsafe { (project.as_ref().cloned(), string("root", root)?, Settings::new(options)?) };
        let linked = required("project", project)?.link(&root, &settings.reading)?;
        let name = linked.source.name().to_owned();
        chiaro_shader::new(Shader::from_linked(linked), &name, "")
    });
    // SAFETY: the log is null or alive, and no other thread uses it.
    with_warnings(outcome, unsafe { log.as_mut() })
}

/// Reads and checks `size` bytes of SPIR-V, at any alignment and in either byte order. Messages show `name`,
/// which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_read_spirv(
    name: *const c_char,
    binary: *const c_void,
    size: usize,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> Option<Box<chiaro_shader>> {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers each pointer, and `size` is that of `binary`.
        let (name, bytes, settings) = unsafe {
            (shown(name, UNNAMED), array("binary", binary.cast(), size)?, Settings::new(options)?)
        };
        let read = Shader::from_spirv_with(bytes, &settings.file.spirv_in);
        chiaro_shader::new(read.map(|it| it.with_dialect(settings.reading.dialect)), &name, "")
    });
    with_warnings(outcome, log)
}

/// Frees a shader. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_shader_free(shader: Option<Box<chiaro_shader>>) {
    drop(shader);
}

fn with_warnings(
    outcome: Result<chiaro_shader, Report>,
    mut log: Option<&mut chiaro_log>,
) -> Option<Box<chiaro_shader>> {
    let read = conclude(outcome, log.as_deref_mut())?;
    record(&Report::new(&read.name, &read.files, read.shader.warnings()), log);
    Some(Box::new(read))
}
