//! The choice between the catalogues.

use batalha_words::{Entry, Lang};

use super::en;
use super::line::Text;
use super::pt;
use crate::refusal::Refusal;

impl Entry for Text<'_> {
    fn translate(self, lang: Lang) -> String {
        if lang == Lang::Pt { pt::translate(self) } else { en::translate(self) }
    }
}

impl Entry for &Refusal {
    fn translate(self, lang: Lang) -> String {
        if lang == Lang::Pt { pt::explain(self) } else { en::explain(self) }
    }
}

/// `number` to two places, or as a power of ten if it is tiny or huge.
pub fn decimal(lang: Lang, number: f64) -> String {
    let text = if (0.01..1e9).contains(&number) { format!("{number:.2}") } else { format!("{number:.2e}") };
    if lang == Lang::Pt { text.replace('.', ",") } else { text }
}
