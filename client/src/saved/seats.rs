//! Seats in unfinished matches, so that a client that was killed can come back.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use batalha_computer::Computer;
use batalha_protocol::{Join, Name};
use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;
use crate::text::join_names;

const FOLDER: &str = "seats";
/// A server's seat that is older than this is no longer offered to whoever comes next. `--name` still takes it.
const OFFERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// A party in a match.
#[derive(Serialize, Deserialize)]
pub struct SavedSeats {
    /// The server's label, or `None` for `solo` and `local`.
    pub server: Option<String>,
    /// The table to ask for once this match is over.
    #[serde(rename = "wish")]
    pub join: Join,
    pub members: Vec<SavedMember>,
    /// Everyone in the match, if it is known to have begun.
    #[serde(default)]
    pub players: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedMember {
    pub name: Name,
    pub token: String,
    /// Only in format 1, whose client played the computer's seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Computer>,
}

/// Where one party's seats are saved. It is locked while in use, so that a second terminal is not offered them.
pub struct SeatFile {
    path: PathBuf,
    server: Option<String>,
    _lock: File,
}

impl SeatFile {
    pub fn on_server(server: &KnownServer, name: &Name) -> io::Result<SeatFile> {
        SeatFile::claim(super::path_for(FOLDER, &server.label(), name)?, Some(server.label()))
    }

    pub fn of_embedded_game() -> io::Result<SeatFile> {
        SeatFile::claim(super::path(FOLDER)?.join("local.json"), None)
    }

    /// The seats of `name` on `server`, however old, unless a running client has them. Those of this very spelling
    /// go before those of any other.
    pub fn left_by(server: &KnownServer, name: &Name) -> Option<(SeatFile, SavedSeats)> {
        let own_path = super::path_for(FOLDER, &server.label(), name).ok()?;
        let mut files = saved_for(server);
        files.retain(|(path, saved)| *path == own_path || saved.members[0].name.folded() == name.folded());
        files.sort_by_key(|(path, saved)| (*path != own_path, saved.server != Some(server.label())));
        files.into_iter().next().and_then(SeatFile::with_seats)
    }

    /// The recent seats on `server` that no running client has.
    pub fn left_on(server: &KnownServer) -> Vec<(SeatFile, SavedSeats)> {
        let is_recent = |path: &PathBuf| {
            let changed = path.metadata().and_then(|file| file.modified());
            changed.is_ok_and(|time| time.elapsed().unwrap_or_default() < OFFERED_FOR)
        };
        saved_for(server)
            .into_iter()
            .filter(|(path, _)| is_recent(path))
            .filter_map(SeatFile::with_seats)
            .collect()
    }

    /// Gives `None` only if nothing is saved. The error of a file that cannot be read names it.
    pub fn load(&self) -> io::Result<Option<SavedSeats>> {
        let saved = super::read_if_there::<SavedSeats>(&self.path)?;
        Ok(saved.filter(|saved| !saved.members.is_empty()))
    }

    /// Whether it is filed under some other label than that of `server`.
    pub fn is_misfiled(&self, server: &KnownServer) -> bool {
        self.server.as_ref().is_some_and(|label| *label != server.label())
    }

    /// Files it, with any seats that it holds, under the server that has welcomed `name`.
    pub fn move_to(&mut self, server: &KnownServer, name: &Name) -> io::Result<()> {
        if self.is_misfiled(server) {
            let moved = SeatFile::on_server(server, name)?;
            if let Some(saved) = self.load()? {
                moved.save(&saved.join, saved.members, saved.players)?;
            }
            self.clear();
            *self = moved;
        }
        Ok(())
    }

    pub fn save(&self, join: &Join, members: Vec<SavedMember>, players: Vec<Name>) -> io::Result<()> {
        super::write(
            &self.path,
            &SavedSeats { server: self.server.clone(), join: join.clone(), members, players },
        )
    }

    pub fn clear(&self) {
        // A file that stays only leads to a match that has ended.
        let _ = fs::remove_file(&self.path);
    }

    fn with_seats((path, saved): (PathBuf, SavedSeats)) -> Option<(SeatFile, SavedSeats)> {
        Some((SeatFile::claim(path, saved.server.clone()).ok()?, saved))
    }

    /// Fails with `WouldBlock` if another client has the file.
    fn claim(path: PathBuf, server: Option<String>) -> io::Result<SeatFile> {
        Ok(SeatFile { _lock: super::lock(&path)?, path, server })
    }
}

/// The seats that are filed under the id of `server`, or under its address, as in format 1. Each has a member.
fn saved_for(server: &KnownServer) -> Vec<(PathBuf, SavedSeats)> {
    let labels = [Some(server.label()), Some(server.address.identity())];
    let mut files = super::read_all::<SavedSeats>(FOLDER);
    files.retain(|(_, saved)| labels.contains(&saved.server) && !saved.members.is_empty());
    files
}

impl SavedSeats {
    pub fn member_names(&self, separator: &str) -> String {
        join_names(self.members.iter().map(|member| &member.name), separator)
    }

    pub fn versus(&self) -> String {
        if self.players.is_empty() { self.member_names(" vs ") } else { join_names(&self.players, " vs ") }
    }
}
