//! Finds what a person meant by what they typed.

use deunicode::deunicode;

/// The least likeness, from 0 to 1, that is worth a suggestion.
const CLOSE_ENOUGH: f64 = 0.5;

/// `text` in lower-case ASCII, with single spaces.
pub fn simplified(text: &str) -> String {
    deunicode(text).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The candidate most like `typed`, if any is close. The first one wins a tie.
pub fn nearest(typed: &str, candidates: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let typed = simplified(typed);
    let mut best = None;
    let mut best_score = 0.0;
    for candidate in candidates {
        let candidate = candidate.to_string();
        let score = likeness(&typed, &simplified(&candidate));
        if score >= CLOSE_ENOUGH && score > best_score {
            best = Some(candidate);
            best_score = score;
        }
    }
    best
}

fn likeness(typed: &str, candidate: &str) -> f64 {
    let score = strsim::normalized_damerau_levenshtein(typed, candidate);
    // A part of a long name is many edits away from it, but is still a good hint.
    let is_part = typed.len() > 2 && candidate.contains(typed);
    if is_part { score.max(CLOSE_ENOUGH) } else { score }
}
