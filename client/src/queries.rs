//! The questions that a session can ask, each with the type of its answer.

use std::time::Duration;

use batalha_protocol::hosting::{Desk, HostOrder, Player};
use batalha_protocol::records::{PastMatch, Rating, Record};
use batalha_protocol::{ClientMessage, ErrorCode, GameKind, Listing, MatchId, Name, ServerMessage, Standing};

use crate::failure::Failure;
use crate::session::Session;

/// How often the server takes another costly message, once many have come at once.
const SERVERS_PACE: Duration = Duration::from_millis(110);

impl Session {
    pub async fn list(&mut self) -> Result<Listing, Failure> {
        let ServerMessage::Matches(listing) = self.query(ClientMessage::List).await? else {
            return unfitting();
        };
        Ok(listing)
    }

    /// A server of the first release cannot say, and gives nobody.
    pub async fn players(&mut self) -> Result<Vec<Player>, Failure> {
        if self.login.server.id.is_none() {
            return Ok(Vec::new());
        }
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
        let ServerMessage::History { rows } = self.query(question).await? else { return unfitting() };
        Ok(rows)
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
