//! What goes into a command, and what comes out.

use std::collections::HashMap;
use std::path::Path;

use batalha_words::{LabText as Text, Lang};
use serde::Serialize;
use serde_json::{Value, json};

use crate::name::Name;
use crate::refusal::Result;
use crate::registry::Entry;
use crate::values;

/// What a command has to say, to a person and to a script.
pub struct Answer {
    pub lines: Vec<String>,
    pub json: Value,
}

pub type Outcome = Result<Answer>;

/// The values given to a command, as typed.
pub struct Args<'a> {
    pub folder: &'a Path,
    pub lang: Lang,
    pub values: HashMap<&'static str, Vec<String>>,
}

impl Args<'_> {
    pub fn all(&self, param: &str) -> &[String] {
        self.values.get(param).map_or(&[], Vec::as_slice)
    }

    /// The parameter's one value, or "" if it was left out.
    pub fn get(&self, param: &str) -> &str {
        self.all(param).first().map_or("", String::as_str)
    }

    pub fn name(&self, param: &str) -> Result<Name> {
        Name::new(self.get(param))
    }

    pub fn count(&self, param: &str) -> Result<u64> {
        values::count(self.get(param))
    }

    /// What `parse` makes of a value that may have been left out.
    pub fn optional<T>(&self, param: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.all(param).first().map(|typed| parse(typed)).transpose()
    }

    /// An answer of one sentence.
    pub fn sentence(&self, text: Text<'_>, json: Value) -> Outcome {
        Ok(Answer { lines: vec![self.lang.text(text)], json })
    }

    /// The answer of a command that added or corrected `entry`.
    pub fn saved(&self, entry: &(impl Entry + Serialize)) -> Outcome {
        self.sentence(Text::Saved(entry.name()), json!(entry))
    }

    /// The answer of a command that removed `what`.
    pub fn removed(&self, what: &str) -> Outcome {
        self.sentence(Text::Removed(what), json!({"removed": what}))
    }
}
