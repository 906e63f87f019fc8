//! A command is described once. Its command line, its help and its questions in the menu all come from that.

use crate::args::{Args, Outcome};
use crate::param::{Param, ParamInfo, Shape};
use crate::text::Text;

pub struct Command<L> {
    name: &'static str,
    about: Text<'static>,
    pub params: Vec<Param<L>>,
    pub action: Action<L>,
}

pub enum Action<L> {
    Reads(fn(&L, &Args) -> Outcome),
    Writes(fn(&mut L, &Args) -> Outcome),
}

/// What the command line and the menu need to know of a [`Command`].
pub struct CommandInfo {
    pub name: &'static str,
    pub about: Text<'static>,
    pub params: Vec<ParamInfo>,
}

impl CommandInfo {
    pub fn cannot_be_undone(&self) -> bool {
        self.name == "close" || self.name.starts_with("remove-")
    }
}

impl<L> Command<L> {
    pub fn reads(
        name: &'static str,
        about: Text<'static>,
        params: Vec<Param<L>>,
        run: fn(&L, &Args) -> Outcome,
    ) -> Command<L> {
        Command { name, about, params, action: Action::Reads(run) }
    }

    pub fn writes(
        name: &'static str,
        about: Text<'static>,
        params: Vec<Param<L>>,
        run: fn(&mut L, &Args) -> Outcome,
    ) -> Command<L> {
        Command { name, about, params, action: Action::Writes(run) }
    }

    pub fn info(&self) -> CommandInfo {
        let params = self.params.iter().map(|param| param.info).collect();
        CommandInfo { name: self.name, about: self.about, params }
    }

    /// Whether this command corrects an entry, and `args` gives it no new value.
    pub fn has_nothing_to_correct(&self, args: &Args) -> bool {
        let corrections: Vec<_> =
            self.params.iter().filter(|param| param.info.shape == Shape::Correction).collect();
        !corrections.is_empty() && corrections.iter().all(|param| args.all(param.info.name).is_empty())
    }
}
