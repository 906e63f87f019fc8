//! The values that a command takes.

use batalha_words::LabText as Text;

use crate::args::Args;
use crate::file::{Storable, read};
use crate::menu::offers::Offer;
use crate::name::Name;
use crate::refusal::Result;
use crate::registry::{Entry, Registry};
use crate::values::Keyword;

type Check = Box<dyn Fn(&Args, &str) -> Result<()>>;
type Offers = Box<dyn Fn(&Args) -> Result<Vec<Offer>>>;

pub struct Param {
    pub name: &'static str,
    pub label: Text<'static>,
    pub shape: Shape,
    /// Lets the menu refuse a value at once, rather than after all the others have been typed.
    pub check: Check,
    /// The values to choose from, given the earlier ones. `None` is for a value that is typed freely.
    pub offers: Option<Offers>,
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

impl Param {
    /// A value that is valid whenever it parses.
    pub fn parsed<T: 'static>(
        name: &'static str,
        label: Text<'static>,
        parse: fn(&str) -> Result<T>,
    ) -> Param {
        let check: Check = Box::new(move |_, typed| parse(typed).map(drop));
        Param { name, label, shape: Shape::Required, check, offers: None }
    }

    /// A value that is valid or not depending on what the lab holds.
    pub fn checked<S: Storable, T>(
        name: &'static str,
        label: Text<'static>,
        check: impl Fn(&S, &str) -> Result<T> + 'static,
    ) -> Param {
        let check: Check = Box::new(move |args, typed| check(&read(args.folder)?, typed).map(drop));
        Param { name, label, shape: Shape::Required, check, offers: None }
    }

    pub fn keyword<K: Keyword>(name: &'static str, label: Text<'static>) -> Param {
        let offers =
            |args: &Args| Ok(K::all().map(|kind| Offer::new(args.lang.text(kind.label()))).collect());
        Param { offers: Some(Box::new(offers)), ..Param::parsed(name, label, K::parse) }
    }

    pub fn name() -> Param {
        Param::parsed("name", Text::Name, Name::new)
    }

    /// The name of an entry that is yet to be added.
    pub fn new_name<S: Storable, T: Entry>(registry: fn(&S) -> &Registry<T>) -> Param {
        Param::checked("name", Text::Name, move |lab, typed| {
            registry(lab).require_free_name(&Name::new(typed)?, None)
        })
    }

    /// The name of an entry that exists.
    pub fn entry<S: Storable, T: Entry>(name: &'static str, registry: fn(&S) -> &Registry<T>) -> Param {
        Param::checked(name, T::NOUN, move |lab, typed| registry(lab).find(typed).map(drop))
            .offering(move |lab, _| registry(lab).values().map(|entry| Offer::new(entry.name())).collect())
    }

    pub fn offering<S: Storable>(self, offers: impl Fn(&S, &Args) -> Vec<Offer> + 'static) -> Param {
        Param { offers: Some(Box::new(move |args| Ok(offers(&read(args.folder)?, args)))), ..self }
    }

    pub fn shaped(self, shape: Shape) -> Param {
        Param { shape, ..self }
    }
}

/// The entry to correct, and then a flag for each of its values.
pub fn correction(entry: impl Into<Vec<Param>>, values: impl IntoIterator<Item = Param>) -> Vec<Param> {
    let mut params = entry.into();
    params.extend(values.into_iter().map(|value| value.shaped(Shape::Correction)));
    params
}
