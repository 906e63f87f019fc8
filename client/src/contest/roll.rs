//! Who is who in a contest that has a class.

use batalha_server::class::Student;

use super::results::Results;

pub fn student(results: &Results, place: Option<usize>) -> Option<&Student> {
    results.class.as_ref()?.get(place?)
}

/// The full name and the number of the student at that `place` in the class.
pub fn identity(results: &Results, place: Option<usize>) -> Option<String> {
    student(results, place).map(name_and_number)
}

pub fn name_and_number(student: &Student) -> String {
    match &student.id {
        Some(id) => format!("{} ({id})", student.full_name),
        None => student.full_name.clone(),
    }
}

/// Those on the list who handed in nothing.
pub fn missing(results: &Results) -> Vec<&Student> {
    let authors = results.entrants.iter().map(|entrant| entrant.spec.student);
    let left_out = results.left_out.iter().map(|bot| bot.student);
    all_but(results.class.as_deref().unwrap_or_default(), authors.chain(left_out))
}

/// Those on the list whose places are not among the `authors`.
pub fn all_but(class: &[Student], authors: impl Iterator<Item = Option<usize>>) -> Vec<&Student> {
    let authors: Vec<usize> = authors.flatten().collect();
    class
        .iter()
        .enumerate()
        .filter(|(place, student)| student.is_listed && !authors.contains(place))
        .map(|(_, student)| student)
        .collect()
}
