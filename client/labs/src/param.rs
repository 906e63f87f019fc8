//! The values that a command takes.

use crate::args::Args;
use crate::keyword::Keyword;
use crate::name::Name;
use crate::offers::Offer;
use crate::refusal::Refusal;
use crate::registry::{Entry, Registry};
use crate::text::Text;

type Check<L> = Box<dyn Fn(&L, &str) -> Result<(), Refusal>>;
type Offers<L> = Box<dyn Fn(&L, &Args) -> Vec<Offer>>;

/// A value that a command takes.
pub struct Param<L> {
    pub info: ParamInfo,
    /// Lets the menu refuse a value at once, rather than after all the others have been typed.
    pub check: Check<L>,
    pub offers: Option<Offers<L>>,
}

/// What the command line and the menu need to know of a [`Param`].
#[derive(Clone, Copy)]
pub struct ParamInfo {
    pub name: &'static str,
    pub label: Text<'static>,
    pub shape: Shape,
}

/// How a value is given on the command line: by its position, or after `--name` for the flags.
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
    /// A value that is valid or not depending on what the lab holds.
    pub fn checked<T>(
        name: &'static str,
        label: Text<'static>,
        check: impl Fn(&L, &str) -> Result<T, Refusal> + 'static,
    ) -> Param<L> {
        let check = Box::new(move |lab: &L, typed: &str| check(lab, typed).map(drop));
        Param { info: ParamInfo { name, label, shape: Shape::Required }, check, offers: None }
    }

    /// A value that is valid whenever it parses.
    pub fn parsed<T: 'static>(
        name: &'static str,
        label: Text<'static>,
        parse: fn(&str) -> Result<T, Refusal>,
    ) -> Param<L> {
        Param::checked(name, label, move |_, typed| parse(typed))
    }

    pub fn keyword<K: Keyword>(name: &'static str, label: Text<'static>) -> Param<L> {
        Param::parsed(name, label, K::parse)
            .offering(|_, args| K::ALL.iter().map(|kind| Offer::new(args.lang.text(kind.label()))).collect())
    }

    /// The name of an entry that is yet to be added.
    pub fn new_name<T: Entry + 'static>(registry: fn(&L) -> &Registry<T>) -> Param<L> {
        Param::checked("name", Text::Name, move |lab, typed| {
            registry(lab).require_free_name(&Name::new(typed)?, None)
        })
    }

    /// The name of an entry that exists.
    pub fn entry<T: Entry + 'static>(name: &'static str, registry: fn(&L) -> &Registry<T>) -> Param<L> {
        Param::checked(name, Text::Noun(T::NOUN), move |lab, typed| registry(lab).find(typed).map(drop))
            .offering(move |lab, _| registry(lab).values().map(|entry| Offer::new(entry.name())).collect())
    }

    /// A correction of an entry's name.
    pub fn rename() -> Param<L> {
        Param::parsed("name", Text::Name, Name::new).shaped(Shape::Correction)
    }

    /// Gives the menu values to choose from. `offers` sees the values given so far.
    pub fn offering(self, offers: impl Fn(&L, &Args) -> Vec<Offer> + 'static) -> Param<L> {
        Param { offers: Some(Box::new(offers)), ..self }
    }

    /// Adds a condition that the menu should check as soon as it has this value.
    pub fn requiring(self, condition: fn(&L, &str) -> Result<(), Refusal>) -> Param<L> {
        let first_check = self.check;
        let both = move |lab: &L, typed: &str| {
            first_check(lab, typed)?;
            condition(lab, typed)
        };
        Param { info: self.info, check: Box::new(both), offers: self.offers }
    }

    pub fn shaped(mut self, shape: Shape) -> Param<L> {
        self.info.shape = shape;
        self
    }
}
