//! Why a command did nothing. A `noun` is the kind of an entry, such as `Text::Student`.

use batalha_words::{LabText as Text, Lang, Sentence};

use crate::layout::with_commas;

pub type Refusal = Sentence;
pub type Result<T> = std::result::Result<T, Refusal>;

pub fn exists(noun: Text<'_>, name: &str) -> Refusal {
    Refusal::by(|lang| lang.text(Text::Exists(&lang.text(noun), name)))
}

pub fn unknown(noun: Text<'_>, typed: &str, nearest: Option<&str>) -> Refusal {
    Refusal::by(|lang| lang.text(Text::Unknown(&lang.text(noun), typed)) + &suggestion(lang, nearest))
}

pub fn suggestion(lang: Lang, nearest: Option<&str>) -> String {
    nearest.map(|name| lang.text(Text::DidYouMean(name))).unwrap_or_default()
}

/// Refuses to remove `used` if it has any `users`, which are entries of the kind `noun`.
pub fn require_unused(used: &str, noun: Text<'_>, users: impl Iterator<Item = impl ToString>) -> Result<()> {
    let users = with_commas(users);
    if users.is_empty() {
        return Ok(());
    }
    Err(Refusal::by(|lang| lang.text(Text::InUse(used, &lang.text(noun), &users))))
}
