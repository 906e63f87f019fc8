//! A command is described once. Its command line, its help and its questions in the menu all come from that.

use std::path::Path;

use batalha_words::LabText as Text;

use crate::args::{Args, Outcome};
use crate::file::{self, Storable};
use crate::name::Name;
use crate::param::{Param, Shape};
use crate::refusal::Result;

pub struct Lab {
    /// Names its command and its file.
    pub name: &'static str,
    /// Another name for its command.
    pub portuguese_name: &'static str,
    pub title: Text<'static>,
    pub commands: Vec<Command>,
    /// Lets the menu report a damaged file before it asks for anything.
    pub check_file: fn(&Path) -> Result<()>,
}

impl Lab {
    /// `S` is the type that holds all the lab's entries.
    pub fn new<S: Storable>(
        portuguese_name: &'static str,
        title: Text<'static>,
        commands: Vec<Command>,
    ) -> Lab {
        Lab {
            name: S::NAME,
            portuguese_name,
            title,
            commands,
            check_file: |folder| file::read::<S>(folder).map(drop),
        }
    }
}

pub struct Command {
    pub name: &'static str,
    pub about: Text<'static>,
    pub params: Vec<Param>,
    action: Box<dyn Fn(&Args) -> Outcome>,
}

impl Command {
    pub fn cannot_be_undone(&self) -> bool {
        self.name == "close" || self.name.starts_with("remove-")
    }

    pub fn run(&self, args: &Args) -> Outcome {
        let corrections: Vec<_> =
            self.params.iter().filter(|param| param.shape == Shape::Correction).collect();
        if !corrections.is_empty() && corrections.iter().all(|param| args.all(param.name).is_empty()) {
            return Err(Text::NothingToChange.into());
        }
        (self.action)(args)
    }
}

pub fn reads<S: Storable>(
    name: &'static str,
    about: Text<'static>,
    params: impl Into<Vec<Param>>,
    run: fn(&S, &Args) -> Outcome,
) -> Command {
    let action = Box::new(move |args: &Args| run(&file::read(args.folder)?, args));
    Command { name, about, params: params.into(), action }
}

pub fn writes<S: Storable>(
    name: &'static str,
    about: Text<'static>,
    params: impl Into<Vec<Param>>,
    run: impl Fn(&mut S, &Args) -> Outcome + 'static,
) -> Command {
    let action = Box::new(move |args: &Args| file::update(args.folder, |lab| run(lab, args)));
    Command { name, about, params: params.into(), action }
}

/// A command that removes the entry which `param` names.
pub fn removes<S: Storable>(
    name: &'static str,
    about: Text<'static>,
    param: Param,
    remove: fn(&mut S, &str) -> Result<Name>,
) -> Command {
    let entry = param.name;
    writes(name, about, [param], move |lab, args| args.removed(&remove(lab, args.get(entry))?))
}
