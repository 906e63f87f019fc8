//! Runs a lab's commands against its file.

use std::path::Path;

use crate::args::{Args, Outcome};
use crate::command::{Action, Command, CommandInfo};
use crate::file::{self, Storable};
use crate::offers::Offer;
use crate::refusal::Refusal;
use crate::text::Text;

/// The type that holds all the entries of one lab.
pub trait Lab: Storable + 'static {
    /// Names its command and its file.
    const NAME: &str;
    /// Another name for its command.
    const PORTUGUESE_NAME: &str;
    const TITLE: Text<'static>;

    fn commands() -> Vec<Command<Self>>;
}

/// A [`Lab`] with its type hidden, so that all five fit in one list.
///
/// A `command` is an index into `commands()`, and a `param` is an index into that command's `params`.
pub trait AnyLab {
    fn name(&self) -> &'static str;
    fn portuguese_name(&self) -> &'static str;
    fn title(&self) -> Text<'static>;
    fn commands(&self) -> Vec<CommandInfo>;
    /// The values to choose from, or `None` for a value that is typed freely.
    fn offers(
        &self,
        folder: &Path,
        command: usize,
        param: usize,
        so_far: &Args,
    ) -> Result<Option<Vec<Offer>>, Refusal>;
    fn check(&self, folder: &Path, command: usize, param: usize, typed: &str) -> Result<(), Refusal>;
    fn run(&self, folder: &Path, command: usize, args: &Args) -> Outcome;
}

pub fn any_lab<L: Lab>() -> Box<dyn AnyLab> {
    Box::new(Runner { commands: L::commands() })
}

struct Runner<L> {
    commands: Vec<Command<L>>,
}

impl<L: Lab> AnyLab for Runner<L> {
    fn name(&self) -> &'static str {
        L::NAME
    }

    fn portuguese_name(&self) -> &'static str {
        L::PORTUGUESE_NAME
    }

    fn title(&self) -> Text<'static> {
        L::TITLE
    }

    fn commands(&self) -> Vec<CommandInfo> {
        self.commands.iter().map(Command::info).collect()
    }

    fn offers(
        &self,
        folder: &Path,
        command: usize,
        param: usize,
        so_far: &Args,
    ) -> Result<Option<Vec<Offer>>, Refusal> {
        let lab = file::read(folder, L::NAME)?;
        let param = &self.commands[command].params[param];
        Ok(param.offers.as_ref().map(|offers| offers(&lab, so_far)))
    }

    fn check(&self, folder: &Path, command: usize, param: usize, typed: &str) -> Result<(), Refusal> {
        let lab = file::read(folder, L::NAME)?;
        let check = &self.commands[command].params[param].check;
        check(&lab, typed)
    }

    fn run(&self, folder: &Path, command: usize, args: &Args) -> Outcome {
        let command = &self.commands[command];
        if command.has_nothing_to_correct(args) {
            return Err(Refusal::NothingToChange);
        }
        match command.action {
            Action::Reads(run) => run(&file::read(folder, L::NAME)?, args),
            Action::Writes(run) => file::update(folder, L::NAME, |lab| run(lab, args)),
        }
    }
}
