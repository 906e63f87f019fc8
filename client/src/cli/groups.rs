//! `batalha --help` lists the commands by who uses them. Clap can only list them all together.

use batalha_words::command_line::LANG;
use batalha_words::{ClapText, Help};
use clap::Command;

const GROUPS: [(Help, &[&str]); 3] = [
    (
        Help::ForPlayers,
        &["solo", "local", "join", "watch", "replay", "analyze", "ranking", "history", "register"],
    ),
    (Help::ForHosts, &["host", "admin", "class", "cards", "export", "roster", "contest"]),
    (Help::ForProgrammers, &["starter", "bot", "test", "lab", "completions"]),
];

pub fn with_grouped_help(program: Command) -> Command {
    let (header, literal) = (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("\n{header}{}{header:#}\n", LANG.text(heading));
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
    }
    let (options, more) = (LANG.text(ClapText::Options), LANG.text(Help::MoreHelp));
    program.help_template(format!("{template}\n{header}{options}{header:#}\n{{options}}\n\n{more}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_command_is_in_one_group() {
        let program = Cli::command();
        let mut commands: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
