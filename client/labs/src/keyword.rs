use crate::name::{key_of, nearest, quotable};
use crate::refusal::Refusal;
use crate::text::{Lang, Text};

/// One of a fixed set, such as a kind of mushroom, which may be typed in either language.
pub trait Keyword: Copy + 'static {
    const ALL: &[Self];

    /// What may be typed for it besides its labels. The first is its name in commands and in JSON.
    fn words(self) -> &'static [&'static str];

    fn label(self) -> Text<'static>;

    fn word(self) -> &'static str {
        self.words()[0]
    }

    fn parse(typed: &str) -> Result<Self, Refusal> {
        let spellings = |kind: Self| {
            let labels = [Lang::Pt, Lang::En].map(|lang| lang.text(kind.label()));
            kind.words().iter().map(|&word| word.to_owned()).chain(labels)
        };
        let bare = |text: &str| key_of(text).replace(['-', '_', ' '], "");
        let found =
            Self::ALL.iter().copied().find(|&kind| spellings(kind).any(|word| bare(&word) == bare(typed)));
        found.ok_or_else(|| Refusal::NotOneOf {
            typed: quotable(typed),
            words: Self::ALL.iter().map(|kind| kind.word()).collect(),
            nearest: nearest(typed, Self::ALL.iter().flat_map(|&kind| spellings(kind))),
        })
    }
}
