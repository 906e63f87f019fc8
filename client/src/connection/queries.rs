//! The questions that a session can ask, each with the type of its answer.

use batalha_protocol::hosting::{ClassRoll, HostOrder, Player, ServerStatus};
use batalha_protocol::records::{PastMatch, Versus};
use batalha_protocol::tournament::{PastTournament, RoundResult, TournamentReport};
use batalha_protocol::viewer::EntryStatus;
use batalha_protocol::{
    About, ClientMessage, ErrorCode, Listing, MatchId, Name, ServerMessage, Table, TournamentId,
};

use super::session::Session;
use super::update::Update;
use crate::failure::Failure;
use crate::text::TournamentText;
use crate::tournament::Board;

impl Session {
    pub async fn about(&self) -> Result<About, Failure> {
        let ServerMessage::About(about) = self.ask(ClientMessage::About).await? else { return wrong_reply() };
        Ok(about)
    }

    /// The private table with this code, if anybody is waiting at it.
    pub async fn room(&self, code: &str) -> Result<Option<Table>, Failure> {
        let question = ClientMessage::Room { room: code.to_owned() };
        let ServerMessage::Room { table } = self.ask(question).await? else { return wrong_reply() };
        Ok(table)
    }

    pub async fn versus(&self, name: &str) -> Result<Versus, Failure> {
        let question = ClientMessage::Versus { name: name.to_owned() };
        let ServerMessage::Versus(versus) = self.ask(question).await? else { return wrong_reply() };
        Ok(versus)
    }

    pub async fn list(&self) -> Result<Listing, Failure> {
        let ServerMessage::Matches(listing) = self.ask(ClientMessage::List).await? else {
            return wrong_reply();
        };
        Ok(listing)
    }

    pub async fn players(&self) -> Result<Vec<Player>, Failure> {
        let ServerMessage::Players { rows } = self.ask(ClientMessage::Players).await? else {
            return wrong_reply();
        };
        Ok(rows)
    }

    /// A page of finished matches, and whether there are older ones.
    pub async fn history(
        &self,
        name: Option<&Name>,
        before: Option<MatchId>,
    ) -> Result<(Vec<PastMatch>, bool), Failure> {
        let question = ClientMessage::History { name: name.map(Name::to_string), before };
        let ServerMessage::History { rows, more } = self.ask(question).await? else { return wrong_reply() };
        Ok((rows, more))
    }

    pub async fn results(&self, name: &Name) -> Result<Vec<RoundResult>, Failure> {
        let question = ClientMessage::Results { name: name.to_string() };
        let ServerMessage::Results { rows } = self.ask(question).await? else { return wrong_reply() };
        Ok(rows)
    }

    /// For hosts.
    pub async fn class(&self) -> Result<ClassRoll, Failure> {
        let question = ClientMessage::Order(HostOrder::Class);
        let ServerMessage::Class(roll) = self.ask(question).await? else { return wrong_reply() };
        Ok(roll)
    }

    /// For hosts.
    pub async fn server_status(&self) -> Result<ServerStatus, Failure> {
        let question = ClientMessage::Order(HostOrder::Status);
        let ServerMessage::Status(status) = self.ask(question).await? else { return wrong_reply() };
        Ok(status)
    }

    /// For hosts.
    pub async fn tournaments(&self) -> Result<Vec<PastTournament>, Failure> {
        let question = ClientMessage::Order(HostOrder::Tournaments);
        let ServerMessage::Tournaments { rows } = self.ask(question).await? else { return wrong_reply() };
        Ok(rows)
    }

    pub async fn tournament(&self, id: TournamentId) -> Result<TournamentReport, Failure> {
        let question = ClientMessage::Tournament { id: Some(id) };
        let ServerMessage::Tournament(report) = self.ask(question).await? else { return wrong_reply() };
        Ok(*report)
    }

    /// A finished match, as a replay file would hold it.
    pub async fn replay(&self, id: MatchId) -> Result<String, Failure> {
        use ServerMessage::{Event, Unknown, Watching};
        self.forget_old_updates();
        self.ask(ClientMessage::Watch { id }).await?;
        self.ask(ClientMessage::Leave).await?;
        let mut lines = Vec::new();
        for update in &self.status().inbox {
            if let Update::Message(received) = update
                && matches!(received.message, Watching { .. } | Event(_) | Unknown(_))
            {
                lines.push(received.line.clone());
            }
        }
        Ok(lines.join("\n"))
    }

    /// The latest tournament, if there is one.
    pub async fn board(&self) -> Result<Option<Board>, Failure> {
        self.subscribe(&Board::TOPICS).await?;
        Ok(self.status().board())
    }

    /// Somebody who has a place already keeps it.
    pub async fn enter_tournament(&self) -> Result<(), Failure> {
        if let Err(failure) = self.ask(ClientMessage::Enter).await {
            self.subscribe(&[]).await?;
            let own = self.status().tournament().map(|tournament| tournament.part.clone());
            if !own.is_some_and(|own| own.is_in || own.status == EntryStatus::KnockedOut) {
                return Err(failure.if_out_of_place(TournamentText::TooLateToEnter));
            }
        }
        self.save_entry();
        Ok(())
    }

    /// Leaves a table, a challenge, or a match with nothing at stake. It waits for an outage to end.
    pub async fn leave(&self) -> Result<(), Failure> {
        loop {
            self.online().await?;
            let known = self.status().new_match();
            match self.ask(ClientMessage::Leave).await {
                Ok(_) => {
                    // A race may go on without them, unless another match has just begun.
                    self.change(|status| status.is_playing &= status.new_match() != known);
                    return Ok(());
                }
                Err(Failure::Offline(_)) => {}
                // Their table has filled, or a round has begun.
                Err(failure) if failure.code() == Some(ErrorCode::OutOfPlace) => return Ok(()),
                Err(failure) => return Err(failure),
            }
        }
    }
}

pub fn wrong_reply<T>() -> Result<T, Failure> {
    Err(Failure::BrokenRules)
}
