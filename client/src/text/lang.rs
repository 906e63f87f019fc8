//! The languages, and the macro that writes a catalogue of sentences in both.

use clap::ValueEnum;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Lang {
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

    /// `number` to two places, with this language's separator.
    pub fn decimal(self, number: f64) -> String {
        format!("{number:.2}").replace('.', if self == Lang::Pt { "," } else { "." })
    }

    pub fn text(self, entry: impl Entry) -> String {
        entry.translate(self)
    }
}

/// Anything that has words in both languages.
pub trait Entry {
    fn translate(self, lang: Lang) -> String;
}

/// Makes an enum of sentences. Each entry is `Name(value: Type, …) => "Portuguese", "English";`, and its strings
/// are given to `format!`, so they can use `{value}`. An entry that lacks a language does not build.
macro_rules! catalogue {
    (
        pub enum $catalogue:ident<$lifetime:lifetime>;
        $($entry:ident $(($($value:ident: $type:ty),+))? => $pt:literal, $en:literal;)+
    ) => {
        #[derive(Debug, Clone, Copy)]
        pub enum $catalogue<$lifetime> {
            $($entry $(($($type),+))?,)+
        }

        $crate::text::lang::translate! {
            for $catalogue<'_>;
            $($catalogue::$entry $(($($value),+))? => $pt, $en;)+
        }
    };
}

/// Gives words to a type that exists already. Each entry is `pattern => "Portuguese", "English";`.
macro_rules! translate {
    (for $type:ty; $($pattern:pat => $pt:literal, $en:literal;)+) => {
        impl $crate::text::lang::Entry for $type {
            fn translate(self, lang: $crate::text::lang::Lang) -> String {
                match self {
                    $($pattern => match lang {
                        $crate::text::lang::Lang::Pt => format!($pt),
                        $crate::text::lang::Lang::En => format!($en),
                    },)+
                }
            }
        }
    };
}
pub(crate) use {catalogue, translate};

#[cfg(test)]
mod tests {
    use super::*;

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
