//! A class and its students.

use std::fmt;

use batalha_protocol::{Folded, Name, Refusal};

use crate::secret;

/// No two of these look alike in print.
const CARD_LETTERS: &str = "ACDEFHJKMNPQRTWXY34679";
const CARD_LENGTH: usize = 8;

#[derive(Clone)]
pub struct Class {
    pub name: String,
    /// Those on the list, in its order, and then those who have left it.
    pub students: Vec<Student>,
}

/// It has no `Debug`, so that it cannot end up in the log.
#[derive(Clone, PartialEq)]
pub struct Student {
    /// Their number at the school.
    pub id: Option<String>,
    pub full_name: String,
    /// What they play under.
    pub name: Name,
    pub card: Card,
    /// Whether they are on the latest list.
    pub is_listed: bool,
}

/// The secret with which a student comes in. It is stored as it is, so that it can be printed again.
#[derive(Clone, PartialEq, Eq)]
pub struct Card(String);

impl Card {
    pub fn generate() -> Result<Card, Refusal> {
        secret::generate_from(CARD_LETTERS, CARD_LENGTH).map(Card)
    }

    /// Letter case, spaces and dashes don't matter.
    pub fn typed(text: &str) -> Card {
        Card(text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = self.0.split_at_checked(CARD_LENGTH / 2).unwrap_or((&self.0, ""));
        write!(f, "{first}-{last}")
    }
}

/// `text` without its differences of case, accents and spacing.
pub fn comparable(text: &str) -> String {
    // From here on, as in Chinese, many characters would be spelt alike.
    const FIRST_IDEOGRAPH: char = '\u{2E80}';
    let plain = |c: char| match deunicode::deunicode_char(c) {
        Some(letters) if c < FIRST_IDEOGRAPH => letters.to_lowercase(),
        _ => c.to_string(),
    };
    Folded::new(text).as_str().chars().map(plain).collect()
}
