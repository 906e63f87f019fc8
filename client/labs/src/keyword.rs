//! Words from a fixed set.

use crate::name::quotable;
use crate::refusal::Refusal;
use crate::search::{nearest, simplified};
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

    /// All that may be typed for it: its words, then its label in each language.
    fn spellings(self) -> Vec<String> {
        let mut spellings: Vec<_> = self.words().iter().map(|word| word.to_string()).collect();
        spellings.push(Lang::Pt.text(self.label()));
        spellings.push(Lang::En.text(self.label()));
        spellings
    }

    fn parse(typed: &str) -> Result<Self, Refusal> {
        let wanted = run_together(typed);
        for &keyword in Self::ALL {
            if keyword.spellings().iter().any(|spelling| run_together(spelling) == wanted) {
                return Ok(keyword);
            }
        }
        Err(Refusal::NotOneOf {
            typed: quotable(typed),
            words: Self::ALL.iter().map(|keyword| keyword.word()).collect(),
            nearest: nearest(typed, Self::ALL.iter().flat_map(|keyword| keyword.spellings())),
        })
    }
}

/// So that `One-piece`, `one piece` and `onepiece` are the same.
fn run_together(text: &str) -> String {
    simplified(text).replace(['-', '_', ' '], "")
}
