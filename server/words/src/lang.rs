//! The languages.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Lang {
    #[default]
    Pt,
    En,
}

impl Lang {
    /// Portuguese is the course's language, so it also serves where no language is set.
    pub fn of_locale(locale: Option<&str>) -> Lang {
        let language =
            locale.and_then(|locale| locale.split(['-', '_', '.', '@']).next()).unwrap_or_default();
        if matches!(language, "" | "pt" | "C" | "POSIX") { Lang::Pt } else { Lang::En }
    }

    pub fn code(self) -> &'static str {
        if self == Lang::Pt { "pt" } else { "en" }
    }

    pub fn other(self) -> Lang {
        if self == Lang::Pt { Lang::En } else { Lang::Pt }
    }

    /// `number` to two places, with this language's separator. A half goes up, as it does on the page.
    pub fn decimal(self, number: f64) -> String {
        self.figure(format!("{:.2}", (number * 100.0).round() / 100.0))
    }

    /// A number as it is, with this language's decimal mark.
    pub fn figure(self, number: impl ToString) -> String {
        number.to_string().replace('.', if self == Lang::Pt { "," } else { "." })
    }

    pub fn text(self, entry: impl Entry) -> String {
        entry.translate(self)
    }
}

/// Anything that has words in both languages.
pub trait Entry {
    const TEMPLATES: &'static [Template] = &[];

    fn translate(self, lang: Lang) -> String;
}

/// An entry as it is written, before its values are filled in.
pub struct Template {
    pub key: &'static str,
    pub values: &'static [&'static str],
    /// The variant, the Portuguese and the English. An entry that has no variants has one text, for `""`.
    pub texts: &'static [(&'static str, &'static str, &'static str)],
}

/// An entry in both languages, kept until it is known who will read it. It displays in English, as the log is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{en}")]
pub struct Sentence {
    pt: String,
    en: String,
}

impl Sentence {
    pub fn of(entry: impl Entry + Copy) -> Sentence {
        Sentence::by(|lang| lang.text(entry))
    }

    pub fn by(words: impl Fn(Lang) -> String) -> Sentence {
        Sentence { pt: words(Lang::Pt), en: words(Lang::En) }
    }
}

impl<T: Entry + Copy> From<T> for Sentence {
    fn from(entry: T) -> Sentence {
        Sentence::of(entry)
    }
}

impl Entry for &Sentence {
    fn translate(self, lang: Lang) -> String {
        if lang == Lang::Pt { self.pt.clone() } else { self.en.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_hundredth_is_rounded_up() {
        assert_eq!([Lang::En.decimal(3.125), Lang::Pt.decimal(2.0)], ["3.13", "2,00"]);
    }

    #[test]
    fn the_language_follows_the_locale() {
        for locale in [None, Some("C"), Some("C.UTF-8"), Some("POSIX"), Some("pt-BR"), Some("pt_PT.UTF-8")] {
            assert_eq!(Lang::of_locale(locale), Lang::Pt, "{locale:?}");
        }
        for locale in ["en-US", "de", "ca_ES"] {
            assert_eq!(Lang::of_locale(Some(locale)), Lang::En, "{locale}");
        }
    }
}
