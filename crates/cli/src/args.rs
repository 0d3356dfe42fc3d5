//! The command line's grammar.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::bindings::Bindings;
use crate::format::Format;
use crate::input::Language;
use crate::run::Run;

const EXAMPLES: &str = "Examples:
  chiaro check shaders/*.wgsl
  chiaro compile blur.wgsl -o blur.spv
  chiaro compile blur.wgsl --to msl --entry main --override radius=4
  chiaro compile shaders/*.wgsl --to spirv --to msl --out-dir out --watch
  chiaro compile shaders/*.wgsl --to glsl --set glsl.version=450 --reflect --out-dir out
  chiaro compile sky.wgsl --to glsl --entry vs --entry fs --out-dir out
  chiaro compile pbr.wesl --to wgsl -D SHADOWS --package lights=../lights
  chiaro compile blur.frag -D RADIUS=4 -o blur.wgsl
  chiaro reflect blur.wgsl --layout
  chiaro bindings scene.wesl -o scene.rs
  chiaro transform blur.wgsl --pass packed-vec3
  chiaro run sum.wgsl --buffer 0:0=input.bin --workgroups 4

Exit status: 0 done; 1 the shader or the options are wrong; 2 wrong usage, a file cannot be read or written, or glslang cannot be run.";

/// A fast and exact WGSL compiler.
#[derive(Parser)]
#[command(name = "chiaro", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// How diagnostics are written to standard error
    #[arg(long, global = true, value_enum, default_value_t, value_name = "FORMAT")]
    pub(crate) message_format: MessageFormat,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum MessageFormat {
    /// With source lines
    #[default]
    Human,
    /// One object a line, for editors
    Json,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Report the errors and warnings of shaders
    Check(Check),
    /// Compile shaders for one or more targets
    #[command(after_help = EXAMPLES)]
    Compile(Compile),
    /// Run some passes alone, and show the result
    Transform(Transform),
    /// List the passes
    Passes,
    /// Describe a shader's entry points, bindings, structs and overrides as JSON, or draw its structs
    Reflect(Reflect),
    /// Write a shader's structs, constants and layouts as Rust, TypeScript or C
    Bindings(Bindings),
    /// Run a compute shader on the CPU, and show its buffers
    Run(Run),
    /// Write a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The flags that say how to read the inputs.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// Which WGSL the inputs are written in
    #[arg(long, value_enum, default_value_t)]
    pub(crate) dialect: Dialect,
    /// The language of the inputs [default: by extension, or else wgsl]
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    pub(crate) from: Option<Language>,
    /// Turn on a feature of WESL, or with NAME=false turn it off; for GLSL, define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = definition)]
    pub(crate) definitions: Vec<(String, Option<String>)>,
    /// Declare `const NAME = VALUE;` in WESL's package `constants`
    #[arg(long = "const", value_name = "NAME=VALUE", value_parser = named::<String>)]
    pub(crate) constants: Vec<(String, String)>,
    /// Say where a package of WESL is
    #[arg(long = "package", value_name = "NAME=DIR", value_parser = named::<PathBuf>)]
    pub(crate) packages: Vec<(String, PathBuf)>,
    /// The program that turns GLSL into SPIR-V [default: glslangValidator]
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) glslang: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Dialect {
    /// The standard, as browsers take it
    #[default]
    Webgpu,
    /// The standard, with the extensions of wgpu's native back ends
    Wgpu,
}

/// The flags that choose a variant of a shader: its entry points, overrides and options.
#[derive(clap::Args)]
pub(crate) struct Variant {
    /// Take only this entry point; given twice, the vertex and the fragment shader of one pipeline
    #[arg(long, value_name = "NAME")]
    pub(crate) entry: Vec<String>,
    /// Give an override, by name or @id, a value: true, false or a number
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = override_value)]
    pub(crate) overrides: Vec<(String, f64)>,
    /// Read options from a TOML or JSON file
    #[arg(long, value_name = "FILE")]
    pub(crate) options: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) set: Assignments,
}

/// The flag that goes with `--options`.
#[derive(clap::Args)]
pub(crate) struct Assignments {
    /// Set one key of the options file, as in spirv.version=1.5; lists and tables are TOML
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub(crate) pairs: Vec<(String, String)>,
}

/// The flags that show the passes at work, on standard error.
#[derive(clap::Args)]
pub(crate) struct Tracing {
    /// Verify the IR after every pass
    #[arg(long)]
    pub(crate) verify: bool,
    /// Show the IR after this pass
    #[arg(long, value_name = "PASS")]
    pub(crate) print_after: Vec<String>,
    /// Show the IR after each pass that changes it
    #[arg(long)]
    pub(crate) print_changed: bool,
    /// Show how long each stage takes
    #[arg(long)]
    pub(crate) timings: bool,
}

#[derive(clap::Args)]
pub(crate) struct Check {
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// Read options from a TOML or JSON file; those that count here are for SPIR-V and GLSL
    #[arg(long, value_name = "FILE")]
    pub(crate) options: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) set: Assignments,
}

#[derive(clap::Args)]
pub(crate) struct Compile {
    /// WGSL, or by extension .wesl, .spv, .vert, .frag, .comp or .ir; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The target; without it, OUT's extension decides
    #[arg(long, value_name = "TARGET", value_parser = Format::parser())]
    pub(crate) to: Vec<Format>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT", conflicts_with = "out_dir")]
    pub(crate) output: Option<PathBuf>,
    /// Write each result here as NAME.EXT, or as NAME.ENTRY.EXT where a target holds one of several entry points
    #[arg(long, value_name = "DIR")]
    pub(crate) out_dir: Option<PathBuf>,
    /// With --out-dir, write NAME.ENTRY.EXT for every entry point and target
    #[arg(long)]
    pub(crate) per_entry: bool,
    /// With --out-dir, keep the folders that lie between this one and each input
    #[arg(long, value_name = "DIR")]
    pub(crate) base_dir: Option<PathBuf>,
    /// Write the reflection of each result beside it, under its name with .json added
    #[arg(long)]
    pub(crate) reflect: bool,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) variant: Variant,
    /// List every file that is read here, in the syntax of Make
    #[arg(long, value_name = "FILE")]
    pub(crate) depfile: Option<PathBuf>,
    /// Once all results are written, write their names here; a Makefile can take this as its target
    #[arg(long, value_name = "FILE")]
    pub(crate) list: Option<PathBuf>,
    /// Keep source lines, for GPU debuggers
    #[arg(long)]
    pub(crate) debug: bool,
    /// Make WGSL output as short as it can be
    #[arg(long)]
    pub(crate) minify: bool,
    /// For amdgpu, the processor [default: gfx1030]
    #[arg(long, value_name = "NAME")]
    pub(crate) gpu: Option<String>,
    /// For amdgpu, show the argument table instead of the code, and with `llc` on PATH the registers used
    #[arg(long)]
    pub(crate) stats: bool,
    /// Compile again whenever an input, or a file that it imports or includes, is saved
    #[arg(long)]
    pub(crate) watch: bool,
    #[command(flatten)]
    pub(crate) tracing: Tracing,
}

#[derive(clap::Args)]
pub(crate) struct Transform {
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// The passes, in order; see `chiaro passes`
    #[arg(long = "pass", required = true, num_args = 1.., value_name = "NAME")]
    pub(crate) passes: Vec<String>,
    /// Read options from a TOML or JSON file; those of the passes are in its table `passes`
    #[arg(long, value_name = "FILE")]
    pub(crate) options: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) set: Assignments,
    /// The form of the result [default: ir, or by OUT's extension]
    #[arg(long, value_parser = ["ir", "wgsl"])]
    pub(crate) to: Option<String>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) tracing: Tracing,
}

#[derive(clap::Args)]
pub(crate) struct Reflect {
    /// One shader, or for a pipeline the files of its two stages
    #[arg(required = true, num_args = 1..=2, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Also compile for this target, and add what the host must supply for it
    #[arg(long, value_name = "TARGET", value_parser = Format::parser())]
    pub(crate) to: Vec<Format>,
    /// Instead of JSON, draw each struct and buffer as a table, with its padding
    #[arg(long, conflicts_with = "to")]
    pub(crate) layout: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) variant: Variant,
}

fn name(text: &str) -> Result<String, String> {
    let is_name = text.chars().all(|c| c == '_' || c.is_alphanumeric())
        && text.starts_with(|c: char| !c.is_numeric());
    is_name.then(|| text.into()).ok_or("a name is made of letters, digits and underscores".into())
}

fn definition(text: &str) -> Result<(String, Option<String>), String> {
    let (key, value) = text.split_once('=').map_or((text, None), |(key, value)| (key, Some(value)));
    Ok((name(key)?, value.map(Into::into)))
}

fn named<T: for<'t> From<&'t str>>(text: &str) -> Result<(String, T), String> {
    let (key, value) = text
        .split_once('=')
        .filter(|pair| !pair.1.is_empty())
        .ok_or("expected a name, `=` and a value")?;
    Ok((name(key)?, value.into()))
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').filter(|pair| !pair.1.is_empty());
    let (key, value) = pair.ok_or("expected a key, `=` and a value, as in spirv.version=1.5")?;
    Ok((key.into(), value.into()))
}

fn override_value(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let number = value
        .parse::<bool>()
        .map(f64::from)
        .or_else(|_| value.parse())
        .map_err(|_| "the value must be true, false or a number")?;
    Ok((name.to_owned(), number))
}
