//! Runs the program.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use chiaro_diagnostic::Diagnostic;
use chiaro_ir::Stage;

use crate::directives::is_in_word;
use crate::{Options, copies};

const PROGRAM: &str = "glslangValidator";

/// Ray queries and mesh shaders need SPIR-V 1.4, which Vulkan 1.2 is the first to have. With Vulkan 1.3,
/// what `discard` becomes would depend on glslang's version.
const ENVIRONMENT: &str = "vulkan1.2";

const INSTALL: &str = "install it with `apt install glslang-tools`, `dnf install glslang` or \
    `brew install glslang`, or with the Vulkan SDK; if it is not on PATH, name it with `--glslang` \
    or the option `program`";

/// What came of running the program.
pub(crate) struct Run {
    pub(crate) program: String,
    pub(crate) status: ExitStatus,
    /// All that it printed. The copies are named without their folder.
    pub(crate) printed: String,
    /// It is `None` if the program failed, or wrote nothing.
    pub(crate) binary: Option<Vec<u8>>,
}

/// Refuses a macro that glslang would cut short, or take for something else.
pub(crate) fn check_macros(options: &Options) -> Result<(), Diagnostic> {
    for (name, value) in &options.macros {
        if !name.chars().all(is_in_word) || !name.starts_with(|c: char| !c.is_ascii_digit()) {
            let error = Diagnostic::error(format!("`{name}` cannot be the name of a macro"));
            return Err(error.with_note("a name is made of ASCII letters, digits and underscores"));
        }
        if value.contains(['\n', '\r', '\0']) || value.ends_with('\\') {
            return Err(Diagnostic::error(format!(
                "the value of `{name}` must be one line of text"
            )));
        }
    }
    Ok(())
}

/// Compiles the first of the texts, which may include the others.
pub(crate) fn run(texts: &[String], stage: Stage, options: &Options) -> Result<Run, Diagnostic> {
    let folder = write_copies(texts).map_err(|error| {
        Diagnostic::error(format!("cannot write a temporary file for glslang: {error}"))
    })?;
    let result = folder.path().join("result.spv");
    let program = options.program.as_deref().unwrap_or(Path::new(PROGRAM));
    let output = Command::new(program)
        .args(["-V", "--target-env", ENVIRONMENT, "-g", "-S", stage_name(stage)])
        .args(options.macros.iter().map(|(name, value)| format!("-D{name}={value}")))
        .arg("-o")
        .args([&result, &folder.path().join(copies::name(0))])
        .stdin(Stdio::null())
        .output()
        .map_err(|error| cannot_run(program, &error))?;
    let mut printed = [output.stdout, output.stderr].map(|it| lossy(&it)).join("\n");
    // On Windows, glslang spells the folder in both ways.
    let prefix = folder.path().join("").to_string_lossy().into_owned();
    for spelling in [prefix.replace('\\', "/"), prefix] {
        printed = printed.replace(&spelling, "");
    }
    let binary = output.status.success().then(|| std::fs::read(result).ok()).flatten();
    Ok(Run { program: program.display().to_string(), status: output.status, printed, binary })
}

fn write_copies(texts: &[String]) -> io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("chiaro-").tempdir()?;
    for (index, text) in texts.iter().enumerate() {
        std::fs::write(folder.path().join(copies::name(index)), text)?;
    }
    Ok(folder)
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vert",
        Stage::Fragment => "frag",
        Stage::Compute => "comp",
        Stage::Task => "task",
        Stage::Mesh => "mesh",
    }
}

fn cannot_run(program: &Path, error: &io::Error) -> Diagnostic {
    let program = program.display();
    let problem = if error.kind() == ErrorKind::NotFound {
        format!("`{program}` was not found")
    } else {
        format!("`{program}` cannot be run: {error}")
    };
    Diagnostic::error(format!("reading GLSL needs glslang, and {problem}")).with_help(INSTALL)
}
