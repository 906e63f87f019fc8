//! Which of a class's stored students each row of a later list is.

use super::list::Listed;
use super::naming::{first_name, last_name};
use super::student::{Student, comparable};

pub struct Matching {
    /// For each row, the index of its stored student. `None` is somebody new.
    pub stored_index: Vec<Option<usize>>,
    /// A row that was matched by a name that several have, and so only by their order.
    pub guessed_row: Option<usize>,
}

/// A student, in the form in which students are compared.
struct Person {
    id: Option<String>,
    full_name: String,
    is_listed: bool,
}

/// The surest test comes first. Each is tried only on those whom the earlier ones have left.
const TESTS: [fn(&Person, &Person) -> bool; 4] = [
    |row, stored| row.id.is_some() && row.id == stored.id,
    |row, stored| row.id == stored.id && row.full_name == stored.full_name,
    |row, stored| row.may_be(stored) && stored.is_listed,
    |row, stored| row.may_be(stored),
];

pub fn match_up(list: &[Listed], stored: &[Student]) -> Matching {
    let (rows, stored) = (people_on(list), people_in(stored));
    let mut matching = Matching { stored_index: vec![None; rows.len()], guessed_row: None };
    let mut rows_left: Vec<usize> = (0..rows.len()).collect();
    let mut stored_left: Vec<usize> = (0..stored.len()).collect();
    for fits in TESTS {
        for row in rows_left.clone() {
            let found: Vec<usize> =
                stored_left.iter().copied().filter(|&index| fits(&rows[row], &stored[index])).collect();
            let Some(&index) = found.first() else { continue };
            rows_left.retain(|&other| other != row);
            stored_left.retain(|&other| other != index);
            matching.stored_index[row] = Some(index);
            if found.len() > 1 || rows_left.iter().any(|&other| fits(&rows[other], &stored[index])) {
                matching.guessed_row.get_or_insert(list[row].row);
            }
        }
    }
    matching
}

/// How many on the `list` are in a class now. A number alone does not show it: each class may count its own from 1.
pub fn count_in_common(list: &[Listed], class: &[Student]) -> usize {
    let class = people_in(class);
    people_on(list)
        .iter()
        .filter(|row| class.iter().any(|other| other.is_listed && row.may_be(other)))
        .count()
}

/// Whether a row that has the number of `before` may be somebody else's, since the numbers have been dealt anew.
pub fn may_be_another(row: &Listed, before: &Student, stored: &[Student]) -> bool {
    let has_its_name = |student: &Student| comparable(&student.full_name) == comparable(&row.full_name);
    !has_its_name(before)
        && (are_unrelated(&before.full_name, &row.full_name) || stored.iter().any(has_its_name))
}

/// Whether these are more likely two people's than one name corrected.
fn are_unrelated(one: &str, other: &str) -> bool {
    let share =
        |part: fn(&str) -> &str| !part(one).is_empty() && comparable(part(one)) == comparable(part(other));
    !share(first_name) && !share(last_name)
}

impl Person {
    fn new(id: Option<&str>, full_name: &str, is_listed: bool) -> Person {
        Person { id: id.map(comparable), full_name: comparable(full_name), is_listed }
    }

    /// Two different numbers are two people, unless a spreadsheet has only dropped the zeros of one.
    fn may_be(&self, other: &Person) -> bool {
        let mut numbers = self.id.iter().zip(&other.id);
        self.full_name == other.full_name
            && numbers.all(|(own, other)| own.trim_start_matches('0') == other.trim_start_matches('0'))
    }
}

fn people_on(list: &[Listed]) -> Vec<Person> {
    list.iter().map(|row| Person::new(row.id.as_deref(), &row.full_name, true)).collect()
}

fn people_in(class: &[Student]) -> Vec<Person> {
    class
        .iter()
        .map(|student| Person::new(student.id.as_deref(), &student.full_name, student.is_listed))
        .collect()
}
