//! The host's orders that stay in force.

use batalha_protocol::hosting::SettingsChange;
use batalha_protocol::{Folded, GameKind, Name, Table};
use rusqlite::params;

use crate::store::database::Store;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub no_chat: bool,
    pub locked: bool,
    pub paused: bool,
    pub guests: bool,
}

/// A list of names that the host has acted against.
#[derive(Clone, Copy)]
pub enum Sanction {
    Ban,
    Mute,
}

impl Sanction {
    fn table(self) -> &'static str {
        match self {
            Sanction::Ban => "banned",
            Sanction::Mute => "muted",
        }
    }
}

impl Store {
    pub fn settings(&mut self) -> Settings {
        self.read(|db| {
            db.query_row("SELECT NOT chat, locked, paused, guests FROM settings", [], |row| {
                Ok(Settings {
                    no_chat: row.get(0)?,
                    locked: row.get(1)?,
                    paused: row.get(2)?,
                    guests: row.get(3)?,
                })
            })
        })
    }

    /// Stores the settings that are given. The roll call is not stored, since it is off at every start.
    pub fn change_settings(&mut self, SettingsChange { chat, locked, paused, guests, .. }: SettingsChange) {
        let update = "UPDATE settings SET chat = ifnull(?, chat), locked = ifnull(?, locked), paused = ifnull(?, paused),
            guests = ifnull(?, guests)";
        self.execute(update, [chat, locked, paused, guests]);
    }

    pub fn last_running(&mut self) -> Option<i64> {
        self.read(|db| db.query_row("SELECT running_at FROM settings", [], |row| row.get(0)))
    }

    /// The first minute writes nothing, so that a start never waits for another program.
    pub fn note_running_each_minute(&mut self, date: i64) {
        if date.abs_diff(*self.date_noted.get_or_insert(date)) >= 60 {
            self.date_noted = Some(date);
            self.note_running(date);
        }
    }

    /// Gives the next commit something to write, so that it tries the disk. Once a second is enough.
    pub fn note_running_each_second(&mut self, date: i64) {
        if std::mem::replace(&mut self.date_of_trial, date) != date {
            self.note_running(date);
        }
    }

    pub fn note_running(&mut self, date: i64) {
        self.execute("UPDATE settings SET running_at = ?", [date]);
    }

    /// `table`, with the names of those who are banned hidden.
    pub fn without_banned(&mut self, table: &Table) -> Table {
        let shown = |name: &Name| if self.is_banned(&name.folded()) { Name::hidden() } else { name.clone() };
        Table { players: table.players.iter().map(shown).collect(), ..table.clone() }
    }

    pub fn names_under(&mut self, sanction: Sanction) -> Vec<Name> {
        let query = format!("SELECT shown FROM {} ORDER BY name", sanction.table());
        self.find_all(&query, [], |row| Ok(Name::sanitized(row.get_ref(0)?.as_str()?)))
    }

    pub fn is_banned(&mut self, name: &Folded) -> bool {
        self.is_under(Sanction::Ban, name)
    }

    pub fn is_muted(&mut self, name: &Folded) -> bool {
        self.is_under(Sanction::Mute, name)
    }

    pub(super) fn is_under(&mut self, sanction: Sanction, name: &Folded) -> bool {
        self.exists(&format!("SELECT 1 FROM {} WHERE name = ?", sanction.table()), [name.as_str()])
    }

    pub fn set_sanction(&mut self, sanction: Sanction, name: &Name, on: bool) {
        let (folded, table) = (name.folded(), sanction.table());
        self.keeping_ladder_true(&folded, |store| {
            let changed = match on {
                true => store.execute(
                    &format!("INSERT OR IGNORE INTO {table} VALUES (?, ?)"),
                    [folded.as_str(), name.as_str()],
                ),
                false => store.execute(&format!("DELETE FROM {table} WHERE name = ?"), [folded.as_str()]),
            };
            if changed > 0 && matches!(sanction, Sanction::Ban) {
                store.tiers.clear();
                let update = "UPDATE results SET banned = banned + ?
                    WHERE match IN (SELECT match FROM results_by_name WHERE name = ?)";
                store.execute(update, params![if on { 1 } else { -1 }, folded.as_str()]);
            }
        });
    }

    /// Whether anything is stored under `name`.
    pub fn knows(&mut self, name: &Folded) -> bool {
        let has_rows = |table| self.exists(&format!("SELECT 1 FROM {table} WHERE name = ?"), [name.as_str()]);
        let tables =
            ["keys", "identities", "admitted", "banned", "muted", "results_by_name", "students", "days"];
        tables.into_iter().any(has_rows)
            || GameKind::ALL.iter().any(|game| {
                self.exists(
                    "SELECT 1 FROM standings WHERE game = ? AND name = ?",
                    [game.as_str(), name.as_str()],
                )
            })
    }
}
