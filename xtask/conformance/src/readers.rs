//! Reads the cases that are in SPIR-V or GLSL.
//!
//! The source of a case is text, so such a case has a first line that stands for its shader: the
//! bytes of a binary in hexadecimal, or the path of a GLSL file. The lines after it may hold
//! directives. `// fixed: 0=6 1=2` gives values to the specialisation constants that cannot be
//! overrides.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use chiaro_diagnostic::Diagnostic;
use chiaro_ir::Stage;
use chiaro_spirv_reader::{Options, Parsed};

use crate::compile;

const SPIRV: &str = "SPIR-V ";
const GLSL: &str = "GLSL ";

/// What the verifier says of a module, and what the reader says if its own module does not verify.
const INTERNAL: [&str; 2] = ["invalid IR", "fails verification"];

/// The start of the line that gives the fixed constants.
pub const FIXED: &str = "// fixed: ";

/// The source of a case that is this binary.
pub fn spirv_text(binary: &[u8]) -> String {
    format!("{SPIRV}{}\n", hex::encode(binary))
}

/// The source of a case that is this GLSL file.
pub fn glsl_text(path: &Path) -> String {
    format!("{GLSL}{}\n", path.display())
}

/// The binary for which a source stands, if it stands for one.
pub fn binary(source: &str) -> Option<Vec<u8>> {
    hex::decode(source.lines().next()?.strip_prefix(SPIRV)?).ok()
}

/// Chiaro's refusal of a shader, as against a fault of the harness or of a checker.
#[derive(Debug)]
pub struct Refusal(pub Diagnostic);

impl Refusal {
    /// Whether it reports a fault of Chiaro's own, and so names no cause in the shader.
    pub fn is_internal(&self) -> bool {
        let texts = self.0.notes().iter().map(String::as_str).chain([self.0.message()]);
        texts.chain(self.0.help()).any(|text| INTERNAL.iter().any(|it| text.contains(it)))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.message())?;
        self.0.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl std::error::Error for Refusal {}

/// Reads and verifies a source that stands for SPIR-V or GLSL. Returns `None` for any other. The
/// error is a [`Refusal`] if the reader refuses the shader.
pub fn read(source: &str) -> Option<Result<Parsed>> {
    let parsed = match (binary(source), source.lines().next()?.strip_prefix(GLSL)) {
        (Some(binary), _) => options(source).and_then(|it| read_spirv(&binary, &it)),
        (_, Some(path)) => remembered(source, || read_glsl(Path::new(path), &options(source)?)),
        (None, None) => return None,
    };
    Some(parsed.and_then(|parsed| {
        parsed.module.verify().context("the reader's module does not verify")?;
        Ok(parsed)
    }))
}

/// glslang is slow to start, so a source that it has taken is read only once in a run.
fn remembered(source: &str, read: impl FnOnce() -> Result<Parsed>) -> Result<Parsed> {
    static READ: Mutex<BTreeMap<String, Parsed>> = Mutex::new(BTreeMap::new());
    let all = || READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(parsed) = all().get(source) {
        return Ok(parsed.clone());
    }
    let parsed = read()?;
    all().insert(source.into(), parsed.clone());
    Ok(parsed)
}

fn options(source: &str) -> Result<Options> {
    let line = source.lines().find_map(|line| line.strip_prefix(FIXED)).unwrap_or_default();
    let pairs = line.split_whitespace().map(|pair| {
        let (id, value) = pair.split_once('=').with_context(|| format!("`{pair}` has no `=`"))?;
        Ok((id.parse()?, value.parse()?))
    });
    Ok(Options::default().with_fixed_constants(pairs.collect::<Result<_>>()?))
}

fn read_spirv(binary: &[u8], options: &Options) -> Result<Parsed> {
    Ok(chiaro_spirv_reader::read(binary, options).map_err(|error| Refusal(error.diagnostic))?)
}

fn read_glsl(path: &Path, options: &Options) -> Result<Parsed> {
    let stage = match path.extension().and_then(|ending| ending.to_str()) {
        Some("vert") => Stage::Vertex,
        Some("frag") => Stage::Fragment,
        Some("comp") => Stage::Compute,
        _ => bail!("{} names no stage", path.display()),
    };
    let options =
        chiaro_glsl_reader::Options::default().with_path(path).with_spirv(options.clone());
    match chiaro_glsl_reader::read(&std::fs::read_to_string(path)?, stage, &options) {
        Ok(parsed) => Ok(parsed.spirv),
        // A missing glslang is no refusal of the shader.
        Err(error) if error.is_io => Err(error.into()),
        Err(error) => Err(Refusal(compile::first_error(&error.diagnostics).clone()).into()),
    }
}

#[test]
fn invalid_ir_names_no_cause() {
    let refusal = || Diagnostic::error("sparse textures are not supported");
    assert!(!Refusal(refusal()).is_internal());
    assert!(Refusal(refusal().with_note("invalid IR: no type")).is_internal());
    assert!(Refusal(Diagnostic::error("invalid IR: no type")).is_internal());
    assert!(Refusal(Diagnostic::error("the shader fails verification: no type")).is_internal());
}
