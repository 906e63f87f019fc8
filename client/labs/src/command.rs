//! A command is described once. Its command line, its help and its questions in the menu all come from that.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::file;
use crate::keyword::Keyword;
use crate::name::Name;
use crate::refusal::Refusal;
use crate::registry::{Entry, Registry};
use crate::text::{Lang, Text};

pub type Outcome = Result<Answer, Refusal>;

/// The records of one lab.
pub trait Lab: Default + Serialize + DeserializeOwned + 'static {
    /// Names its command and its file.
    const NAME: &str;
    const TITLE: Text<'static>;

    fn commands() -> Vec<Command<Self>>;

    /// Whether records that came from a file keep the rules.
    fn is_sound(&self) -> bool;

    fn tool() -> Box<dyn Tool> {
        Box::new(Self::commands())
    }
}

pub struct Command<L> {
    name: &'static str,
    about: Text<'static>,
    params: Vec<Param<L>>,
    run: Run<L>,
}

enum Run<L> {
    Reads(fn(&L, &Args) -> Outcome),
    Writes(fn(&mut L, &Args) -> Outcome),
}

impl<L> Command<L> {
    pub fn reads(
        name: &'static str,
        about: Text<'static>,
        params: Vec<Param<L>>,
        run: fn(&L, &Args) -> Outcome,
    ) -> Command<L> {
        Command { name, about, params, run: Run::Reads(run) }
    }

    pub fn writes(
        name: &'static str,
        about: Text<'static>,
        params: Vec<Param<L>>,
        run: fn(&mut L, &Args) -> Outcome,
    ) -> Command<L> {
        Command { name, about, params, run: Run::Writes(run) }
    }
}

type Check<L> = Box<dyn Fn(&L, &str) -> Result<(), Refusal>>;
type Offers<L> = Box<dyn Fn(&L, &Args) -> Vec<String>>;

/// A value that a command takes.
pub struct Param<L> {
    slot: Slot,
    /// Lets the menu refuse a value at once, rather than after all the others have been typed.
    check: Check<L>,
    offers: Option<Offers<L>>,
}

/// What the command line and the menu need to know of a [`Param`].
#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub label: Text<'static>,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Required,
    Optional,
    /// One or more.
    Many,
    Flag,
    OptionalFlag,
    /// A flag that replaces a stored value. A command that has these needs at least one.
    Correction,
}

impl<L: 'static> Param<L> {
    /// A value that `check` can judge from the records.
    pub fn checked<T>(
        name: &'static str,
        label: Text<'static>,
        check: impl Fn(&L, &str) -> Result<T, Refusal> + 'static,
    ) -> Param<L> {
        let check = Box::new(move |lab: &L, typed: &str| check(lab, typed).map(drop));
        Param { slot: Slot { name, label, shape: Shape::Required }, check, offers: None }
    }

    /// A value that `parse` can judge by itself.
    pub fn parsed<T: 'static>(
        name: &'static str,
        label: Text<'static>,
        parse: fn(&str) -> Result<T, Refusal>,
    ) -> Param<L> {
        Param::checked(name, label, move |_, typed| parse(typed))
    }

    pub fn keyword<K: Keyword>(name: &'static str, label: Text<'static>) -> Param<L> {
        Param::parsed(name, label, K::parse)
            .offering(|_, args| K::ALL.iter().map(|kind| args.lang.text(kind.label())).collect())
    }

    /// The name of an entry that is yet to be added.
    pub fn new_name<T: Entry + 'static>(registry: fn(&L) -> &Registry<T>) -> Param<L> {
        Param::checked("name", Text::Name, move |lab, typed| {
            registry(lab).require_free(&Name::new(typed)?, None)
        })
    }

    /// The name of an entry that exists.
    pub fn entry<T: Entry + 'static>(name: &'static str, registry: fn(&L) -> &Registry<T>) -> Param<L> {
        Param::checked(name, Text::Noun(T::NOUN), move |lab, typed| registry(lab).find(typed).map(drop))
            .offering(move |lab, _| registry(lab).names())
    }

    /// A correction of an entry's name.
    pub fn rename() -> Param<L> {
        Param::parsed("name", Text::Name, Name::new).shaped(Shape::Correction)
    }

    /// `offers` sees the values given so far. An offer's value is what comes before any tab in it. The rest only describes it.
    pub fn offering(self, offers: impl Fn(&L, &Args) -> Vec<String> + 'static) -> Param<L> {
        Param { offers: Some(Box::new(offers)), ..self }
    }

    /// Adds a condition that the menu should check as soon as it has this value.
    pub fn requiring(self, condition: fn(&L, &str) -> Result<(), Refusal>) -> Param<L> {
        Param {
            check: Box::new(move |lab, typed| (self.check)(lab, typed).and_then(|()| condition(lab, typed))),
            ..self
        }
    }

    pub fn shaped(mut self, shape: Shape) -> Param<L> {
        self.slot.shape = shape;
        self
    }
}

