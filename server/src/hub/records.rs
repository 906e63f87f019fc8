//! Registered names, and what is remembered of finished matches.

use batalha_protocol::{ErrorCode, Folded, GameKind, MatchId, MatchInfo, Refusal, ServerMessage};

use super::analyses::{Analysed, AnalysisTask};
use super::peer::PeerId;
use super::state::Hub;
use crate::games;
use crate::secret::{self, Digest};

impl Hub {
    pub(super) fn register(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let identity = self.paced_identity(peer)?;
        let (name, token) = (identity.name.folded(), identity.token);
        if self.context.store.key(&name).is_some() {
            return Err(ErrorCode::OutOfPlace.because("this name is registered already"));
        }
        let key = secret::generate()?;
        self.context.store.register(&name, &Digest::of(&key), &token);
        self.context.mail.send(peer, &ServerMessage::Registered { key });
        Ok(())
    }

    pub(super) fn ranking(&mut self, peer: PeerId, game: Option<&str>) -> Result<(), Refusal> {
        let name = self.paced_identity(peer)?.name.clone();
        let rows = self.context.store.ranking(games::game_named(game)?, Some(&name));
        self.context.mail.send(peer, &ServerMessage::Ranking { rows });
        Ok(())
    }

    pub(super) fn standings(
        &mut self,
        peer: PeerId,
        game: Option<&str>,
        skip: Option<u32>,
    ) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let rows = self.context.store.standings(games::game_named(game)?, skip.unwrap_or(0));
        self.context.mail.send(peer, &ServerMessage::Standings { rows });
        Ok(())
    }

    pub(super) fn ratings(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let name = self.paced_identity(peer)?.name.clone();
        let rows = self.context.store.ratings(Some(&name));
        self.context.mail.send(peer, &ServerMessage::Ratings { rows });
        Ok(())
    }

    pub(super) fn history(
        &mut self,
        peer: PeerId,
        name: Option<&str>,
        before: Option<MatchId>,
    ) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let mut rows = self.context.store.history(name.map(Folded::new).as_ref(), before);
        for row in &mut rows {
            row.voidable |= self
                .latest_tournament()
                .is_some_and(|latest| !row.void && latest.check_replay(row.id).is_ok());
        }
        self.context.mail.send(peer, &ServerMessage::History { rows });
        Ok(())
    }

    pub(super) fn analyze(&mut self, peer: PeerId, id: MatchId) -> Result<(), Refusal> {
        let from = self.paced_identity(peer)?.from.ok_or(ErrorCode::HelloFirst)?;
        match self.context.store.result(id) {
            Some((summary, _)) if summary.game == GameKind::Pokemon && summary.turns > 0 => {}
            None if !self.playing.contains(&id) => return Err(ErrorCode::NoSuchMatch.into()),
            _ => return Err(nothing_to_analyse()),
        }
        match self.analyses.kept(id) {
            Some(line) => self.context.mail.send_shared(peer, line),
            None if self.analyses.ask(peer, from, id) => {}
            None => return Err(ErrorCode::SlowDown.because("too many analyses are waiting")),
        }
        Ok(())
    }

    /// Whether the next line of `peer` must wait for an analysis. A player's never does, since it may be a move.
    pub(super) fn owes_analysis(&self, peer: PeerId) -> bool {
        self.analyses.is_awaited_by(peer)
            && self.identity(peer).is_ok_and(|identity| self.require_free(identity).is_ok())
    }

    /// The next analysis to make. Its result goes to `pass_on_analysis`, and only then is another given.
    pub fn next_analysis(&mut self) -> Option<AnalysisTask> {
        while let Some(id) = self.analyses.begin_next(|peer| self.context.peers.contains_key(&peer)) {
            match self.context.store.finished(id) {
                Some(finished) => {
                    return Some(AnalysisTask {
                        info: MatchInfo { id, table: self.context.store.without_banned(&finished.table) },
                        log: finished.log,
                    });
                }
                None => self.pass_on_analysis(Analysed { id, line: None }),
            }
        }
        None
    }

    pub fn pass_on_analysis(&mut self, analysed: Analysed) {
        for peer in self.analyses.finish(&analysed) {
            match &analysed.line {
                Some(line) => self.context.mail.send_shared(peer, line.clone()),
                None => self.context.mail.send(peer, &ServerMessage::Error(nothing_to_analyse())),
            }
        }
    }
}

fn nothing_to_analyse() -> Refusal {
    ErrorCode::OutOfPlace.because("only a finished battle in which a turn was taken can be analysed")
}
