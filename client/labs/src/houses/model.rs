//! A school's students and behaviours, and the rules of its years.

use std::collections::BTreeMap;

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use super::year::{House, Record, Winners, Year};
use crate::file::Storable;
use crate::name::Name;
use crate::refusal::{Result, exists, require_unused, unknown};
use crate::registry::{Id, Registry, are_unique, impl_entry, next_id};
use crate::values;

/// Students may share a name, so they go by their enrolment number.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Student {
    pub name: Name,
    pub number: u64,
    pub house: Option<House>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    pub name: Name,
    pub points: i32,
}

impl_entry!(Behaviour);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct School {
    students: BTreeMap<Id, Student>,
    pub behaviours: Registry<Behaviour>,
    /// In the order in which they were opened. Only the last may be open.
    pub years: Vec<Year>,
}

impl School {
    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.students.values()
    }

    pub fn student(&self, number: u64) -> Result<(Id, &Student)> {
        match self.students.iter().find(|(_, student)| student.number == number) {
            Some((&id, student)) => Ok((id, student)),
            None => Err(unknown(Text::Student, &number.to_string(), None)),
        }
    }

    pub fn require_free_number(&self, number: u64, except: Option<Id>) -> Result<()> {
        match self.student(number) {
            Ok((id, student)) if Some(id) != except => Err(Text::NumberTaken(number, &student.name).into()),
            _ => Ok(()),
        }
    }

    pub fn enrol(&mut self, name: Name, number: u64) -> Result<&Student> {
        self.put_student(next_id(&self.students), Student { name, number, house: None })
    }

    pub fn correct_student(
        &mut self,
        number: u64,
        name: Option<Name>,
        new_number: Option<u64>,
    ) -> Result<&Student> {
        let (id, old) = self.student(number)?;
        let name = name.unwrap_or(old.name.clone());
        let number = new_number.unwrap_or(number);
        self.put_student(id, Student { name, number, house: old.house })
    }

    /// A first house may be given at any time, and another only between years.
    pub fn assign(&mut self, number: u64, house: House) -> Result<&Student> {
        let (id, student) = self.student(number)?;
        let changes_house = student.house.is_some_and(|old| old != house);
        if changes_house && let Ok(year) = self.current_year() {
            return Err(Text::HouseIsFixed(&student.name, year.number).into());
        }
        self.put_student(id, Student { house: Some(house), ..student.clone() })
    }

    pub fn remove_student(&mut self, number: u64) -> Result<Name> {
        let (id, student) = self.student(number)?;
        let name = student.name.clone();
        self.require_unrecorded(&name, |record| record.student == id)?;
        self.students.remove(&id);
        Ok(name)
    }

    pub fn remove_behaviour(&mut self, behaviour: &str) -> Result<Name> {
        let (id, found) = self.behaviours.find(behaviour)?;
        self.require_unrecorded(&found.name, |record| record.behaviour == id)?;
        self.behaviours.remove(behaviour)
    }

    pub fn year(&self, number: u16) -> Result<&Year> {
        let found = self.years.iter().find(|year| year.number == number);
        found.ok_or(unknown(Text::Year, &number.to_string(), None))
    }

    /// The year that is open.
    pub fn current_year(&self) -> Result<&Year> {
        self.years.last().filter(|year| year.is_open()).ok_or(Text::NoOpenYear.into())
    }

    /// The open year's records, each with its student and its behaviour.
    pub fn open_records(&self) -> impl Iterator<Item = (&Student, &Behaviour, &Record)> {
        let records = self.current_year().into_iter().flat_map(|year| &year.records);
        records
            .filter_map(|it| Some((self.students.get(&it.student)?, self.behaviours.get(it.behaviour)?, it)))
    }

    pub fn open(&mut self, number: u16) -> Result<()> {
        if let Ok(year) = self.current_year() {
            return Err(Text::YearIsOpen(year.number).into());
        }
        if self.year(number).is_ok() {
            return Err(exists(Text::Year, &number.to_string()));
        }
        self.years.push(Year { number, records: Vec::new(), winners: None });
        Ok(())
    }

    /// Takes back the opening of a year in which nothing is recorded.
    pub fn cancel_year(&mut self) -> Result<u16> {
        let year = self.current_year()?;
        let number = year.number;
        if !year.records.is_empty() {
            return Err(Text::YearHasRecords(number).into());
        }
        self.years.pop();
        Ok(number)
    }

    pub fn record(&mut self, number: u64, behaviour: &str) -> Result<Record> {
        // With no year open, say that before anything else.
        self.current_year()?;
        let (student_id, student) = self.student(number)?;
        let (behaviour_id, behaviour) = self.behaviours.find(behaviour)?;
        let house = student.house.ok_or(Text::NoHouse(&student.name))?;
        let record = Record { student: student_id, behaviour: behaviour_id, house, points: behaviour.points };
        self.current_year_mut()?.records.push(record);
        Ok(record)
    }

    /// Removes a record of the open year, by its row in the list.
    pub fn remove_record(&mut self, row: &str) -> Result<()> {
        let year = self.current_year_mut()?;
        year.records.remove(values::row_index(row, year.records.len())?);
        Ok(())
    }

    /// Fixes the winning houses and their students for good.
    pub fn close(&mut self) -> Result<&Year> {
        let houses = self.current_year()?.leaders();
        let has_won = |student: &&Student| student.house.is_some_and(|house| houses.contains(&house));
        let students = self.students().filter(has_won).map(|student| student.name.clone()).collect();
        let year = self.current_year_mut()?;
        year.winners = Some(Winners { houses, students });
        Ok(year)
    }

    fn current_year_mut(&mut self) -> Result<&mut Year> {
        self.years.last_mut().filter(|year| year.is_open()).ok_or(Text::NoOpenYear.into())
    }

    fn put_student(&mut self, id: Id, student: Student) -> Result<&Student> {
        self.require_free_number(student.number, Some(id))?;
        Ok(self.students.entry(id).insert_entry(student).into_mut())
    }

    /// Refuses to remove `name` while any record `uses` it, and names the years of those records.
    fn require_unrecorded(&self, name: &Name, uses: impl Fn(&Record) -> bool) -> Result<()> {
        let years = self.years.iter().filter(|year| year.records.iter().any(&uses));
        require_unused(name, Text::Year, years.map(|year| year.number))
    }
}

impl Storable for School {
    const NAME: &str = "houses";

    fn keeps_rules(&self) -> bool {
        let is_known = |record: &Record| {
            self.students.contains_key(&record.student) && self.behaviours.get(record.behaviour).is_some()
        };
        let mut earlier_years = self.years.iter().rev().skip(1);
        self.behaviours.keeps_rules()
            && are_unique(self.students().map(|student| student.number))
            && are_unique(self.years.iter().map(|year| year.number))
            && earlier_years.all(|year| !year.is_open())
            && self.years.iter().flat_map(|year| &year.records).all(is_known)
    }
}
