use std::fmt;

use caseless::Caseless;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::refusal::Refusal;

const MAX_LENGTH: usize = 500;

/// Text that prints as it was typed, and is equal regardless of case, accents and spacing.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name {
    shown: String,
    key: String,
}

impl Name {
    pub fn new(typed: &str) -> Result<Name, Refusal> {
        let shown: String = typed.trim().nfc().collect();
        let key = key_of(&shown);
        if key.is_empty() || shown.chars().any(is_unprintable) || shown.chars().count() > MAX_LENGTH {
            return Err(Refusal::BadName(MAX_LENGTH));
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

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(stored: String) -> Result<Name, Self::Error> {
        Name::new(&stored).map_err(|_| "invalid name")
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.shown
    }
}

/// The form in which text is compared.
pub fn key_of(text: &str) -> String {
    let bare: String = text.nfkd().default_case_fold().filter(|&c| !is_accent(c)).collect();
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<T: fmt::Display>(typed: &str, candidates: impl IntoIterator<Item = T>) -> Option<String> {
    const CLOSE_ENOUGH: f64 = 0.5;
    let typed = key_of(typed);
    let likeness = |candidate: &str| {
        let candidate = key_of(candidate);
        let floor = if typed.len() > 2 && candidate.contains(&typed) { CLOSE_ENOUGH } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&typed, &candidate).max(floor)
    };
    let scored =
        candidates.into_iter().map(|candidate| candidate.to_string()).map(|text| (likeness(&text), text));
    scored
        .filter(|&(score, _)| score >= CLOSE_ENOUGH)
        .min_by(|one, other| other.0.total_cmp(&one.0))
        .map(|(_, text)| text)
}

/// `typed` as it is safe to quote on a terminal.
pub fn quotable(typed: &str) -> String {
    typed.trim().chars().filter(|&c| !is_unprintable(c)).take(MAX_LENGTH).collect()
}

/// The marks of other scripts tell their words apart, and so are kept.
fn is_accent(c: char) -> bool {
    is_combining_mark(c) && ('\u{300}'..='\u{36F}').contains(&c)
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200B}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}
