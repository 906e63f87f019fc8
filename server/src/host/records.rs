//! A data folder, used from outside a server. All of this is safe while one is running.

use std::path::{Path, PathBuf};

use batalha_protocol::export::{Export, Piece};
use batalha_protocol::records::{PastMatch, Rating};
use batalha_protocol::{
    GameKind, MatchId, MatchInfo, Name, Refusal, ServerMessage, Standing, VERSION, to_line,
};
use batalha_words::{Lang, Sentence, ServerText};
use etcetera::BaseStrategy;

use crate::error::ServerError;
use crate::spreadsheet::{self, Download};
use crate::store::{Access, Finished, Store};

/// Whether this is a portable build for Linux. Its C library must never look up a host or a user: that loads
/// modules of the machine, and those of another release crash it.
pub const HAS_STATIC_GLIBC: bool =
    cfg!(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"));

/// The folder under which both programs keep their data, if this user has a home.
pub fn user_folder() -> Option<PathBuf> {
    // With no `HOME`, the user would be looked up.
    if HAS_STATIC_GLIBC && std::env::var_os("HOME").is_none_or(|home| home.is_empty()) {
        return None;
    }
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("batalha"))
}

/// Lets `name` be used without a key again. Its record stays.
pub fn release(folder: &Path, name: &Name) -> Result<(), ServerError> {
    let mut store = existing_store(folder, Access::Write)?;
    let released = store.release(&name.folded());
    store.commit()?;
    if released {
        Ok(())
    } else {
        Err(ServerError::usage(ServerText::NotRegistered(name, &folder.display())))
    }
}

/// What a data folder holds, to read.
pub struct Archive(Store, Option<Box<Download>>);

impl Archive {
    /// Gives `None` if nothing has been stored there yet.
    pub fn open(folder: &Path) -> Result<Option<Archive>, ServerError> {
        Ok(Store::open_shared(folder, Access::Read)?.map(|store| Archive(store, None)))
    }

    pub fn open_existing(folder: &Path) -> Result<Archive, ServerError> {
        existing_store(folder, Access::Read).map(|store| Archive(store, None))
    }

    pub fn server_id(&self) -> Option<String> {
        self.0.server_id().ok()
    }

    /// Fails if the rows given so far may not be all that there are.
    pub fn check_whole(&self) -> Result<(), ServerError> {
        self.0.check_reads()
    }

    pub fn ranking(&mut self, game: GameKind, asker: Option<&Name>) -> Vec<Standing> {
        self.0.ranking(game, asker)
    }

    pub fn ratings(&mut self, asker: Option<&Name>) -> Vec<Rating> {
        self.0.ratings(asker)
    }

    pub fn history(&mut self, name: Option<&Name>, before: Option<MatchId>) -> (Vec<PastMatch>, bool) {
        self.0.summarise_if_old();
        self.0.history(name.map(Name::folded).as_ref(), before)
    }

    /// Whoever can read the folder has a host's rights.
    pub fn export(&mut self, question: &Export) -> Result<Piece, Refusal> {
        self.0.summarise_if_old();
        spreadsheet::export(&mut self.0, question, jiff::Timestamp::now().as_second(), true, &mut self.1)
    }

    /// A finished match, as a replay file would hold it.
    pub fn replay(&mut self, id: MatchId) -> Option<String> {
        let Finished { table, log } = self.0.finished(id)?;
        Some(to_line(&ServerMessage::Watching { info: MatchInfo { id, table }, protocol: VERSION }) + &log)
    }
}

/// Writes the whole database, as it is at one instant, to a `file` that does not exist yet.
pub fn backup(folder: &Path, file: &Path) -> Result<(), ServerError> {
    let outcome = match file.exists() {
        true => Err(Sentence::of(ServerText::BackupExists)),
        false => existing_store(folder, Access::Read)?.copy_to(file),
    };
    outcome.map_err(|cause| {
        let words = |lang: Lang| lang.text(ServerText::CannotBackUp(&file.display(), &lang.text(&cause)));
        ServerError::Usage(Sentence::by(words))
    })
}

fn existing_store(folder: &Path, access: Access) -> Result<Store, ServerError> {
    Store::open_shared(folder, access)?
        .ok_or_else(|| ServerError::usage(ServerText::NoDatabase(&folder.display())))
}
