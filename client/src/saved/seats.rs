//! Seats in unfinished matches, so that a client that was killed can come back.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use batalha_computer::Computer;
use batalha_protocol::{Join, Name};
use serde::{Deserialize, Serialize};

use crate::address::Address;
use crate::text::join_names;

const FOLDER: &str = "seats";
/// A server's seat that is older than this is no longer offered to whoever comes next. `--name` still takes it.
const OFFERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// A party in a match.
#[derive(Serialize, Deserialize)]
pub struct SavedSeats {
    /// `None` for `solo` and `local`.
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
    /// Only in the first release's files, whose client played the computer's seats.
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
    pub fn on_server(server: &Address, name: &Name) -> io::Result<SeatFile> {
        SeatFile::claim(super::path_for(FOLDER, server, name)?, Some(server))
    }

    pub fn of_embedded_game() -> io::Result<SeatFile> {
        SeatFile::claim(super::path(FOLDER)?.join("local.json"), None)
    }

    /// The recent seats on `server` that no running client has.
    pub fn left_on(server: &Address) -> Vec<(SeatFile, SavedSeats)> {
        let entries = super::path(FOLDER).and_then(fs::read_dir).into_iter().flatten().flatten();
        let is_recent = |entry: &fs::DirEntry| {
            let changed = entry.metadata().and_then(|file| file.modified());
            changed.is_ok_and(|time| time.elapsed().unwrap_or_default() < OFFERED_FOR)
        };
        let mut paths: Vec<_> = entries.filter(is_recent).map(|entry| entry.path()).collect();
        paths.sort();
        let open = |path: PathBuf| {
            let saved = super::read::<SavedSeats>(&path)
                .ok()
                .filter(|saved| saved.server == Some(server.identity()))?;
            Some((SeatFile::claim(path, Some(server)).ok()?, saved))
        };
        paths.into_iter().filter_map(open).collect()
    }

    /// Gives `None` only if nothing is saved. The error of a file that cannot be read names it.
    pub fn load(&self) -> io::Result<Option<SavedSeats>> {
        match super::read::<SavedSeats>(&self.path) {
            Ok(saved) => Ok(Some(saved).filter(|saved| !saved.members.is_empty())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(io::Error::other(format!("{}: {error}", self.path.display()))),
        }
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

    /// Fails with `WouldBlock` if another client has the file.
    fn claim(path: PathBuf, server: Option<&Address>) -> io::Result<SeatFile> {
        super::create_parent(&path)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.create(true).truncate(false).write(true).open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(SeatFile { path, server: server.map(Address::identity), _lock: lock })
    }
}

impl SavedSeats {
    pub fn member_names(&self, separator: &str) -> String {
        join_names(self.members.iter().map(|member| &member.name), separator)
    }

    pub fn versus(&self) -> String {
        if self.players.is_empty() { self.member_names(" vs ") } else { join_names(&self.players, " vs ") }
    }
}
