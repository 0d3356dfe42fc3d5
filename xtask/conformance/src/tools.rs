//! Starting the outside checkers, which `cargo xtask` puts on the path.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

/// Fails unless the program starts and takes these arguments, such as `--version`.
pub fn require(program: &str, args: &[&str]) -> Result<()> {
    succeed(Command::new(program).args(args), &[]).map(drop)
}

/// Runs a program to its end, with this standard input.
pub fn output(command: &mut Command, input: &[u8]) -> Result<Output> {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let program = command.get_program().display();
    let mut child =
        child.with_context(|| format!("cannot start `{program}`; run `cargo xtask setup`"))?;
    let mut stdin = child.stdin.take().context("no standard input")?;
    std::thread::scope(|scope| {
        // An error in writing is ignored: if the program stops reading, its exit status says why.
        scope.spawn(move || stdin.write_all(input));
        Ok(child.wait_with_output()?)
    })
}

/// Runs a program with this standard input, and returns its standard output. If the program fails,
/// the error has all that it wrote.
pub fn succeed(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let Output { status, stdout, stderr } = output(command, input)?;
    let said = || [&stderr, &stdout].map(|bytes| String::from_utf8_lossy(bytes)).concat();
    ensure!(status.success(), "{} ({status}): {}", command.get_program().display(), said().trim());
    Ok(stdout)
}
