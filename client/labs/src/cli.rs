//! The labs' command line.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};

use crate::command::{Args, Shape, Slot, Summary};
use crate::text::Lang;
use crate::tools;

/// What follows `batalha lab`. Its default asks for the menu of all five.
#[derive(Debug, Clone, Default)]
pub struct Invocation(Option<ArgMatches>);

impl Invocation {
    /// The folder given with `--data`.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.as_ref()?.get_one("data").cloned()
    }

    pub(crate) fn lab(&self) -> Option<&str> {
        self.0.as_ref()?.subcommand_name()
    }

    /// Runs the command, and gives what to print or why it was refused. Gives `None` if a menu was asked for.
    pub fn run(&self, folder: &Path, lang: Lang) -> Option<Result<String, String>> {
        let (lab, matches) = self.0.as_ref()?.subcommand()?;
        let (command, matches) = matches.subcommand()?;
        let tool = tools().into_iter().find(|tool| tool.name() == lab)?;
        let (index, summary) =
            tool.summaries().into_iter().enumerate().find(|(_, summary)| summary.name == command)?;
        let given =
            |slot: &Slot| (slot.name, matches.get_many(slot.name).into_iter().flatten().cloned().collect());
        Some(
            match tool.run(folder, index, &Args { lang, values: summary.slots.iter().map(given).collect() }) {
                Ok(answer) if matches.get_flag("json") => Ok(answer.json.to_string()),
                Ok(answer) => Ok(answer.lines.join("\n")),
                Err(refusal) => Err(lang.refusal(&refusal)),
            },
        )
    }
}

impl clap::Args for Invocation {
    fn augment_args(command: Command) -> Command {
        let json = Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one JSON value");
        let data = Arg::new("data").long("data").value_name("DIR").value_parser(value_parser!(PathBuf));
        let labs = tools().map(|tool| {
            Command::new(tool.name())
                .about(Lang::En.text(tool.title()))
                .subcommands(tool.summaries().iter().map(subcommand))
        });
        command
            .arg(json.global(true))
            .arg(data.help("Where the labs' files are [default: the user's data folder]").global(true))
            .subcommands(labs)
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
        Invocation::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

fn subcommand(summary: &Summary) -> Command {
    let arg = |slot: &Slot| {
        let arg = Arg::new(slot.name)
            .value_name(slot.name.to_uppercase())
            .help(Lang::En.text(slot.label))
            .allow_negative_numbers(true);
        match slot.shape {
            Shape::Required => arg.required(true),
            Shape::Optional => arg,
            Shape::Many => arg.required(true).num_args(1..),
            Shape::Flag => arg.required(true).long(slot.name),
            Shape::OptionalFlag | Shape::Correction => arg.long(slot.name),
        }
    };
    Command::new(summary.name).about(Lang::En.text(summary.about)).args(summary.slots.iter().map(arg))
}
