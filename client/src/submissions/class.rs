//! Which student a submission's name fits.

use batalha_server::class::{Student, comparable, last_name};

use super::find::layout::Label;

/// A shorter number, such as a place on the roll, must be the whole name: `tarefa-1-ana` is not student 1's.
const SHORTEST_NUMBER: usize = 4;

/// The places in `class` of those whom `label` fits best.
pub fn students_for(label: &Label, class: &[Student]) -> Vec<usize> {
    let words = words_of(&label.text);
    let fits = class.iter().enumerate().filter(|(_, student)| student.is_listed);
    let fits: Vec<_> =
        fits.filter_map(|(index, student)| Some((index, fit(&words, label, student)?))).collect();
    let best = fits.iter().map(|&(_, fit)| fit).max();
    fits.into_iter().filter(|&(_, fit)| Some(fit) == best).map(|(index, _)| index).collect()
}

/// How many letters of the `words` are the student's, and whether those are a usual form of their name.
fn fit(words: &[String], label: &Label, student: &Student) -> Option<(usize, u8)> {
    let whole = words.concat();
    let has = |form: &str| whole == form || (!label.is_from_school && has_run(words, form));
    let id = words_of(student.id.as_deref().unwrap_or_default()).concat();
    let number = if whole == id || (id.len() >= SHORTEST_NUMBER && has(&id)) { id.len() } else { 0 };

    let full = words_of(&student.full_name);
    let (first, later) = full.split_first()?;
    let last = words_of(last_name(&student.full_name)).concat();
    let mut forms = vec![(full.concat(), 2), (format!("{first}{last}"), 1), (format!("{last}{first}"), 1)];
    for (index, word) in later.iter().enumerate() {
        // Canvas puts the surnames first, and a school may count any number of words as surnames.
        forms.push((later[index..].concat() + &full[..=index].concat(), 1));
        forms.extend((word.len() > 2).then(|| (format!("{first}{word}"), 0)));
    }
    forms.retain(|(form, _)| has(form));
    // Such as `Ana`, or `Ana Maria Silva` for `Ana Maria da Silva`.
    let mut rest = later.iter();
    let is_shortened =
        words.first() == Some(first) && words[1..].iter().all(|word| rest.any(|own| own == word));
    if is_shortened || whole == words_of(student.name.as_str()).concat() {
        forms.push((whole, 0));
    }
    let (letters, form) = forms.into_iter().map(|(form, kind)| (form.len(), kind)).max().unwrap_or_default();
    (letters + number > 0).then_some((letters + number, form))
}

/// Whether some of the `words` in a row spell `form`.
fn has_run(words: &[String], form: &str) -> bool {
    (0..words.len()).any(|start| {
        let rests = words[start..].iter().scan(form, |rest, word| {
            *rest = rest.strip_prefix(word.as_str())?;
            Some(*rest)
        });
        rests.last() == Some("")
    })
}

/// With no case or accents. A number is a word of its own.
fn words_of(text: &str) -> Vec<String> {
    let chars: Vec<char> = comparable(text).chars().collect();
    let runs = chars.chunk_by(|one, other| {
        (one.is_alphabetic(), one.is_numeric()) == (other.is_alphabetic(), other.is_numeric())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}
