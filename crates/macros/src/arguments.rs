//! The grammar of the macros' arguments.

use chiaro::{Dialect, ReadOptions, Target};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Lit, LitStr, Result, Token};

pub(crate) struct Arguments {
    pub(crate) path: LitStr,
    pub(crate) to: Option<LitStr>,
    pub(crate) reading: ReadOptions,
    pub(crate) packages: Vec<(String, LitStr)>,
    pub(crate) entry: Option<LitStr>,
    pub(crate) overrides: Vec<(String, f64)>,
    pub(crate) options: Option<LitStr>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let (to, reading, packages, entry, overrides, options) = Default::default();
        let mut all =
            Self { path: input.parse()?, to, reading, packages, entry, overrides, options };
        let mut keys = Vec::new();
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if input.is_empty() {
                break;
            }
            let key: Ident = input.parse()?;
            if keys.contains(&key) {
                return Err(Error::new(key.span(), format!("`{key}` is given twice")));
            }
            input.parse::<Token![=]>()?;
            all.set(&key, input)?;
            keys.push(key);
        }
        Ok(all)
    }
}

impl Arguments {
    fn set(&mut self, key: &Ident, input: ParseStream) -> Result<()> {
        match key.to_string().as_str() {
            "to" => self.to = Some(input.parse()?),
            "dialect" => self.reading.dialect = dialect(&input.parse()?)?,
            "features" => {
                let list;
                syn::bracketed!(list in input);
                let names = list.parse_terminated(name, Token![,])?;
                self.reading.features = names.into_iter().map(|name| (name, true)).collect();
            }
            "constants" => self.reading.constants.extend(table(input, expression)?),
            "packages" => self.packages = table(input, <LitStr as Parse>::parse)?,
            "entry" => self.entry = Some(input.parse()?),
            "overrides" => self.overrides = table(input, number)?,
            "options" => self.options = Some(input.parse()?),
            _ => {
                let known = "`to`, `dialect`, `features`, `constants`, `packages`, `entry`, \
                    `overrides` or `options`";
                return Err(Error::new(key.span(), format!("expected {known}")));
            }
        }
        Ok(())
    }

    pub(crate) fn target(&self) -> Result<Target> {
        let Some(to) = &self.to else { return Ok(Target::Wgsl) };
        Target::ALL.iter().copied().find(|target| target.name() == to.value()).ok_or_else(|| {
            let names: Vec<_> = Target::ALL.iter().map(|it| format!("{:?}", it.name())).collect();
            let names = names.join(", ");
            Error::new(to.span(), format!("with the macro's features, the targets are {names}"))
        })
    }
}

fn dialect(name: &LitStr) -> Result<Dialect> {
    match name.value().as_str() {
        "webgpu" => Ok(Dialect::WebGpu),
        "wgpu" => Ok(Dialect::Wgpu),
        _ => Err(Error::new(name.span(), "expected \"webgpu\" or \"wgpu\"")),
    }
}

/// `{ NAME = VALUE, … }`.
fn table<T>(input: ParseStream, value: fn(ParseStream) -> Result<T>) -> Result<Vec<(String, T)>> {
    let list;
    syn::braced!(list in input);
    let mut pairs = Vec::new();
    while !list.is_empty() {
        let name = name(&list)?;
        list.parse::<Token![=]>()?;
        pairs.push((name, value(&list)?));
        if !list.is_empty() {
            list.parse::<Token![,]>()?;
        }
    }
    Ok(pairs)
}

/// A word, a string or an id.
fn name(input: ParseStream) -> Result<String> {
    if input.peek(Lit) {
        expression(input)
    } else {
        Ok(Ident::parse_any(input)?.unraw().to_string())
    }
}

/// WGSL's spelling of a number or a `bool`, or any WGSL in a string.
fn expression(input: ParseStream) -> Result<String> {
    let literal = input.parse()?;
    // A Rust suffix such as `u32` is a constructor in WGSL.
    let typed = |digits: &str, suffix: &str| match suffix.len() {
        0 | 1 => format!("{digits}{suffix}"),
        _ => format!("{suffix}({digits})"),
    };
    #[expect(clippy::wildcard_enum_match_arm, reason = "WGSL has no other literals")]
    match &literal {
        Lit::Str(text) => Ok(text.value()),
        Lit::Bool(truth) => Ok(truth.value.to_string()),
        Lit::Int(number) => Ok(typed(number.base10_digits(), number.suffix())),
        Lit::Float(number) => Ok(typed(number.base10_digits(), number.suffix())),
        _ => Err(Error::new(literal.span(), "expected a number, `true`, `false` or a string")),
    }
}

fn number(input: ParseStream) -> Result<f64> {
    let literal = input.parse()?;
    #[expect(clippy::wildcard_enum_match_arm, reason = "an override is a scalar")]
    match &literal {
        Lit::Bool(truth) => Ok(truth.value.into()),
        Lit::Int(number) => number.base10_parse(),
        Lit::Float(number) => number.base10_parse(),
        _ => Err(Error::new(literal.span(), "expected a number, `true` or `false`")),
    }
}
