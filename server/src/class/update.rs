//! What a list makes of a class. Nothing here is stored.

use std::io;

use batalha_protocol::Name;
use batalha_words::{ClassListText, Sentence};

use super::list::List;
use super::matching::{match_up, may_be_another};
use super::naming::Naming;
use super::student::{Card, Student};
use crate::error::ServerError;

pub struct Update {
    /// Those on the list, in its order, and then those who no longer are.
    pub students: Vec<Student>,
    /// What changes. A server logs these, so they give playing names only.
    pub notices: Vec<Sentence>,
    /// Whose records may go to somebody else.
    pub to_check: Option<Sentence>,
    /// Why the list should be taken only if the host insists.
    pub doubt: Option<Sentence>,
}

/// `is_known` says whether anything is stored under a name.
pub fn update(
    class: &str,
    stored: &[Student],
    list: &List,
    is_known: &mut dyn FnMut(&Name) -> bool,
) -> Result<Update, ServerError> {
    let matching = match_up(&list.students, stored);
    let mut naming = Naming::new(&list.students, stored, is_known);
    let (mut students, mut added, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
    for (row, index) in list.students.iter().zip(&matching.stored_index) {
        let (id, full_name) = (row.id.clone(), row.full_name.clone());
        let before = index.map(|index| &stored[index]);
        let student = match before {
            // A list without numbers does not take away those that are known.
            Some(before) => {
                Student { id: id.or(before.id.clone()), full_name, is_listed: true, ..before.clone() }
            }
            None => Student {
                id,
                name: naming.name_for(&full_name),
                full_name,
                card: new_card()?,
                is_listed: true,
            },
        };
        match before {
            Some(before) if may_be_another(row, before, stored) => replaced.push(before),
            Some(before) if before.is_listed => {}
            _ => added.push(student.name.to_string()),
        }
        students.push(student);
    }
    let mut dropped = 0;
    for (index, student) in stored.iter().enumerate() {
        if !matching.stored_index.contains(&Some(index)) {
            dropped += usize::from(student.is_listed);
            students.push(Student { is_listed: false, ..student.clone() });
        }
    }
    let lost = dropped + replaced.iter().filter(|student| student.is_listed).count();
    let size = stored.iter().filter(|student| student.is_listed).count();
    let doubt = match 2 * lost > size {
        true => Some(ClassListText::DropsMost(lost, size, class).into()),
        false => matching.guessed_row.map(|row| ClassListText::Namesakes(row).into()),
    };
    let notices = match stored.is_empty() {
        true => vec![ClassListText::NewClass(class, students.len()).into()],
        false => changes(&added, dropped),
    };
    let replaced: Vec<&str> = replaced.iter().map(|student| student.name.as_str()).collect();
    let to_check = (!replaced.is_empty()).then(|| ClassListText::Replaced(&replaced.join(", ")).into());
    Ok(Update { students, notices, to_check, doubt })
}

fn new_card() -> io::Result<Card> {
    Card::generate().map_err(io::Error::other)
}

fn changes(added: &[String], dropped: usize) -> Vec<Sentence> {
    let mut notices = Vec::new();
    if !added.is_empty() {
        notices.push(ClassListText::Added(&added.join(", ")).into());
    }
    if dropped > 0 {
        notices.push(ClassListText::Dropped(dropped).into());
    }
    notices
}
