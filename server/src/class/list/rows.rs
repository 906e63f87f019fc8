//! From a list's rows to students: each is one, is passed over, or is a fault.

use std::collections::HashMap;

use batalha_words::{ClassListText, Sentence};

use super::cells::{self, has_a_letter};
use super::columns::{Columns, find_header};
use super::limits::MAX_STUDENTS;
use crate::class::student::comparable;
use crate::csv_file::header::words;
use crate::csv_file::reader::{Row, RowReader, letter};

/// What gradebooks put among the names: Canvas's points and test student, and Google Classroom's dates and points.
const LABELS: [&str; 9] = [
    "points possible",
    "pontos possiveis",
    "student test",
    "date",
    "data",
    "points",
    "pontos",
    "class average",
    "media da turma",
];

#[derive(Default)]
pub struct List {
    /// In the file's order.
    pub students: Vec<Listed>,
    /// What to tell the host of how it was read.
    pub notices: Vec<Sentence>,
}

pub struct Listed {
    pub row: usize,
    pub id: Option<String>,
    pub full_name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Text,
    /// Its cells cannot have slipped into other columns.
    Workbook,
}

pub fn read(text: &str, origin: Origin) -> Result<List, Sentence> {
    let header = find_header(text);
    let mut rows = RowReader::new(text, header.map_or(b';', |(delimiter, _)| delimiter));
    let mut reading = Reading::default();
    if let Some(header) = header.and_then(|(_, number)| rows.skip_to(number)) {
        header.check_quotes()?;
        let (columns, width) = (Columns::of(header)?, header.width());
        let name_heading = columns.name_in(header);
        while let Some(row) = rows.next_row() {
            row.check_quotes()?;
            if origin == Origin::Text {
                check_width(row, width, &columns)?;
            }
            // A report may repeat its header on each page.
            if columns.name_in(row) != name_heading {
                reading.take(row, &columns)?;
            }
        }
    } else {
        while let Some(row) = rows.next_row() {
            row.check_quotes()?;
            reading.take(row, &Columns { name: only_cell(row)?, ..Columns::default() })?;
        }
    }
    reading.finish()
}

#[derive(Default)]
struct Reading {
    students: Vec<Listed>,
    row_of_number: HashMap<String, usize>,
    /// Only for those who have no number.
    row_of_name: HashMap<String, usize>,
    /// The rows that hold a remark in place of a name.
    remarks: Vec<usize>,
}

impl Reading {
    fn take(&mut self, row: &Row, columns: &Columns) -> Result<(), Sentence> {
        let (name, number) = (columns.name_in(row), columns.number_in(row));
        // A dash or a count is no name. Beside a student's number, though, digits are a cell gone wrong.
        let has_a_name = has_a_letter(&name) || (has_a_digit(&name) && has_a_digit(number));
        if !has_a_name || LABELS.contains(&words(&name).join(" ").as_str()) {
            return Ok(());
        } else if is_a_remark(&name, number) {
            self.remarks.push(row.number);
            return Ok(());
        }
        let full_name = cells::full_name(&name).map_err(|fault| in_cell(row, columns.name, fault))?;
        let id = cells::number(number).map_err(|fault| in_cell(row, columns.number.unwrap_or(0), fault))?;
        self.add(Listed { row: row.number, id, full_name }).map_err(Sentence::of)
    }

    fn add(&mut self, student: Listed) -> Result<(), ClassListText<'static>> {
        let row = student.row;
        if self.students.len() == MAX_STUDENTS {
            return Err(ClassListText::TooMany(row, MAX_STUDENTS));
        } else if let Some(id) = &student.id {
            if let Some(earlier) = self.row_of_number.insert(comparable(id), row) {
                return Err(ClassListText::SameNumber(earlier, row));
            }
        } else if let Some(earlier) = self.row_of_name.insert(comparable(&student.full_name), row) {
            return Err(ClassListText::SameName(earlier, row));
        }
        self.students.push(student);
        Ok(())
    }

    fn finish(self) -> Result<List, Sentence> {
        const MOST_SHOWN: usize = 20;
        if self.students.is_empty() {
            return Err(ClassListText::NoStudents.into());
        }
        let mut rows: Vec<String> = self.remarks.iter().take(MOST_SHOWN).map(usize::to_string).collect();
        rows.extend((self.remarks.len() > MOST_SHOWN).then(|| "…".to_owned()));
        let notice = (!rows.is_empty()).then(|| ClassListText::Remarks(&rows.join(", ")).into());
        Ok(List { students: self.students, notices: notice.into_iter().collect() })
    }
}

/// Such as `Professor: Carvalho` or `Total de alunos`.
fn is_a_remark(name: &str, number: &str) -> bool {
    (name.contains(':') && number.is_empty()) || words(name).first().is_some_and(|word| word == "total")
}

fn has_a_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// A spare delimiter at the end is harmless, unless an unquoted `Silva, Ana` has pushed an empty cell there.
fn check_width(row: &Row, width: usize, columns: &Columns) -> Result<(), Sentence> {
    let number = columns.number_in(row);
    let is_shifted = row.width() > width && has_a_letter(number) && !has_a_digit(number);
    if is_shifted || row.texts().skip(width).any(|text| !text.is_empty()) {
        return Err(ClassListText::ExtraCells(row.number).into());
    }
    Ok(())
}

/// Where the name is, in a list with no header. A row with more is a table's, whose headings were not understood.
fn only_cell(row: &Row) -> Result<usize, Sentence> {
    let mut filled = row.texts().enumerate().filter(|(_, text)| !text.is_empty());
    let is_one_name = |text: &str| {
        !text.contains('\t') && text.trim_matches(',').split(',').skip(1).all(|part| part.starts_with(' '))
    };
    match (filled.next(), filled.next()) {
        (Some((position, text)), None) if is_one_name(text) => Ok(position),
        _ => Err(ClassListText::NoHeader(row.number).into()),
    }
}

fn in_cell(row: &Row, position: usize, fault: ClassListText<'_>) -> Sentence {
    Sentence::by(|lang| lang.text(ClassListText::InCell(row.number, &letter(position), &lang.text(fault))))
}
