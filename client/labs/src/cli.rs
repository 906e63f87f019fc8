//! The labs' command line.

use std::path::{Path, PathBuf};

use batalha_words::command_line::LANG;
use batalha_words::{Help, Lang};
use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, value_parser};

use crate::args::Args;
use crate::command::{Command, Lab};
use crate::param::{Param, Shape};
use crate::{file, houses, monsters, mushrooms, outbreak, wardrobe};

/// In the order of the menu.
pub fn labs() -> [Lab; 5] {
    [mushrooms::lab(), monsters::lab(), houses::lab(), outbreak::lab(), wardrobe::lab()]
}

/// Removes the temporary files of commands that were killed.
pub fn clear_leftovers(folder: &Path) {
    for lab in labs() {
        file::clear_leftover(folder, lab.name);
    }
}

/// What follows `batalha lab`. Its default asks for the menu of all five.
#[derive(Debug, Clone, Default)]
pub struct Invocation(Option<ArgMatches>);

impl Invocation {
    /// The folder given with `--data`.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.as_ref()?.get_one("data").cloned()
    }

    /// The lab that was named, and what follows its name.
    pub(crate) fn lab(&self) -> Option<(Lab, &ArgMatches)> {
        let (name, matches) = self.0.as_ref()?.subcommand()?;
        Some((labs().into_iter().find(|lab| lab.name == name)?, matches))
    }

    /// Runs the command, and gives what to print or why it was refused. Gives `None` if a menu was asked for.
    pub fn run(&self, folder: &Path, lang: Lang) -> Option<Result<String, String>> {
        let (lab, matches) = self.lab()?;
        let (name, matches) = matches.subcommand()?;
        let command = lab.commands.iter().find(|command| command.name == name)?;
        let given = |name| matches.get_many(name).unwrap_or_default().cloned().collect();
        let values = command.params.iter().map(|param| (param.name, given(param.name))).collect();
        clear_leftovers(folder);
        Some(match command.run(&Args { folder, lang, values }) {
            Ok(answer) if matches.get_flag("json") => Ok(answer.json.to_string()),
            Ok(answer) => Ok(answer.lines.join("\n")),
            Err(refusal) => Err(lang.text(&refusal)),
        })
    }
}

impl clap::Args for Invocation {
    fn augment_args(command: clap::Command) -> clap::Command {
        let json = Arg::new("json").long("json").action(ArgAction::SetTrue).help(Help::LabJson);
        let data = Arg::new("data").long("data").value_name("DIR").value_parser(value_parser!(PathBuf));
        let labs = labs().map(|lab| {
            clap::Command::new(lab.name)
                .visible_alias(lab.portuguese_name)
                .about(LANG.text(lab.title))
                .subcommands(lab.commands.iter().map(subcommand))
        });
        command.arg(json.global(true)).arg(data.help(Help::LabData).global(true)).subcommands(labs)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Invocation::augment_args(command)
    }
}

impl FromArgMatches for Invocation {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Invocation, clap::Error> {
        Ok(Invocation(Some(matches.clone())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = Some(matches.clone());
        Ok(())
    }
}

fn subcommand(command: &Command) -> clap::Command {
    clap::Command::new(command.name).about(LANG.text(command.about)).args(command.params.iter().map(argument))
}

fn argument(param: &Param) -> Arg {
    let label = LANG.text(param.label);
    let first_word = label.split([' ', ',']).next().unwrap_or_default();
    let value_name = if *LANG == Lang::Pt { first_word } else { param.name }.to_uppercase();
    let arg = Arg::new(param.name).value_name(value_name).help(label).allow_negative_numbers(true);
    match param.shape {
        Shape::Required => arg.required(true),
        Shape::Optional => arg,
        Shape::Many => arg.required(true).num_args(1..),
        Shape::Flag => arg.required(true).long(param.name),
        Shape::OptionalFlag | Shape::Correction => arg.long(param.name),
    }
}
