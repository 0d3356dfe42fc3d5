//! Whether the front end accepts what it should, and nothing else.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use chiaro_diagnostic::Location;
use serde::Deserialize;

use crate::cases::{self, Expect, Shader};
use crate::compile::{self, describe, first_error};
use crate::harness::dawn;
use crate::runner::{Case, Results, Runner, Suite};

pub(super) const VALIDATION: Suite = Suite {
    name: "validation",
    summary: "the official verdicts, with warnings and pipeline creation",
    quick_sample: 1,
    run: |runner| runner.each(&Validation::all(runner)?, Validation::check),
};

pub(super) const CHECK: Suite = Suite {
    name: "check",
    summary: "every valid shader is accepted, and its IR verifies",
    quick_sample: 1,
    run: |runner| {
        runner.each(&Shader::valid(runner)?, |shader| compile::parse(&shader.wgsl).map(drop))
    },
};

pub(super) const REPORTS: Suite = Suite {
    name: "reports",
    summary: "the project's own shaders get the verdict on their first line",
    quick_sample: 1,
    run: |runner| runner.each(&Shader::own()?, check_expectation),
};

pub(super) const BUFFER_VIEW: Suite = Suite {
    name: "buffer-view",
    summary: "the project's own verdicts on buffer_view, which Dawn must share",
    quick_sample: 1,
    run: |runner| shared_with_dawn(runner, "tests/verdicts/buffer-view.txt"),
};

pub(super) const SWIZZLE_ASSIGNMENT: Suite = Suite {
    name: "swizzle-assignment",
    summary: "the project's own verdicts on swizzle_assignment, which Dawn must share",
    quick_sample: 1,
    run: |runner| shared_with_dawn(runner, "tests/verdicts/swizzle-assignment.txt"),
};

fn shared_with_dawn(runner: &Runner, table: &str) -> Result<Results> {
    dawn::require()?;
    runner.batches(&Validation::of_table(table)?, 100, |batch| {
        let answers =
            dawn::check(&batch.iter().map(|case| case.wgsl.as_str()).collect::<Vec<_>>())?;
        let verdicts = batch.iter().zip(answers).map(|(case, answer)| {
            case.check()?;
            ensure!(
                answer.is_ok() == (case.expect == Answer::Accept),
                "Dawn disagrees: {answer:?}"
            );
            Ok(())
        });
        Ok(verdicts.map(Into::into).collect())
    })
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Accept,
    Reject,
}

#[derive(Deserialize)]
pub(super) struct Validation {
    id: String,
    test: String,
    pub(super) wgsl: String,
    expect: Answer,
    warning: Option<bool>,
    pipeline: Option<Answer>,
    #[serde(default)]
    constants: BTreeMap<String, f64>,
}

impl Case for Validation {
    fn id(&self) -> &str {
        &self.id
    }

    fn test(&self) -> &str {
        &self.test
    }
}

impl Validation {
    pub(super) fn all(runner: &Runner) -> Result<Vec<Self>> {
        Ok(cases::records(runner, "validation")?.into_iter().map(|(_, case)| case).collect())
    }

    /// Reads a table of verdicts. The comment at the top of the file describes its format.
    fn of_table(path: &str) -> Result<Vec<Self>> {
        let text = std::fs::read_to_string(crate::root().join(path))?;
        let prelude: String = text.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        let cases = text.lines().filter_map(|line| {
            let (expect, code) = match line.split_once(' ')? {
                ("accept", code) => (Answer::Accept, code),
                ("reject", code) => (Answer::Reject, code),
                _ => return None,
            };
            let starts = ["alias", "const size", "override", "var<", "@", "struct", "fn"];
            let wgsl = match starts.iter().any(|start| code.starts_with(start)) {
                true => format!("{prelude}\n{code}"),
                false => format!("{prelude}\n@compute @workgroup_size(1) fn main() {{ {code} }}"),
            };
            let (id, test, constants) = (format!("{path}: {code}"), String::new(), BTreeMap::new());
            Some(Self { id, test, wgsl, expect, warning: None, pipeline: None, constants })
        });
        Ok(cases.collect())
    }

    fn check(&self) -> Result<()> {
        let wgsl = &self.wgsl;
        let mut parsed = match (chiaro_wgsl_reader::parse(wgsl), self.expect) {
            (Ok(parsed), Answer::Accept) => parsed,
            (Err(_), Answer::Reject) => return Ok(()),
            (Ok(_), Answer::Reject) => bail!("accepted\n{wgsl}"),
            (Err(errors), Answer::Accept) => return Err(describe(first_error(&errors), wgsl)),
        };
        parsed.module.verify().map_err(|error| describe(&error, wgsl))?;
        let warns = parsed
            .warnings
            .iter()
            .any(|warning| warning.severity() == chiaro_diagnostic::Severity::Warning);
        ensure!(
            self.warning.is_none_or(|due| due == warns),
            "{} warning\n{wgsl}",
            if warns { "a" } else { "no" }
        );

        let Some(expect) = self.pipeline else { return Ok(()) };
        let options = compile::options(Some("main"), &self.constants);
        match (
            chiaro_lowering::select(&mut parsed.module, &options, &mut compile::pipeline()),
            expect,
        ) {
            (Ok(()), Answer::Reject) => {
                bail!("a pipeline was created with {:?}\n{wgsl}", self.constants)
            }
            (Err(error), Answer::Accept) => {
                Err(describe(&error, wgsl).context(format!("with {:?}", self.constants)))
            }
            _ => Ok(()),
        }
    }
}

fn check_expectation(shader: &Shader) -> Result<()> {
    let Expect::Reject { line } = shader.expect() else {
        return compile::parse(&shader.wgsl).map(drop);
    };
    let Err(errors) = chiaro_wgsl_reader::parse(&shader.wgsl) else { bail!("accepted") };
    let error = first_error(&errors);
    let found = Location::of(&shader.wgsl, error.span().range().start as u32).line;
    ensure!(
        found == line,
        "the first error is not on line {line}, but at {}",
        describe(error, &shader.wgsl)
    );
    Ok(())
}
