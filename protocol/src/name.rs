//! Text that people choose and other people's terminals print.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use caseless::Caseless;
use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// The most code points in a line of chat.
pub const MAX_CHAT: usize = 280;

/// It makes one emoji of several, and cannot be seen.
const JOINER: char = '\u{200D}';

/// Why a name, a room code or a line of chat was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadText {
    /// It is empty, or would print as blank space.
    #[error("it has nothing visible")]
    Blank,
    /// It has more code points than this limit.
    #[error("it has more than {0} characters")]
    TooLong(usize),
    /// It holds a character that could take over a terminal or disguise the text.
    #[error("it holds the control or format character U+{:04X}", u32::from(*.0))]
    Forbidden(char),
}

/// The name of a player or a species: trimmed, in NFC, and safe to print.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Name(Arc<str>);

impl Name {
    /// The most code points in a name.
    pub const MAX_LENGTH: usize = 24;

    /// Takes a name that should be valid already, dropping what a server would have refused. For a name that
    /// a person typed, use `parse`.
    pub fn sanitized(text: &str) -> Name {
        let kept = with_refusals(text).filter(|&(_, is_refused)| !is_refused);
        let name: String = kept.map(|(c, _)| c).take(Name::MAX_LENGTH).collect();
        Name(name.into())
    }

    /// What stands for a name that is banned or forgotten.
    pub fn hidden() -> Name {
        Name("***".into())
    }

    /// Whether this is [`Name::hidden`].
    pub fn is_hidden(&self) -> bool {
        *self == Name::hidden()
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form in which names are compared.
    pub fn folded(&self) -> Folded {
        Folded::new(&self.0)
    }

    /// Such as "Ana 2", cut short if need be to leave room for the number.
    pub fn numbered(&self, number: u32) -> Name {
        let suffix = format!(" {number}");
        let stem: String = self.as_str().chars().take(Name::MAX_LENGTH - suffix.len()).collect();
        Name::sanitized(&(stem + &suffix))
    }
}

impl FromStr for Name {
    type Err = BadText;

    fn from_str(typed: &str) -> Result<Name, BadText> {
        let name = tidy(typed, Name::MAX_LENGTH)?;
        if let Some((c, _)) = with_refusals(&name).find(|&(_, is_refused)| is_refused) {
            return Err(BadText::Forbidden(c));
        }
        if name.chars().any(is_visible) { Ok(Name(name.into())) } else { Err(BadText::Blank) }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        String::deserialize(deserializer).map(|sent| Name::sanitized(&sent))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text without its differences of case, composition, spacing and the curl of its quotes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Folded(Box<str>);

impl Folded {
    /// Folds `text`.
    pub fn new(text: &str) -> Folded {
        let letters: String =
            text.chars().filter(|&c| c != JOINER).map(straightened).nfd().default_case_fold().nfc().collect();
        Folded(letters.split_whitespace().collect::<Vec<_>>().join(" ").into())
    }

    /// The folded text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The code of a private table. Codes are compared as names are.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomCode(Folded);

impl RoomCode {
    /// The most code points in a code.
    pub const MAX_LENGTH: usize = 64;
}

impl FromStr for RoomCode {
    type Err = BadText;

    fn from_str(typed: &str) -> Result<RoomCode, BadText> {
        let code = tidy(typed, RoomCode::MAX_LENGTH)?;
        Ok(RoomCode(Folded::new(&code)))
    }
}

/// Checks a line of chat, which is sent on just as it is.
pub fn check_chat(text: &str) -> Result<(), BadText> {
    check(text, MAX_CHAT)
}

/// `text` without the characters that could take over a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&c| !is_control_or_direction(c)).collect()
}

/// `typed` trimmed and in NFC, if it then passes [`check`].
fn tidy(typed: &str, max_length: usize) -> Result<String, BadText> {
    let text: String = typed.trim().nfc().collect();
    check(&text, max_length)?;
    Ok(text)
}

fn check(text: &str, max_length: usize) -> Result<(), BadText> {
    match text.chars().find(|&c| is_control_or_direction(c)) {
        Some(c) => Err(BadText::Forbidden(c)),
        None if text.trim().is_empty() => Err(BadText::Blank),
        None if text.chars().count() > max_length => Err(BadText::TooLong(max_length)),
        None => Ok(()),
    }
}

/// Each character of a name, and whether it is refused. The format characters that join an emoji's parts are not.
fn with_refusals(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut is_in_emoji = false;
    text.chars().map(move |c| {
        let is_joint = is_in_emoji && matches!(c, JOINER | '\u{FE0F}' | '\u{E0020}'..='\u{E007F}');
        is_in_emoji =
            is_joint || (!c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Symbol);
        (c, !is_joint && (is_control_or_direction(c) || c.general_category() == GeneralCategory::Format))
    })
}

/// Phones curl quotes as they are typed, and a Brazilian keyboard has an accent where the apostrophe is looked for.
fn straightened(c: char) -> char {
    match c {
        '‘' | '’' | 'ʼ' | '´' | '`' => '\'',
        '“' | '”' => '"',
        _ => c,
    }
}

/// Lets other format characters pass: emoji and several scripts need the joiners.
fn is_control_or_direction(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_visible(c: char) -> bool {
    // The Hangul fillers and the empty Braille pattern count as letters and symbols, but draw nothing.
    const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{FFA0}'];
    let group = c.general_category_group();
    !matches!(group, GeneralCategoryGroup::Separator | GeneralCategoryGroup::Mark) && !BLANKS.contains(&c)
}
