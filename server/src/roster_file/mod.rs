//! A host's roster file: a table of species, saved from a spreadsheet.

mod cells;
mod columns;
mod decode;
mod error;
mod table;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use batalha_protocol::battle::{Species, TEAM_SIZE};

use columns::Column;
use error::{BadCell, RosterError};
use table::{Row, Table};

const MAX_BYTES: u64 = 1024 * 1024;
const MAX_SPECIES: usize = 1000;

/// The file's species, in its order.
pub fn read(path: &Path) -> Result<Vec<Species>, RosterError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    decode::refuse_workbook(&bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(RosterError::TooBig);
    }
    all_species(&Table::find(&decode::text(&bytes))?)
}

fn all_species(table: &Table) -> Result<Vec<Species>, RosterError> {
    let mut roster = Vec::new();
    let mut rows_by_name = HashMap::new();
    for row in &table.rows {
        if roster.len() == MAX_SPECIES {
            return Err(RosterError::TooMany { row: row.number });
        }
        let species = one_species(table, row)?;
        if let Some(earlier) = rows_by_name.insert(species.name.folded(), row.number) {
            return Err(table.blame(row, Column::Name, BadCell::Repeated(earlier)));
        }
        roster.push(species);
    }
    if roster.len() < TEAM_SIZE { Err(RosterError::TooFew(roster.len())) } else { Ok(roster) }
}

fn one_species(table: &Table, row: &Row) -> Result<Species, RosterError> {
    table.check_shape(row)?;
    Ok(Species {
        name: table.read(row, Column::Name, cells::name)?,
        element: table.read(row, Column::Element, cells::element)?,
        hp: table.read(row, Column::Hp, cells::stat)?,
        attack: table.read(row, Column::Attack, cells::stat)?,
        defense: table.read(row, Column::Defense, cells::stat)?,
    })
}
