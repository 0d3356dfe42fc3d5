//! The `chiaro` command. docs/command-line.md is its manual.

mod args;
mod batch;
mod bindings;
mod check;
mod compile;
mod console;
mod depfile;
mod files;
mod format;
mod input;
mod passes;
mod paths;
mod places;
mod reflect;
mod run;
mod settings;
mod stages;

mod trace;
mod transform;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use self::console::{Console, Outcome};

fn main() -> ExitCode {
    let args = Args::parse();
    let console = Console::new(args.message_format);
    let outcome = match &args.command {
        Command::Check(args) => check::command(args, &console),
        Command::Compile(args) => compile::command(args, &console),
        Command::Transform(args) => transform::command(args, &console),
        Command::Passes => passes::list(&console),
        Command::Reflect(args) => reflect::command(args, &console),
        Command::Bindings(args) => bindings::command(args, &console),
        Command::Run(args) => run::command(args, &console),
        Command::Completions { shell } => completions(*shell, &console),
    };
    outcome.map_or_else(|failure| ExitCode::from(failure as u8), |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell, console: &Console) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "chiaro", &mut script);
    files::write(None, &script, console)
}
