//! Gives modules to `spirv-val`, each for the Vulkan that its requirements name.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use chiaro_spirv_writer::Output;

use crate::tools;

/// Each version of SPIR-V, with the first Vulkan that takes it.
const ENVIRONMENTS: [(&str, &str); 7] = [
    ("1.0", "vulkan1.0"),
    ("1.1", "vulkan1.1"),
    ("1.2", "vulkan1.1"),
    ("1.3", "vulkan1.1"),
    ("1.4", "vulkan1.1spv1.4"),
    ("1.5", "vulkan1.2"),
    ("1.6", "vulkan1.3"),
];

/// Fails unless all these modules are valid. Those that take the same flags share one process.
pub fn validate<'o>(outputs: impl IntoIterator<Item = &'o Output>) -> Result<()> {
    let mut by_flags = BTreeMap::<_, Vec<_>>::new();
    for output in outputs {
        by_flags.entry(flags(output)?).or_default().push(output);
    }
    for (flags, outputs) in by_flags {
        let mut command = Command::new("spirv-val");
        command.args(&flags);
        let said = if let [output] = outputs[..] {
            tools::succeed(command.arg("-"), &output.to_bytes())
        } else {
            let folder = tempfile::tempdir()?;
            for (at, output) in outputs.iter().enumerate() {
                std::fs::write(folder.path().join(format!("{at}.spv")), output.to_bytes())?;
            }
            tools::succeed(command.arg(folder.path()), &[])
        };
        said.with_context(|| format!("for {}", flags[1]))?;
    }
    Ok(())
}

fn flags(output: &Output) -> Result<Vec<&'static str>> {
    let (word, reported) = (output.words[1], output.requirements.version.as_deref());
    let version = format!("{}.{}", word >> 16, word >> 8 & 0xff);
    ensure!(reported == Some(&version), "the module is {version}, but is reported as {reported:?}");
    let (_, vulkan) = ENVIRONMENTS.iter().find(|it| it.0 == version).context("no such version")?;
    let sizes =
        output.requirements.features.contains(&"maintenance4").then_some("--allow-localsizeid");
    Ok(["--target-env", vulkan].into_iter().chain(sizes).collect())
}
