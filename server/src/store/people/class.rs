//! The class, if this is a class's server, and who came on which days.

use std::collections::HashSet;

use batalha_protocol::{Folded, Name};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rusqlite::{Connection, Row, params};

use crate::class::{Card, Class, Student};
use crate::error::ServerError;
use crate::store::database::Store;
use crate::store::migrations::FORMAT_WITH_CLASSES;

impl Store {
    /// A class that cannot be read is an error, since it must not open the server to all.
    pub fn class(&self) -> Result<Option<Class>, ServerError> {
        read_class(&self.db).map_err(|error| self.damaged(error))
    }

    pub fn save_class(&mut self, class: &Class) {
        self.execute("UPDATE settings SET class = ?", [&class.name]);
        self.execute("DELETE FROM students", []);
        for Student { id, full_name, name, card, is_listed } in &class.students {
            self.execute(
                "INSERT INTO students (number, full_name, name, shown, card, is_listed) VALUES (?, ?, ?, ?, ?, ?)",
                params![id, full_name, name.folded().as_str(), name.as_str(), card.as_str(), is_listed],
            );
        }
    }

    pub fn note_presence(&mut self, name: &Folded, date: i64) {
        self.execute("INSERT OR IGNORE INTO days VALUES (?, ?)", [name.as_str(), &day_of(date)]);
    }

    pub fn present_on(&mut self, date: i64) -> HashSet<Folded> {
        let read = |row: &Row<'_>| Ok(Folded::new(row.get_ref(0)?.as_str()?));
        self.find_all("SELECT name FROM days WHERE day = ?", [day_of(date)], read).into_iter().collect()
    }

    pub fn days_present(&mut self, name: &Folded) -> u32 {
        self.find("SELECT count(*) FROM days WHERE name = ?", [name.as_str()], |row| row.get(0)).unwrap_or(0)
    }
}

fn read_class(db: &Connection) -> rusqlite::Result<Option<Class>> {
    // A reader does not upgrade the database.
    if db.query_row("PRAGMA user_version", [], |row| row.get::<_, i64>(0))? < FORMAT_WITH_CLASSES {
        return Ok(None);
    }
    let Some(name) = db.query_row("SELECT class FROM settings", [], |row| row.get(0))? else {
        return Ok(None);
    };
    let mut query =
        db.prepare("SELECT number, full_name, shown, card, is_listed FROM students ORDER BY position")?;
    let students = query.query_map([], read_student)?.collect::<Result<_, _>>()?;
    Ok(Some(Class { name, students }))
}

fn read_student(row: &Row<'_>) -> rusqlite::Result<Student> {
    Ok(Student {
        id: row.get(0)?,
        full_name: row.get(1)?,
        name: Name::sanitized(row.get_ref(2)?.as_str()?),
        card: Card::typed(row.get_ref(3)?.as_str()?),
        is_listed: row.get(4)?,
    })
}

fn day_of(date: i64) -> String {
    Timestamp::from_second(date)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
        .strftime("%F")
        .to_string()
}
