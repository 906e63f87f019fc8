//! The macro that writes sentences in both languages.

/// Makes a type whose values are sentences. Their strings are given to `format!`, so they can use `{value}`. A sentence
/// that lacks a language, or names a value that it does not have, does not build.
///
/// - After `pub enum Name;`, each entry is `Key(value: Type, …) => "Portuguese", "English";`.
/// - After `pub struct Key(SomeEnum, value: Type, …);`, each is `Variant => "Portuguese", "English";`, as in a `match`.
macro_rules! catalogue {
    (
        pub enum $name:ident $(<$lifetime:lifetime>)?;
        $($key:ident $(($($value:ident: $type:ty),+))? => $pt:literal, $en:literal;)+
    ) => {
        #[derive(Debug, Clone, Copy)]
        pub enum $name $(<$lifetime>)? {
            $($key $(($($type),+))?,)+
        }

        impl $(<$lifetime>)? $crate::lang::Entry for $name $(<$lifetime>)? {
            const TEMPLATES: &'static [$crate::lang::Template] = &[$($crate::lang::Template {
                key: stringify!($key),
                values: &[$($(stringify!($value)),+)?],
                texts: &[("", $pt, $en)],
            }),+];

            fn translate(self, lang: $crate::lang::Lang) -> String {
                match self {
                    $($name::$key $(($($value),+))? => format_in!(lang, $pt, $en),)+
                }
            }
        }
    };
    (
        $(#[$doc:meta])*
        pub struct $key:ident $(<$lifetime:lifetime>)? ($enum:ident $(, $value:ident: $type:ty)*);
        $($($variant:ident)|+ => $pt:literal, $en:literal;)+
        $(_ => $other_pt:literal, $other_en:literal;)?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy)]
        pub struct $key $(<$lifetime>)? (pub $enum $(, pub $type)*);

        impl $(<$lifetime>)? $crate::lang::Entry for $key $(<$lifetime>)? {
            const TEMPLATES: &'static [$crate::lang::Template] = &[$crate::lang::Template {
                key: stringify!($key),
                values: &[$(stringify!($value)),*],
                texts: &[$($((stringify!($variant), $pt, $en),)+)+ $(("_", $other_pt, $other_en))?],
            }];

            fn translate(self, lang: $crate::lang::Lang) -> String {
                let $key(variant $(, $value)*) = self;
                match variant {
                    $($($enum::$variant)|+ => format_in!(lang, $pt, $en),)+
                    $(_ => format_in!(lang, $other_pt, $other_en),)?
                }
            }
        }
    };
}

macro_rules! format_in {
    ($lang:ident, $pt:literal, $en:literal) => {
        if $lang == $crate::lang::Lang::Pt { format!($pt) } else { format!($en) }
    };
}
