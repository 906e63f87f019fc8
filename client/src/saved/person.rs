//! All that is saved of one person on one server, taken together.

use std::io;

use batalha_protocol::Name;

use super::entries::EntryFile;
use super::seats::SeatFile;
use super::{invitations, keys, last_choices};
use crate::connection::known_server::KnownServer;

/// The key stays under the old name too, which a script may still give. So a failure here loses nothing.
pub fn rename(server: &KnownServer, old: &Name, new: &Name, key: Option<&str>) {
    if let Some(key) = key {
        let _ = keys::save(server, new, key);
    }
    last_choices::change(|last| {
        let names = last.name.iter_mut().chain(last.students.get_mut(&server.label()));
        names.filter(|name| *name == old).for_each(|name| *name = new.clone());
    });
}

/// Leaves nothing for whoever uses this computer next. It passes over a seat or an entry that is in use.
pub fn erase(server: &KnownServer, name: &Name) -> io::Result<()> {
    let names = keys::erase(server, name)?;
    for name in &names {
        SeatFile::left_by(server, name).into_iter().for_each(|(file, _)| file.clear());
        EntryFile::left_by(server, name).into_iter().for_each(|(file, _)| file.clear());
    }
    last_choices::change(|last| {
        last.name.take_if(|name| names.contains(name));
        last.students.retain(|label, name| *label != server.label() || !names.contains(name));
        names.iter().for_each(|name| drop(last.teams.remove(name.folded().as_str())));
    });
    invitations::forget(&server.address);
    Ok(())
}
