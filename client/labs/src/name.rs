//! The names that people give to entries.

use std::fmt;
use std::ops::Deref;

use batalha_words::LabText as Text;
use caseless::Caseless;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::refusal::{Refusal, Result};

const MAX_LENGTH: usize = 500;

/// Text that prints as it was typed, and is equal regardless of case, accents and spacing.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name {
    shown: String,
    key: String,
}

impl Name {
    pub fn new(typed: &str) -> Result<Name> {
        let shown: String = typed.trim().nfc().collect();
        let key = key_of(&shown);
        if key.is_empty() || shown.chars().any(is_unprintable) || shown.chars().count() > MAX_LENGTH {
            return Err(Text::BadName(MAX_LENGTH).into());
        }
        Ok(Name { shown, key })
    }

    pub fn key(&self) -> &str {
        &self.key
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.key == other.key
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.shown
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    fn try_from(stored: String) -> Result<Name> {
        Name::new(&stored)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.shown
    }
}

/// The form in which names are compared.
///
/// Stored files depend on which names are equal. `deunicode` would make `Bjørn` equal `Bjorn`, and `马` equal
/// `妈`, so that a file with both would be refused as damaged.
pub fn key_of(text: &str) -> String {
    let bare: String = text.nfkd().default_case_fold().filter(|&c| !is_accent(c)).collect();
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `typed` without what could upset a terminal, so that a refusal can quote it.
pub fn quotable(typed: &str) -> String {
    typed.trim().chars().filter(|&c| !is_unprintable(c)).take(MAX_LENGTH).collect()
}

/// The marks that decomposing `é` or `ç` leaves. Other marks, such as Hindi vowels, tell words apart.
fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&c)
}

/// Control characters, and the invisible ones that break a line or change the direction of text.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200B}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}
