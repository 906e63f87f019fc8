//! From a sheet's rows to species: each is kept, left out, or a fault.

use std::collections::HashSet;

use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use batalha_protocol::{Folded, Name};
use batalha_words::Sentence;

use super::cells;
use super::columns::Column;
use super::limits::{MAX_FAULTS, MAX_SPECIES};
use super::sheet::{Row, Sheet};
use super::text::{RosterText, quoted};

pub struct RosterFile {
    /// In the file's order.
    pub species: Vec<Species>,
    /// What to tell the host of the rows that were left out.
    pub notices: Vec<Sentence>,
}

#[derive(Default)]
struct Reading {
    species: Vec<Species>,
    names: HashSet<Folded>,
    of_other_types: usize,
    long_names: Vec<String>,
    repeated_names: Vec<String>,
    faults: Vec<Sentence>,
    faults_beyond: usize,
}

pub fn read(sheet: &Sheet) -> Result<RosterFile, Vec<Sentence>> {
    let mut reading = Reading::default();
    for row in &sheet.rows {
        reading.take(sheet, row);
    }
    let count = reading.species.len();
    if reading.faults_beyond > 0 {
        reading.faults.push(Sentence::of(RosterText::MoreFaults(reading.faults_beyond)));
    } else if reading.faults.is_empty() && count < TEAM_SIZE {
        reading.faults.push(Sentence::of(RosterText::TooFew(count)));
        reading.faults.extend(reading.notices());
    }
    if reading.faults.is_empty() {
        Ok(RosterFile { notices: reading.notices(), species: reading.species })
    } else {
        Err(reading.faults)
    }
}

impl Reading {
    fn take(&mut self, sheet: &Sheet, row: &Row) {
        if self.unless_faulty(sheet.check_shape(row)).is_none() {
            return;
        }
        let name = sheet.read(row, Column::Name, cells::name);
        let element = sheet.read(row, Column::Element, cells::element);
        let typed_name = || quoted(sheet.cell(row, Column::Name));
        // Nothing else is asked of a row that is left out.
        match (&name, &element) {
            (_, Ok(None)) => self.of_other_types += 1,
            (Ok(None), Ok(_)) => self.long_names.push(typed_name()),
            (Ok(Some(name)), Ok(_)) if self.names.contains(&name.folded()) => {
                self.repeated_names.push(typed_name())
            }
            _ => {
                let (name, element) = (self.unless_faulty(name), self.unless_faulty(element));
                self.keep(sheet, row, name.flatten(), element.flatten());
            }
        }
    }

    /// Checks the row's stats, and keeps its species if no cell had a fault.
    fn keep(&mut self, sheet: &Sheet, row: &Row, name: Option<Name>, element: Option<Element>) {
        let stats = Column::STATS.map(|column| self.unless_faulty(sheet.read(row, column, cells::stat)));
        if let (Some(name), Some(element), [Some(hp), Some(attack), Some(defense)]) = (name, element, stats) {
            if self.species.len() == MAX_SPECIES {
                self.note(Sentence::of(RosterText::TooMany(row.number)));
            }
            self.names.insert(name.folded());
            self.species.push(Species { name, element, hp, attack, defense });
        }
    }

    fn unless_faulty<T>(&mut self, outcome: Result<T, Sentence>) -> Option<T> {
        outcome.map_err(|fault| self.note(fault)).ok()
    }

    fn note(&mut self, fault: Sentence) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(fault);
        } else {
            self.faults_beyond += 1;
        }
    }

    fn notices(&self) -> Vec<Sentence> {
        let mut notices = match self.of_other_types {
            0 => Vec::new(),
            1 => vec![Sentence::of(RosterText::OneOfAnotherType)],
            count => vec![Sentence::of(RosterText::OfOtherTypes(count))],
        };
        if !self.long_names.is_empty() {
            notices.push(Sentence::of(RosterText::LongNames(&list(&self.long_names))));
        }
        if !self.repeated_names.is_empty() {
            notices.push(Sentence::of(RosterText::RepeatedNames(&list(&self.repeated_names))));
        }
        notices
    }
}

/// Each name once, in the order in which they came.
fn list(names: &[String]) -> String {
    let mut seen = HashSet::new();
    names.iter().map(String::as_str).filter(|name| seen.insert(*name)).collect::<Vec<_>>().join(", ")
}
