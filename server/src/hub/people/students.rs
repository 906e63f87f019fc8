//! The class, and the names by which its students can be found.

use std::collections::HashMap;

use batalha_protocol::{Folded, Name, Refusal};

use crate::class::{Card, Class, Student, comparable, first_name};
use crate::secret::Digest;
use crate::store::Store;

pub struct Students {
    class: Class,
    /// Where each playing name is in the class.
    by_name: HashMap<Folded, usize>,
    /// Those whom each thing that a student might type would fit.
    by_alias: HashMap<String, Vec<usize>>,
    /// By digest, so that the time taken tells nothing of a card.
    by_card: HashMap<Digest, usize>,
}

impl Students {
    pub fn new(class: Class) -> Students {
        let (mut by_name, mut by_card) = (HashMap::new(), HashMap::new());
        let mut by_alias: HashMap<_, Vec<_>> = HashMap::new();
        for (index, student) in class.students.iter().enumerate() {
            by_name.insert(student.name.folded(), index);
            by_card.insert(Digest::of(student.card.as_str()), index);
            for alias in aliases(student) {
                by_alias.entry(alias).or_default().push(index);
            }
        }
        Students { class, by_name, by_alias, by_card }
    }

    pub fn class(&self) -> &Class {
        &self.class
    }

    /// They may have left the list.
    pub fn named(&self, name: &Folded) -> Option<&Student> {
        self.class.students.get(*self.by_name.get(name)?)
    }

    pub fn with_card(&self, typed: &str) -> Option<&Student> {
        self.class.students.get(*self.by_card.get(&Digest::of(Card::typed(typed).as_str()))?)
    }

    /// The student whom `typed` fits, unless it fits several. Those on the list come before those who have left it.
    pub fn only_fit(&self, typed: &str) -> Option<&Student> {
        let fits = self.by_alias.get(&comparable(typed))?.iter().map(|&index| &self.class.students[index]);
        let (listed, left): (Vec<_>, Vec<_>) = fits.partition(|student| student.is_listed);
        match (&listed[..], &left[..]) {
            ([student], _) | ([], [student]) => Some(student),
            _ => None,
        }
    }

    /// Whether `typed` fits several students on the list, if only as a first name.
    pub fn may_mean_several(&self, typed: &str) -> bool {
        let typed = comparable(typed);
        let fitting = self.by_alias.get(&typed).map_or(&[][..], Vec::as_slice);
        let may_mean = |(index, student): &(usize, &Student)| {
            fitting.contains(index) || comparable(first_name(&student.full_name)) == typed
        };
        self.class
            .students
            .iter()
            .enumerate()
            .filter(|(_, student)| student.is_listed)
            .filter(may_mean)
            .count()
            > 1
    }

    /// Whether nobody but a student may go by this name.
    pub fn is_reserved(&self, name: &Name) -> bool {
        self.by_name.contains_key(&name.folded()) || self.by_alias.contains_key(&comparable(name.as_str()))
    }

    pub fn rename(&mut self, name: &Name, to: &Name, store: &mut Store) {
        self.change(name, store, |student| Some(Student { name: to.clone(), ..student }));
    }

    pub fn replace_card(&mut self, name: &Name, store: &mut Store) -> Result<Card, Refusal> {
        let card = Card::generate()?;
        self.change(name, store, |student| Some(Student { card: card.clone(), ..student }));
        Ok(card)
    }

    pub fn remove(&mut self, name: &Name, store: &mut Store) {
        self.change(name, store, |_| None);
    }

    /// Puts what `change` makes of a student in their place. It does nothing for a guest.
    fn change(&mut self, name: &Name, store: &mut Store, change: impl FnOnce(Student) -> Option<Student>) {
        let Some(&index) = self.by_name.get(&name.folded()) else { return };
        let mut class = self.class.clone();
        let changed = change(class.students[index].clone());
        class.students.splice(index..=index, changed);
        store.save_class(&class);
        *self = Students::new(class);
    }
}

/// Their full name, their playing name, their first and last names, and their number.
fn aliases(Student { id, full_name, name, .. }: &Student) -> Vec<String> {
    let words: Vec<&str> = full_name.split_whitespace().collect();
    let first_and_last = match words[..] {
        [first, .., last] => Some(format!("{first} {last}")),
        _ => None,
    };
    let all = [Some(full_name.as_str()), Some(name.as_str()), first_and_last.as_deref(), id.as_deref()];
    let mut aliases: Vec<String> = all.into_iter().flatten().map(comparable).collect();
    aliases.sort();
    aliases.dedup();
    aliases
}
