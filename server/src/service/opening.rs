//! From a configuration to a hub. It takes steps, so that a server can claim its port before anything is changed.

use std::time::Instant;

use batalha_words::Sentence;

use crate::class::enrolment::Enrolment;
use crate::config::Config;
use crate::error::ServerError;
use crate::games::Games;
use crate::hub::Hub;
use crate::net::capacity::Capacity;
use crate::store::{DataFolder, Store};

/// The host's files have been read and the data folder is locked, but nothing in it has changed.
pub struct Opening<'a> {
    config: &'a Config,
    games: Games,
    enrolment: Option<Enrolment<'a>>,
    folder: Option<DataFolder>,
}

impl<'a> Opening<'a> {
    pub fn check(config: &'a Config) -> Result<Opening<'a>, ServerError> {
        let games = Games::load(config)?;
        let enrolment = config.class.as_ref().map(Enrolment::read).transpose()?;
        let folder = config.data.as_deref().map(DataFolder::lock).transpose()?;
        Ok(Opening { config, games, enrolment, folder })
    }

    pub fn open_store(&mut self) -> Result<Store, ServerError> {
        Store::open(self.folder.take(), self.config.matches_to_keep())
    }

    /// Also gives what to tell the host.
    pub fn into_hub(
        self,
        mut store: Store,
        capacity: Capacity,
        fingerprint: String,
        now: Instant,
        date: i64,
    ) -> Result<(Hub, Vec<Sentence>), ServerError> {
        let mut notices = self.games.notices.clone();
        if let Some(enrolment) = &self.enrolment {
            notices.extend(enrolment.apply(&mut store)?);
        }
        Ok((Hub::restore(self.config, self.games, store, capacity, fingerprint, now, date)?, notices))
    }
}
