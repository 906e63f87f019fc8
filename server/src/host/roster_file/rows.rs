//! From a sheet's rows to species: each is kept, left out, or a fault.

use std::collections::HashSet;

use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use batalha_protocol::{Folded, Name};
use batalha_words::{RosterText, Sentence};

use super::cells;
use super::cells::quoted;
use super::columns::Column;
use super::limits::{MAX_COUNTED_FAULTS, MAX_FAULTS, MAX_LISTED_NAMES, MAX_SPECIES};
use super::sheet::Sheet;
use crate::csv_file::reader::{Row, RowReader};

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
    /// The number of a row under the header that only counts the others.
    count_row: Option<usize>,
    of_other_types: usize,
    long_names: Vec<String>,
    repeated_names: Vec<String>,
    faults: Vec<Sentence>,
    faults_beyond: usize,
}

pub fn read(sheet: &Sheet, mut rows: RowReader<'_>) -> Result<RosterFile, Vec<Sentence>> {
    let mut reading = Reading::default();
    match rows.next_row() {
        Some(row) if is_count(row) => reading.count_row = Some(row.number),
        Some(row) => reading.take(sheet, row),
        None => {}
    }
    while reading.species.len() <= MAX_SPECIES
        && reading.faults_beyond <= MAX_COUNTED_FAULTS
        && let Some(row) = rows.next_row()
    {
        reading.take(sheet, row);
    }
    let count = reading.species.len();
    if reading.faults_beyond > MAX_COUNTED_FAULTS {
        reading.faults.push(Sentence::of(RosterText::ManyMoreFaults));
    } else if reading.faults_beyond > 0 {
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

fn is_count(row: &Row) -> bool {
    !row.has_open_quote
        && row.texts().any(|text| text.contains(|c: char| c.is_ascii_digit()))
        && row.texts().all(cells::is_part_of_a_count)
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
            (Ok(None), Ok(_)) => add_to_list(&mut self.long_names, typed_name()),
            (Ok(Some(name)), Ok(_)) if self.names.contains(&name.folded()) => {
                add_to_list(&mut self.repeated_names, typed_name())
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
                self.note(Sentence::of(RosterText::TooMany(row.number, MAX_SPECIES)));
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
        notices.extend(self.count_row.map(|row| Sentence::of(RosterText::Count(row))));
        if !self.long_names.is_empty() {
            notices.push(Sentence::of(RosterText::LongNames(&self.long_names.join(", "))));
        }
        if !self.repeated_names.is_empty() {
            notices.push(Sentence::of(RosterText::RepeatedNames(&self.repeated_names.join(", "))));
        }
        notices
    }
}

/// A list has each name once, and ends in dots if there are too many.
fn add_to_list(list: &mut Vec<String>, name: String) {
    if list.len() <= MAX_LISTED_NAMES && !list.contains(&name) {
        list.push(if list.len() < MAX_LISTED_NAMES { name } else { "…".to_owned() });
    }
}
