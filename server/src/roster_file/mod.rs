//! A host's roster file: a list of species, saved from a spreadsheet.

mod cells;
mod columns;
mod decode;
mod error;
mod limits;
mod sheet;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use batalha_protocol::battle::{Species, TEAM_SIZE};

use cells::BadCell;
use columns::Column;
use error::RosterError;
use limits::{MAX_BYTES, MAX_SPECIES};
use sheet::{Row, Sheet};

/// The file's species, in its order.
pub fn read(path: &Path) -> Result<Vec<Species>, RosterError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    decode::refuse_workbook(&bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(RosterError::TooBig);
    }
    all_species(&Sheet::parse(&decode::text(&bytes))?)
}

fn all_species(sheet: &Sheet) -> Result<Vec<Species>, RosterError> {
    let mut roster = Vec::new();
    let mut rows_by_name = HashMap::new();
    for row in &sheet.rows {
        if roster.len() == MAX_SPECIES {
            return Err(RosterError::TooMany { row: row.number });
        }
        let species = one_species(sheet, row)?;
        if let Some(earlier) = rows_by_name.insert(species.name.folded(), row.number) {
            return Err(sheet.cell_error(row, Column::Name, BadCell::Repeated(earlier)));
        }
        roster.push(species);
    }
    if roster.len() < TEAM_SIZE { Err(RosterError::TooFew(roster.len())) } else { Ok(roster) }
}

fn one_species(sheet: &Sheet, row: &Row) -> Result<Species, RosterError> {
    sheet.check_shape(row)?;
    Ok(Species {
        name: sheet.read(row, Column::Name, cells::name)?,
        element: sheet.read(row, Column::Element, cells::element)?,
        hp: sheet.read(row, Column::Hp, cells::stat)?,
        attack: sheet.read(row, Column::Attack, cells::stat)?,
        defense: sheet.read(row, Column::Defense, cells::stat)?,
    })
}
