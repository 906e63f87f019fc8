//! A school's students and behaviours, and the rules of its years.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::year::{House, Record, Winners, Year};
use crate::file::Storable;
use crate::name::Name;
use crate::refusal::{Noun, Refusal};
use crate::registry::{Entry, Id, Registry, are_unique, next_id, require_unused};
use crate::values;

/// Students may share a name, so they go by their enrolment number.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Student {
    name: Name,
    number: u64,
    house: Option<House>,
}

impl Student {
    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn house(&self) -> Option<House> {
        self.house
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    name: Name,
    points: i32,
}

impl Behaviour {
    pub fn points(&self) -> i32 {
        self.points
    }
}

impl Entry for Behaviour {
    const NOUN: Noun = Noun::Behaviour;

    fn name(&self) -> &Name {
        &self.name
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct School {
    students: BTreeMap<Id, Student>,
    behaviours: Registry<Behaviour>,
    /// In the order in which they were opened. Only the last may be open.
    years: Vec<Year>,
}

impl School {
    pub fn students(&self) -> &BTreeMap<Id, Student> {
        &self.students
    }

    pub fn behaviours(&self) -> &Registry<Behaviour> {
        &self.behaviours
    }

    pub fn years(&self) -> &[Year] {
        &self.years
    }

    pub fn student(&self, number: u64) -> Result<(Id, &Student), Refusal> {
        match self.students.iter().find(|(_, student)| student.number == number) {
            Some((&id, student)) => Ok((id, student)),
            None => Err(Refusal::Unknown { noun: Noun::Student, typed: number.to_string(), nearest: None }),
        }
    }

    pub fn require_free_number(&self, number: u64, except: Option<Id>) -> Result<(), Refusal> {
        match self.student(number) {
            Ok((id, student)) if Some(id) != except => {
                Err(Refusal::NumberTaken(number, student.name.to_string()))
            }
            _ => Ok(()),
        }
    }

    pub fn enrol(&mut self, name: Name, number: u64) -> Result<&Student, Refusal> {
        self.put_student(next_id(&self.students), Student { name, number, house: None })
    }

    pub fn correct_student(
        &mut self,
        number: u64,
        name: Option<Name>,
        new_number: Option<u64>,
    ) -> Result<&Student, Refusal> {
        let (id, old) = self.student(number)?;
        let name = name.unwrap_or(old.name.clone());
        let number = new_number.unwrap_or(number);
        self.put_student(id, Student { name, number, house: old.house })
    }

    /// A first house may be given at any time, and another only between years.
    pub fn assign(&mut self, number: u64, house: House) -> Result<&Student, Refusal> {
        let (id, student) = self.student(number)?;
        let changes_house = student.house.is_some_and(|old| old != house);
        if changes_house && let Ok(year) = self.current_year() {
            return Err(Refusal::HouseIsFixed(student.name.to_string(), year.number()));
        }
        self.put_student(id, Student { house: Some(house), ..student.clone() })
    }

    pub fn remove_student(&mut self, number: u64) -> Result<Name, Refusal> {
        let (id, student) = self.student(number)?;
        let name = student.name.clone();
        self.require_unrecorded(&name, |record| record.student == id)?;
        self.students.remove(&id);
        Ok(name)
    }

    pub fn add_behaviour(&mut self, name: Name, points: i32) -> Result<&Behaviour, Refusal> {
        self.behaviours.add(Behaviour { name, points })
    }

    pub fn correct_behaviour(
        &mut self,
        behaviour: &str,
        name: Option<Name>,
        points: Option<i32>,
    ) -> Result<&Behaviour, Refusal> {
        let (id, old) = self.behaviours.find(behaviour)?;
        let name = name.unwrap_or(old.name.clone());
        let points = points.unwrap_or(old.points);
        self.behaviours.put(id, Behaviour { name, points })
    }

    pub fn remove_behaviour(&mut self, behaviour: &str) -> Result<Name, Refusal> {
        let (id, found) = self.behaviours.find(behaviour)?;
        self.require_unrecorded(&found.name, |record| record.behaviour == id)?;
        self.behaviours.remove(behaviour)
    }

    pub fn year(&self, number: u16) -> Result<&Year, Refusal> {
        let found = self.years.iter().find(|year| year.number() == number);
        found.ok_or(Refusal::Unknown { noun: Noun::Year, typed: number.to_string(), nearest: None })
    }

    /// The year opened last, even if it has closed.
    pub fn latest_year(&self) -> Result<&Year, Refusal> {
        self.years.last().ok_or(Refusal::NoYears)
    }

    /// The year that is open.
    pub fn current_year(&self) -> Result<&Year, Refusal> {
        self.years.last().filter(|year| year.is_open()).ok_or(Refusal::NoOpenYear)
    }

    pub fn open(&mut self, number: u16) -> Result<(), Refusal> {
        if let Ok(year) = self.current_year() {
            return Err(Refusal::YearIsOpen(year.number()));
        }
        if self.year(number).is_ok() {
            return Err(Refusal::Exists(Noun::Year, number.to_string()));
        }
        self.years.push(Year::new(number));
        Ok(())
    }

    /// Takes back the opening of a year in which nothing is recorded.
    pub fn cancel_year(&mut self) -> Result<u16, Refusal> {
        let year = self.current_year()?;
        let number = year.number();
        if !year.records().is_empty() {
            return Err(Refusal::YearHasRecords(number));
        }
        self.years.pop();
        Ok(number)
    }

    pub fn record(&mut self, number: u64, behaviour: &str) -> Result<Record, Refusal> {
        // With no year open, say that before anything else.
        self.current_year()?;
        let (student_id, student) = self.student(number)?;
        let (behaviour_id, behaviour) = self.behaviours.find(behaviour)?;
        let house = student.house.ok_or_else(|| Refusal::NoHouse(student.name.to_string()))?;
        let record = Record { student: student_id, behaviour: behaviour_id, house, points: behaviour.points };
        self.current_year_mut()?.add(record);
        Ok(record)
    }

    /// Removes a record of the open year, by its row in the list.
    pub fn remove_record(&mut self, row: &str) -> Result<(), Refusal> {
        let year = self.current_year_mut()?;
        let index = values::row_index(row, year.records().len())?;
        year.remove(index);
        Ok(())
    }

    /// Fixes the winning houses and their students for good, and returns the year's number.
    pub fn close(&mut self) -> Result<u16, Refusal> {
        let houses = self.current_year()?.leaders();
        let members = self
            .students
            .values()
            .filter(|student| student.house.is_some_and(|house| houses.contains(&house)));
        let students = members.map(|student| student.name.clone()).collect();
        let year = self.current_year_mut()?;
        year.close(Winners { houses, students });
        Ok(year.number())
    }

    fn current_year_mut(&mut self) -> Result<&mut Year, Refusal> {
        self.years.last_mut().filter(|year| year.is_open()).ok_or(Refusal::NoOpenYear)
    }

    fn put_student(&mut self, id: Id, student: Student) -> Result<&Student, Refusal> {
        self.require_free_number(student.number, Some(id))?;
        Ok(self.students.entry(id).insert_entry(student).into_mut())
    }

    /// Refuses to remove `name` while any record `uses` it, and names the years of those records.
    fn require_unrecorded(&self, name: &Name, uses: impl Fn(&Record) -> bool) -> Result<(), Refusal> {
        let years = self.years.iter().filter(|year| year.records().iter().any(&uses));
        require_unused(name, Noun::Year, years.map(Year::number))
    }
}

impl Storable for School {
    fn keeps_rules(&self) -> bool {
        let is_known = |record: &Record| {
            self.students.contains_key(&record.student) && self.behaviours.get(record.behaviour).is_some()
        };
        let mut earlier_years = self.years.iter().rev().skip(1);
        self.behaviours.keeps_rules()
            && are_unique(self.students.values().map(Student::number))
            && are_unique(self.years.iter().map(Year::number))
            && earlier_years.all(|year| !year.is_open())
            && self.years.iter().flat_map(Year::records).all(is_known)
    }
}
