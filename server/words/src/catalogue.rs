//! The macros that write sentences in both languages.

/// Makes an enum of sentences. Each entry is `Name(value: Type, …) => "Portuguese", "English";`, and its strings
/// are given to `format!`, so they can use `{value}`. An entry that lacks a language does not build.
#[macro_export]
macro_rules! catalogue {
    (
        pub enum $catalogue:ident<$lifetime:lifetime>;
        $($entry:ident $(($($value:ident: $type:ty),+))? => $pt:literal, $en:literal;)+
    ) => {
        #[derive(Debug, Clone, Copy)]
        pub enum $catalogue<$lifetime> {
            $($entry $(($($type),+))?,)+
        }

        $crate::translate! {
            for $catalogue<'_>;
            $($catalogue::$entry $(($($value),+))? => $pt, $en;)+
        }
    };
}

/// Gives words to a type that exists already. Each entry is `pattern => "Portuguese", "English";`.
#[macro_export]
macro_rules! translate {
    (for $type:ty; $($pattern:pat => $pt:literal, $en:literal;)+) => {
        impl $crate::Entry for $type {
            fn translate(self, lang: $crate::Lang) -> String {
                match self {
                    $($pattern => match lang {
                        $crate::Lang::Pt => format!($pt),
                        $crate::Lang::En => format!($en),
                    },)+
                }
            }
        }
    };
}