/// The values given to a command, as typed.
pub struct Args {
    pub lang: Lang,
    pub values: HashMap<&'static str, Vec<String>>,
}

impl Args {
    pub fn all(&self, name: &str) -> &[String] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, name: &str) -> &str {
        self.all(name).first().map_or("", String::as_str)
    }

    /// What `parse` makes of a value that may have been left out.
    pub fn optional<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.all(name).first().map(|typed| parse(typed)).transpose()
    }

    /// An answer of one sentence.
    pub fn says(&self, text: Text<'_>, json: Value) -> Outcome {
        Ok(Answer { lines: vec![self.lang.text(text)], json })
    }

    pub fn removed(&self, what: &impl ToString) -> Outcome {
        self.says(Text::Removed(&what.to_string()), serde_json::json!({"removed": what.to_string()}))
    }
}

/// What a command has to say, to a person and to a script.
pub struct Answer {
    pub lines: Vec<String>,
    pub json: Value,
}

/// A command, whichever lab it is of.
pub struct Summary {
    pub name: &'static str,
    pub about: Text<'static>,
    pub slots: Vec<Slot>,
}

/// A lab, with the type of its records hidden. Commands and their values go by index.
pub trait Tool {
    fn name(&self) -> &'static str;
    fn title(&self) -> Text<'static>;
    fn summaries(&self) -> Vec<Summary>;
    /// `None` for a value that is typed freely.
    fn offers(
        &self,
        folder: &Path,
        command: usize,
        param: usize,
        so_far: &Args,
    ) -> Result<Option<Vec<String>>, Refusal>;
    fn check(&self, folder: &Path, command: usize, param: usize, typed: &str) -> Result<(), Refusal>;
    fn run(&self, folder: &Path, command: usize, args: &Args) -> Outcome;
}

impl<L: Lab> Tool for Vec<Command<L>> {
    fn name(&self) -> &'static str {
        L::NAME
    }

    fn title(&self) -> Text<'static> {
        L::TITLE
    }

    fn summaries(&self) -> Vec<Summary> {
        let summary = |command: &Command<L>| Summary {
            name: command.name,
            about: command.about,
            slots: command.params.iter().map(|param| param.slot).collect(),
        };
        self.iter().map(summary).collect()
    }

    fn offers(
        &self,
        folder: &Path,
        command: usize,
        param: usize,
        so_far: &Args,
    ) -> Result<Option<Vec<String>>, Refusal> {
        let lab = file::read(folder)?;
        Ok(self[command].params[param].offers.as_ref().map(|offers| offers(&lab, so_far)))
    }

    fn check(&self, folder: &Path, command: usize, param: usize, typed: &str) -> Result<(), Refusal> {
        (self[command].params[param].check)(&file::read(folder)?, typed)
    }

    fn run(&self, folder: &Path, command: usize, args: &Args) -> Outcome {
        let slots = self[command].params.iter().map(|param| param.slot);
        let corrections: Vec<_> = slots.filter(|slot| slot.shape == Shape::Correction).collect();
        if !corrections.is_empty() && corrections.iter().all(|slot| args.all(slot.name).is_empty()) {
            return Err(Refusal::NothingToChange);
        }
        match self[command].run {
            Run::Reads(run) => run(&file::read(folder)?, args),
            Run::Writes(run) => file::update(folder, |lab| run(lab, args)),
        }
    }
}
