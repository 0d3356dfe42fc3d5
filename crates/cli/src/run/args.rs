//! The flags of `chiaro run`.

use std::fmt;
use std::path::PathBuf;

use chiaro::ir::Binding;
use chiaro_diagnostic::printable;
use chiaro_interpreter::{AddressMode, Compare, Filter, Sampler};
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::data::{Data, DataFile};
use crate::args::{Reading, Variant};

const HELP: &str = "NAME is a variable of the shader, or GROUP:BINDING.
A file's extension says its form, unless json:, raw: or srgb: stands before its name, as in json:-

Examples:
  chiaro run sum.wgsl --buffer 'numbers=[1, 2, 3, 4]' --buffer total=0
  chiaro run step.wgsl --buffer before=a.json --buffer after=zeros:4096 --save after=b.json --workgroups 4
  chiaro run blur.wgsl --texture photo=in.png --save blurred=out.png";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Run {
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) variant: Variant,
    /// How many workgroups to dispatch [default: 1, or with textures an invocation for each texel]
    #[arg(long, value_name = "X,Y,Z", value_parser = workgroups)]
    pub(crate) workgroups: Option<[u32; 3]>,
    /// Bind a .json file, JSON itself, the bytes of another file, or with zeros:N that many bytes
    #[arg(long = "buffer", value_name = "NAME=IN", value_parser = bound_data)]
    pub(crate) buffers: Vec<(Key, Data)>,
    /// Bind a PNG, or with zeros:WxH a blank texture. Each further PNG for one NAME is a layer
    #[arg(long = "texture", value_name = "NAME=IN", value_parser = bound_data)]
    pub(crate) textures: Vec<(Key, Data)>,
    /// Choose a sampler, as in nearest,repeat [default: linear,clamp-to-edge,less]
    #[arg(long = "sampler", value_name = "NAME=WORDS", value_parser = bound_sampler)]
    pub(crate) samplers: Vec<(Key, Sampler)>,
    /// Write a buffer as .json or bytes instead of showing it, or a texture as .png
    #[arg(long = "save", value_name = "NAME=OUT", value_parser = bound_file)]
    pub(crate) saves: Vec<(Key, DataFile)>,
    /// The immediate data, in any form that a buffer takes
    #[arg(long, value_name = "IN", allow_negative_numbers = true)]
    #[arg(value_parser = PathBufValueParser::new().map(Data::new))]
    pub(crate) immediate: Option<Data>,
    /// Give up after this many instructions [default: 100 million a workgroup, 10 billion in all]
    #[arg(long, value_name = "N")]
    pub(crate) step_limit: Option<u64>,
    /// Do not look for mistakes, or with a list not for those
    #[arg(long, value_name = "LIST", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(default_missing_values = ["bounds", "races", "unused"])]
    no_checks: Vec<Warning>,
}

impl Run {
    pub(crate) fn checks(&self, warning: Warning) -> bool {
        !self.no_checks.contains(&warning)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Warning {
    Bounds,
    Races,
    Unused,
}

/// How a flag names a resource.
#[derive(Clone)]
pub(crate) enum Key {
    Binding(Binding),
    Name(String),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Binding(binding) => binding.fmt(f),
            Self::Name(name) => write!(f, "`{}`", printable(name)),
        }
    }
}

fn workgroups(text: &str) -> Result<[u32; 3], String> {
    let counts: Vec<u32> = text
        .split(',')
        .map(|count| count.trim().parse())
        .collect::<Result<_, _>>()
        .map_err(|_| "expected whole numbers")?;
    if counts.len() > 3 {
        return Err("expected at most three numbers".into());
    }
    Ok(std::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1)))
}

/// The resource before the `=`, and the text after it.
fn bound(text: &str) -> Result<(Key, &str), String> {
    let read = || {
        let (key, rest) = text.split_once('=').filter(|it| !it.0.is_empty() && !it.1.is_empty())?;
        let Some((group, binding)) = key.split_once(':') else {
            return Some((Key::Name(key.into()), rest));
        };
        Some((Key::Binding(Binding::new(group.parse().ok()?, binding.parse().ok()?)), rest))
    };
    read().ok_or("expected NAME=... or GROUP:BINDING=..., as in lights=a.json or 0:1=a.bin".into())
}

fn bound_data(text: &str) -> Result<(Key, Data), String> {
    bound(text).map(|(key, rest)| (key, Data::new(rest.into())))
}

fn bound_file(text: &str) -> Result<(Key, DataFile), String> {
    bound(text).map(|(key, rest)| (key, DataFile::new(rest.into())))
}

/// The sampler of a variable that no flag names.
pub(super) fn default_sampler() -> Sampler {
    Sampler::new(Filter::Linear, AddressMode::ClampToEdge)
}

const FILTERS: [(&str, Filter); 2] = [("linear", Filter::Linear), ("nearest", Filter::Nearest)];

const ADDRESS_MODES: [(&str, AddressMode); 3] = [
    ("clamp-to-edge", AddressMode::ClampToEdge),
    ("repeat", AddressMode::Repeat),
    ("mirror-repeat", AddressMode::MirrorRepeat),
];

const COMPARISONS: [(&str, Compare); 8] = [
    ("less", Compare::Less),
    ("less-equal", Compare::LessEqual),
    ("equal", Compare::Equal),
    ("not-equal", Compare::NotEqual),
    ("greater-equal", Compare::GreaterEqual),
    ("greater", Compare::Greater),
    ("always", Compare::Always),
    ("never", Compare::Never),
];

fn bound_sampler(text: &str) -> Result<(Key, Sampler), String> {
    let (key, words) = bound(text)?;
    let mut words: Vec<_> = words.split(',').map(str::trim).collect();
    let default = default_sampler();
    let filter = take(&mut words, &FILTERS).unwrap_or(default.mag_filter);
    let address = take(&mut words, &ADDRESS_MODES).unwrap_or(default.address[0]);
    let mut sampler = Sampler::new(filter, address);
    sampler.compare = take(&mut words, &COMPARISONS).unwrap_or(default.compare);
    if !words.is_empty() {
        return Err(format!(
            "expected at most one filter ({}), one address mode ({}) and one comparison ({})",
            FILTERS.map(|it| it.0).join(", "),
            ADDRESS_MODES.map(|it| it.0).join(", "),
            COMPARISONS.map(|it| it.0).join(", "),
        ));
    }
    Ok((key, sampler))
}

/// Removes one word that is in the table, and returns its meaning.
fn take<T: Copy>(words: &mut Vec<&str>, table: &[(&str, T)]) -> Option<T> {
    table.iter().find_map(|&(word, meaning)| {
        words.remove(words.iter().position(|&given| given == word)?);
        Some(meaning)
    })
}
