//! The labs' command line.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use batalha_words::in_both;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};

use crate::all::{clear_leftovers, lab_named, labs};
use crate::args::Args;
use crate::command::CommandInfo;
use crate::param::{ParamInfo, Shape};
use crate::text::Lang;

/// What follows `batalha lab`. Its default asks for the menu of all five.
#[derive(Debug, Clone, Default)]
pub struct Invocation(Option<ArgMatches>);

impl Invocation {
    /// The folder given with `--data`.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.as_ref()?.get_one("data").cloned()
    }

    pub(crate) fn lab_name(&self) -> Option<&str> {
        self.0.as_ref()?.subcommand_name()
    }

    /// Runs the command, and gives what to print or why it was refused. Gives `None` if a menu was asked for.
    pub fn run(&self, folder: &Path, lang: Lang) -> Option<Result<String, String>> {
        let (lab_name, lab_matches) = self.0.as_ref()?.subcommand()?;
        let (command_name, matches) = lab_matches.subcommand()?;
        let lab = lab_named(lab_name)?;
        clear_leftovers(folder);
        let commands = lab.commands();
        let index = commands.iter().position(|command| command.name == command_name)?;
        let mut values = HashMap::new();
        for param in &commands[index].params {
            let given = matches.get_many(param.name).unwrap_or_default();
            values.insert(param.name, given.cloned().collect());
        }
        let printed = match lab.run(folder, index, &Args { lang, values }) {
            Ok(answer) if matches.get_flag("json") => Ok(answer.json.to_string()),
            Ok(answer) => Ok(answer.lines.join("\n")),
            Err(refusal) => Err(lang.text(&refusal)),
        };
        Some(printed)
    }
}

impl clap::Args for Invocation {
    fn augment_args(command: Command) -> Command {
        let json = Arg::new("json")
            .long("json")
            .action(ArgAction::SetTrue)
            .help("Print one JSON value pt: Responde com um valor JSON");
        let data = Arg::new("data").long("data").value_name("DIR").value_parser(value_parser!(PathBuf));
        let about_data = "Where the labs' files are [default: the user's data folder] \
            pt: Onde ficam os arquivos dos laboratórios [padrão: a pasta de dados do usuário]";
        let labs = labs().map(|lab| {
            Command::new(lab.name())
                .visible_alias(lab.portuguese_name())
                .about(in_both(lab.title()))
                .subcommands(lab.commands().iter().map(subcommand))
        });
        command.arg(json.global(true)).arg(data.help(about_data).global(true)).subcommands(labs)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Invocation::augment_args(command)
    }
}

impl FromArgMatches for Invocation {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Invocation, clap::Error> {
        Ok(Invocation(Some(matches.clone())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Invocation::from_arg_matches(matches)?;
        Ok(())
    }
}

fn subcommand(command: &CommandInfo) -> Command {
    Command::new(command.name).about(in_both(command.about)).args(command.params.iter().map(argument))
}

fn argument(param: &ParamInfo) -> Arg {
    let label = Lang::Pt.text(param.label);
    let first_word = label.split([' ', ',']).next().unwrap_or_default();
    let arg = Arg::new(param.name)
        .value_name(format!("{} pt: {}", param.name.to_uppercase(), first_word.to_uppercase()))
        .help(in_both(param.label))
        .allow_negative_numbers(true);
    match param.shape {
        Shape::Required => arg.required(true),
        Shape::Optional => arg,
        Shape::Many => arg.required(true).num_args(1..),
        Shape::Flag => arg.required(true).long(param.name),
        Shape::OptionalFlag | Shape::Correction => arg.long(param.name),
    }
}
