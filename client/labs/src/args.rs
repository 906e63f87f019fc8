//! What goes into a command, and what comes out.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::text::{Lang, Text};

pub type Outcome = Result<Answer, Refusal>;

/// The values given to a command, as typed.
pub struct Args {
    pub lang: Lang,
    pub values: HashMap<&'static str, Vec<String>>,
}

impl Args {
    pub fn all(&self, name: &str) -> &[String] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    /// The one value of this name, or "" if it was left out.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).first().map_or("", String::as_str)
    }

    /// What `parse` makes of a value that may have been left out.
    pub fn optional<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        match self.all(name).first() {
            Some(typed) => Ok(Some(parse(typed)?)),
            None => Ok(None),
        }
    }

    /// An answer of one sentence.
    pub fn sentence(&self, text: Text<'_>, json: Value) -> Outcome {
        Ok(Answer { lines: vec![self.lang.text(text)], json })
    }

    /// The answer of a command that removed `what`.
    pub fn removed(&self, what: &impl ToString) -> Outcome {
        self.sentence(Text::Removed(&what.to_string()), json!({"removed": what.to_string()}))
    }
}

/// What a command has to say, to a person and to a script.
pub struct Answer {
    pub lines: Vec<String>,
    pub json: Value,
}
