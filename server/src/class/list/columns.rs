//! Which of a list's columns hold the names and the numbers.

use std::collections::HashSet;

use batalha_words::{ClassListText, Sentence};

use super::cells::has_a_letter;
use crate::csv_file::header::{DELIMITERS, likeliest_header, words};
use crate::csv_file::reader::{Row, RowReader, letter};

// Each has its headings without case, accents, spaces or punctuation. An earlier one is preferred.
const FULL_NAME: &str =
    "nomecompleto nomedoaluno nomedoaalunoa nomedoestudante nomedodiscente fullname studentname";
const FIRST_NAME: &str = "firstname primeironome nome name";
const LAST_NAME: &str = "sobrenome lastname surname ultimonome";
const ANY_NAME: &str = "nome name aluno alunoa estudante discente student \
    nomes names alunos estudantes discentes students firstname primeironome";
const NUMBER: &str = "matricula nmatricula nomatricula nodematricula numerodematricula ra \
    numerodeidentificacao idnumber sisuserid id";
/// For a name, a last name and a number.
const TOP_SCORE: usize = 4;

/// Positions, counted from 0.
#[derive(Default)]
pub struct Columns {
    /// The full name, unless there is a `last_name`.
    pub name: usize,
    pub last_name: Option<usize>,
    pub number: Option<usize>,
}

impl Columns {
    pub fn of(header: &Row) -> Result<Columns, Sentence> {
        let find = |headings| position_of(header, headings);
        let (name, last_name) = if let Some(full_name) = find(FULL_NAME)? {
            (full_name, None)
        } else if let (Some(first_name), Some(last_name)) = (find(FIRST_NAME)?, find(LAST_NAME)?) {
            (first_name, Some(last_name))
        } else {
            (find(ANY_NAME)?.ok_or(ClassListText::NoNameColumn(header.number))?, None)
        };
        Ok(Columns { name, last_name, number: find(NUMBER)? })
    }

    pub fn name_in(&self, row: &Row) -> String {
        format!("{} {}", row.cell(self.name), self.last_name.map_or("", |position| row.cell(position)))
    }

    pub fn number_in<'a>(&self, row: &'a Row) -> &'a str {
        self.number.map_or("", |position| row.cell(position))
    }
}

/// The delimiter and the header's number. `None` if no row has a heading.
pub fn find_header(text: &str) -> Option<(u8, usize)> {
    let (delimiter, number) = likeliest_header(text, TOP_SCORE, score)?;
    let mut rows = RowReader::new(text, delimiter);
    let header = rows.skip_to(number).filter(|header| score(header) > 0)?;
    // In a single column, the comma of `Silva, Ana` parts no cells.
    Some((if header.width() == 1 { b';' } else { delimiter }, number))
}

/// The name counts for more than the others, since no list can do without it.
fn score(row: &Row) -> usize {
    let found: HashSet<String> = row.texts().filter_map(heading).collect();
    let has = |headings: &str| !found.is_empty() && headings.split(' ').any(|known| found.contains(known));
    2 * usize::from(has(FULL_NAME) || has(ANY_NAME)) + usize::from(has(LAST_NAME)) + usize::from(has(NUMBER))
}

fn position_of(header: &Row, headings: &str) -> Result<Option<usize>, Sentence> {
    let cells: Vec<Option<String>> = header.texts().map(heading).collect();
    for wanted in headings.split(' ') {
        let mut positions = (0..cells.len()).filter(|&position| cells[position].as_deref() == Some(wanted));
        match (positions.next(), positions.next()) {
            (Some(first), Some(second)) => {
                return Err(
                    ClassListText::HeadingTwice(header.number, &letter(first), &letter(second)).into()
                );
            }
            (Some(position), None) => return Ok(Some(position)),
            (None, _) => {}
        }
    }
    Ok(None)
}

/// A cell that holds a delimiter is a row that was split on another, and so is no heading.
fn heading(cell: &str) -> Option<String> {
    let may_be_one = has_a_letter(cell) && !cell.bytes().any(|byte| DELIMITERS.contains(&byte));
    may_be_one.then(|| words(cell).concat())
}
