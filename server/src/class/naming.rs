//! The names that students play under. Classmates see these, so they show as little of a full name as they can.

use std::collections::HashSet;

use batalha_protocol::Name;

use super::list::{Listed, is_a_suffix};
use super::student::{Student, comparable};

/// Gives names to those who are new on a list.
pub struct Naming<'a> {
    /// The comparable first name of everybody on the list.
    first_names: Vec<String>,
    /// Their comparable full names, each of which must go on meaning its own student.
    full_names: HashSet<String>,
    taken: HashSet<String>,
    /// Whether anything is stored under a name, such as a guest's record.
    is_known: &'a mut dyn FnMut(&Name) -> bool,
}

impl<'a> Naming<'a> {
    pub fn new(
        list: &[Listed],
        stored: &[Student],
        is_known: &'a mut dyn FnMut(&Name) -> bool,
    ) -> Naming<'a> {
        Naming {
            first_names: list.iter().map(|student| comparable(first_name(&student.full_name))).collect(),
            full_names: list.iter().map(|student| comparable(&student.full_name)).collect(),
            taken: stored.iter().map(|student| comparable(student.name.as_str())).collect(),
            is_known,
        }
    }

    pub fn name_for(&mut self, full_name: &str) -> Name {
        let first = first_name(full_name);
        let key = comparable(first);
        let is_shared = self.first_names.iter().filter(|&other| *other == key).count() > 1;
        let long = cut_to_fit(&format!("{first} {}", last_name(full_name)));
        let mut name = if is_shared { long.clone() } else { cut_to_fit(first) };
        if !self.is_free(&name, full_name) {
            name = long.clone();
        }
        let mut number = 1;
        while !self.is_free(&name, full_name) {
            number += 1;
            name = long.numbered(number);
        }
        self.taken.insert(comparable(name.as_str()));
        name
    }

    fn is_free(&mut self, name: &Name, own_full_name: &str) -> bool {
        let key = comparable(name.as_str());
        let is_anothers = self.full_names.contains(&key) && key != comparable(own_full_name);
        !is_anothers && !self.taken.contains(&key) && !(self.is_known)(name)
    }
}

pub fn first_name(full_name: &str) -> &str {
    full_name.split(' ').next().unwrap_or_default()
}

/// `Silva` for `Rui da Silva Júnior`, but `Neto` for `Rui Neto`. Empty for somebody with a single name.
pub fn last_name(full_name: &str) -> &str {
    let later_words: Vec<&str> = full_name.split(' ').skip(1).collect();
    // A particle, such as `de`, is in lower case.
    let is_a_surname = |word: &&&str| !is_a_suffix(word) && !word.starts_with(char::is_lowercase);
    match later_words.last() {
        Some(last) if is_a_suffix(last) => later_words.iter().rfind(is_a_surname).unwrap_or(last),
        last => last.unwrap_or(&""),
    }
}

fn cut_to_fit(text: &str) -> Name {
    // The cut may fall just after a space.
    Name::sanitized(Name::sanitized(text).as_str().trim_end())
}
