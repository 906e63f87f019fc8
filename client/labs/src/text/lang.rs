//! The choice between the catalogues.

use super::en;
use super::line::Text;
use super::pt;
use crate::refusal::Refusal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lang {
    Pt,
    En,
}

impl Lang {
    pub(crate) fn text(self, text: Text<'_>) -> String {
        match self {
            Lang::Pt => pt::translate(text),
            Lang::En => en::translate(text),
        }
    }

    pub(crate) fn refusal(self, refusal: &Refusal) -> String {
        match self {
            Lang::Pt => pt::explain(refusal),
            Lang::En => en::explain(refusal),
        }
    }

    /// `number` to two places, or as a power of ten if it is tiny or huge.
    pub(crate) fn decimal(self, number: f64) -> String {
        let text =
            if (0.01..1e9).contains(&number) { format!("{number:.2}") } else { format!("{number:.2e}") };
        if self == Lang::Pt { text.replace('.', ",") } else { text }
    }
}
