//! One year of the house cup.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::registry::Id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum House {
    #[serde(rename = "Azul")]
    Blue,
    #[serde(rename = "Amarela")]
    Yellow,
    #[serde(rename = "Vermelha")]
    Red,
    #[serde(rename = "Verde")]
    Green,
}

const HOUSES: [House; 4] = [House::Blue, House::Yellow, House::Red, House::Green];

/// A behaviour that was seen. Its house and points are fixed, whatever is corrected later.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub student: Id,
    pub behaviour: Id,
    pub house: House,
    /// An `i32`, so that a total in an `i64` cannot overflow.
    pub points: i32,
}

/// Who won a year, as they were when it closed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Winners {
    pub houses: Vec<House>,
    pub students: Vec<Name>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Year {
    pub number: u16,
    pub records: Vec<Record>,
    /// `None` while the year is open.
    pub winners: Option<Winners>,
}

impl Year {
    pub fn is_open(&self) -> bool {
        self.winners.is_none()
    }

    /// All four houses with their totals, best first.
    pub fn ranking(&self) -> [(House, i64); 4] {
        let mut ranking = HOUSES.map(|house| (house, self.total(house)));
        ranking.sort_by_key(|&(_, points)| Reverse(points));
        ranking
    }

    fn total(&self, house: House) -> i64 {
        let records = self.records.iter().filter(|record| record.house == house);
        records.map(|record| i64::from(record.points)).sum()
    }

    /// The houses with the highest total, if that is above 0.
    pub fn leaders(&self) -> Vec<House> {
        let (_, highest) = self.ranking()[0];
        if highest <= 0 {
            return Vec::new();
        }
        HOUSES.into_iter().filter(|&house| self.total(house) == highest).collect()
    }
}
