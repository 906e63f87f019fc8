//! Finding a Pokémon in a roster.

use batalha_protocol::battle::Species;
use deunicode::deunicode;

/// The indices of the species that `typed` may mean: the one with that number, then those with it in their name.
pub fn search(roster: &[Species], typed: &str) -> Vec<usize> {
    let numbered = match typed.parse::<usize>() {
        Ok(number) if (1..=roster.len()).contains(&number) => Some(number - 1),
        _ => None,
    };
    let typed = without_case_or_accents(typed.trim());
    let is_named = |index: usize| without_case_or_accents(roster[index].name.as_str()).contains(&typed);
    let named = (0..roster.len()).filter(|&index| Some(index) != numbered && is_named(index));
    numbered.into_iter().chain(named).collect()
}

fn without_case_or_accents(text: &str) -> String {
    deunicode(text).to_lowercase()
}
