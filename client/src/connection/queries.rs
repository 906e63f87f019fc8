//! The questions that a session can ask, each with the type of its answer.

use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::export::{Export, Piece};
use batalha_protocol::hosting::{Desk, HostOrder, Player};
use batalha_protocol::records::{PastMatch, Rating, Record};
use batalha_protocol::tournament::TournamentReport;
use batalha_protocol::{
    ClientMessage, ErrorCode, GameKind, Listing, MatchId, Name, ServerMessage, Standing, TournamentId,
};

use super::session::Session;
use crate::failure::Failure;
use crate::saved::entries::EntryFile;
use crate::text::TournamentText;
use crate::tournament::Board;

/// How often the server takes another costly message, once many have come at once.
const SERVERS_PACE: Duration = Duration::from_millis(110);

impl Session {
    pub async fn list(&mut self) -> Result<Listing, Failure> {
        let ServerMessage::Matches(listing) = self.query(ClientMessage::List).await? else {
            return unfitting();
        };
        Ok(listing)
    }

    pub async fn players(&mut self) -> Result<Vec<Player>, Failure> {
        let ServerMessage::Players { rows } = self.query(ClientMessage::Players).await? else {
            return unfitting();
        };
        Ok(rows)
    }

    pub async fn ranking(&mut self, game: GameKind) -> Result<Vec<Standing>, Failure> {
        let question = ClientMessage::Ranking { game: Some(game.as_str().to_owned()) };
        let ServerMessage::Ranking { rows } = self.query(question).await? else { return unfitting() };
        Ok(rows)
    }

    pub async fn standings(&mut self, game: GameKind, skip: u32) -> Result<Vec<Record>, Failure> {
        let question = ClientMessage::Standings { game: Some(game.as_str().to_owned()), skip: Some(skip) };
        let ServerMessage::Standings { rows } = self.query(question).await? else { return unfitting() };
        Ok(rows)
    }

    pub async fn ratings(&mut self) -> Result<Vec<Rating>, Failure> {
        let ServerMessage::Ratings { rows } = self.query(ClientMessage::Ratings).await? else {
            return unfitting();
        };
        Ok(rows)
    }

    pub async fn history(
        &mut self,
        name: Option<&Name>,
        before: Option<MatchId>,
    ) -> Result<Vec<PastMatch>, Failure> {
        let question = ClientMessage::History { name: name.map(Name::to_string), before };
        let ServerMessage::History { rows, .. } = self.query(question).await? else { return unfitting() };
        Ok(rows)
    }

    pub async fn export(&mut self, question: Export) -> Result<Piece, Failure> {
        let ServerMessage::Export(piece) = self.query(ClientMessage::Export(question)).await? else {
            return unfitting();
        };
        Ok(piece)
    }

    /// A finished match, as a replay file would hold it.
    pub async fn replay(&mut self, id: MatchId) -> Result<String, Failure> {
        self.tell(ClientMessage::Watch { id }).await?;
        self.tell(ClientMessage::Leave).await?;
        Ok(self.take_match_lines().join("\n"))
    }

    pub async fn desk(&mut self) -> Result<Desk, Failure> {
        let ServerMessage::Desk(desk) = self.ask(ClientMessage::Order(HostOrder::Desk)).await? else {
            return unfitting();
        };
        Ok(desk)
    }

    /// By default the latest.
    pub async fn tournament(&mut self, id: Option<TournamentId>) -> Result<TournamentReport, Failure> {
        let ServerMessage::Tournament(report) = self.query(ClientMessage::Tournament { id }).await? else {
            return unfitting();
        };
        Ok(*report)
    }

    /// The latest tournament, if there is one. Its long report is asked for only when that has changed.
    pub async fn board(&mut self) -> Result<Option<Board>, Failure> {
        let progress = match self.query(ClientMessage::Progress).await {
            Ok(ServerMessage::Progress(progress)) => progress,
            Err(failure) if failure.code() == Some(ErrorCode::NoTournament) => {
                self.news.board = None;
                return Ok(None);
            }
            other => return other.and_then(|_| unfitting()),
        };
        let known = self.news.board.as_ref().filter(|known| known.progress.revision == progress.revision);
        let report = match known {
            Some(known) => known.report.clone(),
            None => self.tournament(None).await?.into(),
        };
        let board = Board { report, progress, viewer: self.login.name.clone() };
        // They may have entered from another computer.
        if self.login.entry.is_none() && board.own_row().is_some() && !board.is_finished() {
            self.save_entry();
        }
        Ok(Some(self.news.board.insert(board).clone()))
    }

    /// Whether the last `board` had this player in the running.
    pub fn is_in_tournament(&self) -> bool {
        self.news.board.as_ref().is_some_and(Board::holds_viewer)
    }

    pub async fn enter_tournament(&mut self) -> Result<(), Failure> {
        self.query(ClientMessage::Enter)
            .await
            .map_err(|failure| failure.if_out_of_place(TournamentText::TooLateToEnter))?;
        self.save_entry();
        Ok(())
    }

    /// If this fails and the program is closed, the host's `reseat` still gives the place back.
    pub fn save_entry(&mut self) {
        if self.login.entry.is_none() {
            self.login.entry = EntryFile::claim(&self.login.server, &self.login.name).ok().map(Arc::new);
        }
        if let Some(file) = &self.login.entry {
            let _ = file.save(&self.login.server, &self.login.name, self.token());
        }
    }

    /// Keeps to the server's pace, as a long export must.
    async fn query(&mut self, question: ClientMessage) -> Result<ServerMessage, Failure> {
        loop {
            match self.ask(question.clone()).await {
                Err(failure) if failure.code() == Some(ErrorCode::SlowDown) => {
                    tokio::time::sleep(SERVERS_PACE).await
                }
                outcome => return outcome,
            }
        }
    }
}

fn unfitting<T>() -> Result<T, Failure> {
    Err(Failure::BrokenRules)
}
