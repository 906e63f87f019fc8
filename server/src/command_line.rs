//! What both programs do alike with their command lines.

use std::io::{self, Write};

use clap::error::ErrorKind;
use clap::{Command, Parser};
use clap_complete::Shell;

/// Reads the program's arguments. For bad ones, it prints one line and exits.
pub fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
            error.exit();
        }
        let text = error.render().to_string();
        let cause =
            text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let words: Vec<_> = cause.flat_map(str::split_whitespace).skip(1).collect();
        let cause = batalha_protocol::printable(&words.join(" "));
        let _ = writeln!(io::stderr(), "{}: {cause} (see --help)", T::command().get_name());
        std::process::exit(error.exit_code())
    })
}

pub fn print_completions(shell: Shell, mut command: Command) -> io::Result<()> {
    // The generator panics if its writer fails, as a closed pipe does.
    let (mut script, name) = (Vec::new(), command.get_name().to_owned());
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)
}
