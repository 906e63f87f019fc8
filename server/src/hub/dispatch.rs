//! Where each of a client's messages goes.

use batalha_protocol::subscription::Topic;
use batalha_protocol::{About, ClientMessage, ErrorCode, Name, Refusal, ServerMessage};

use super::context::PeerId;
use super::people::new_code;
use super::state::{Hub, out_of_place_if, unfinished};
use crate::games::game_named;
use crate::spreadsheet;
use crate::store::Issuer;

const FOR_HOSTS: [Topic; 2] = [Topic::Desk, Topic::Class];

impl Hub {
    pub(super) fn dispatch(&mut self, peer: PeerId, message: ClientMessage) -> Result<(), Refusal> {
        let reply = match message {
            ClientMessage::Ping => Some(ServerMessage::Pong),
            ClientMessage::About => {
                let about = self.about();
                let password = about.password && !self.context.connections.is_invited(peer);
                Some(ServerMessage::About(About { password, ..about }))
            }
            ClientMessage::Hello(hello) => {
                self.hello(peer, &hello)?;
                self.subscriptions.note_news(&mut self.context);
                None
            }
            message => {
                self.check_rights(peer, &message)?;
                self.act_on(peer, message)?
            }
        };
        reply.iter().for_each(|reply| self.context.mail.send(peer, reply));
        Ok(())
    }

    fn check_rights(&mut self, peer: PeerId, message: &ClientMessage) -> Result<(), ErrorCode> {
        use ClientMessage::*;
        let identity = self.people.behind(peer)?;
        let is_cheap = matches!(
            message,
            Answer(_)
                | Forfeit
                | Join(_)
                | Leave
                | Rematch
                | Accept { .. }
                | Decline { .. }
                | Withdraw
                | Order(_)
        );
        if !is_cheap {
            self.context.connections.allow_costly_message(peer, self.context.now)?;
        }
        match message {
            Order(_) if !identity.is_host => Err(ErrorCode::NotHost),
            Subscribe { topics }
                if topics.iter().any(|topic| FOR_HOSTS.contains(topic)) && !identity.is_host =>
            {
                Err(ErrorCode::NotHost)
            }
            Join(_) | Challenge(_) | Accept { .. } | Rematch | Enter | Chat { .. } => {
                self.door.require_admitted(identity, &mut self.context.store)
            }
            _ => Ok(()),
        }
    }

    /// Returns the reply, for a message that has just one.
    fn act_on(&mut self, peer: PeerId, message: ClientMessage) -> Result<Option<ServerMessage>, Refusal> {
        let identity = self.people.behind(peer)?;
        let (id, place, seat) = (identity.id, identity.place, self.matches.playing_seat(identity));
        let (context, mut reply) = (&mut self.context, None);
        match message {
            ClientMessage::Answer(answer) => self.matches.play(place, &answer, context)?,
            ClientMessage::Forfeit => {
                let seat =
                    seat.ok_or_else(|| ErrorCode::OutOfPlace.because("this player is not playing a match"))?;
                self.matches.forfeit(seat, None, context);
            }
            ClientMessage::Leave => {
                out_of_place_if(seat.map(|_| "a match is being played; `forfeit` gives it up"))?;
                self.move_on(id);
            }
            ClientMessage::Looking { on } => context.connections.note_looking(peer, on),
            ClientMessage::Register => {
                reply =
                    Some(ServerMessage::Registered { key: self.people.register(peer, &mut context.store)? })
            }
            ClientMessage::Link => reply = Some(new_code(identity.name.clone(), Issuer::Player, context)?),
            ClientMessage::Join(join) => self.join(id, &join)?,
            ClientMessage::Rematch => self.rematch(id, place)?,
            ClientMessage::Watch { id } => self.watch(peer, id)?,
            ClientMessage::Chat { text } => self.chat(peer, text)?,
            ClientMessage::Challenge(challenge) => self.challenge(peer, challenge)?,
            ClientMessage::Accept { name } => self.accept(peer, &name)?,
            ClientMessage::Decline { name } => {
                let challenger = self.challenges.decline(&name, identity, &self.people, context.now)?;
                self.challenges.cancel(challenger, &mut self.people, context);
            }
            ClientMessage::Enter => {
                unfinished(&mut self.tournament)?.enter(peer, &mut self.people, &self.matches, context)?;
                // An entrant may begin no other match.
                self.turn_rematch_down(id);
                reply = Some(ServerMessage::Done);
            }
            ClientMessage::Withdraw => {
                let director = unfinished(&mut self.tournament)?;
                director.withdraw(peer, &mut self.people, context)?;
                context.mail.send(peer, &ServerMessage::Done);
                if let Some(seat) = seat.filter(|&(battle, _)| director.get().table_of(battle).is_some()) {
                    self.matches.forfeit(seat, None, context);
                }
            }
            ClientMessage::Tournament { id: None } => {
                let line = self.tournament.as_mut().ok_or(ErrorCode::NoTournament)?.report_line(context);
                context.mail.send_shared(peer, line);
                return Ok(None);
            }
            ClientMessage::Subscribe { topics } => self.subscriptions.subscribe(peer, &topics, context),
            ClientMessage::Analyze { id } => {
                self.analyses.ask(peer, id, self.matches.is_being_played(id), context)?
            }
            ClientMessage::Order(order) => reply = Some(self.obey(peer, order)?),
            // A question changes nothing, and nor does a line that is refused.
            question => return self.answer(peer, question).map(Some),
        }
        self.subscriptions.note_news(&mut self.context);
        Ok(reply)
    }

    fn answer(&mut self, peer: PeerId, question: ClientMessage) -> Result<ServerMessage, Refusal> {
        let (asker, store) = (Some(&self.people.behind(peer)?.name), &mut self.context.store);
        Ok(match question {
            ClientMessage::Ranking { game } => {
                ServerMessage::Ranking { rows: store.ranking(game_named(game.as_deref())?, asker) }
            }
            ClientMessage::Ratings => ServerMessage::Ratings { rows: store.ratings(asker) },
            ClientMessage::Standings { game, skip } => ServerMessage::Standings {
                rows: store.standings(game_named(game.as_deref())?, skip.unwrap_or(0)),
            },
            ClientMessage::History { name, before } => self.history(name.as_deref(), before),
            ClientMessage::Versus { name } => {
                let asker = self.people.behind(peer)?.name.folded();
                ServerMessage::Versus(store.versus(&asker, Name::sanitized(&name)))
            }
            ClientMessage::Room { room } => ServerMessage::Room { table: self.lobby.room(&room)? },
            ClientMessage::List => self.reply_about(Topic::Matches)?,
            ClientMessage::Players => self.reply_about(Topic::Players)?,
            ClientMessage::Progress => self.reply_about(Topic::Progress)?,
            ClientMessage::Tournament { id: Some(id) } => self.numbered_tournament(id)?,
            ClientMessage::Results { name } => {
                let director = self.tournament.as_ref().ok_or(ErrorCode::NoTournament)?;
                ServerMessage::Results { rows: director.results(&name, &mut self.context)? }
            }
            ClientMessage::Estimate(schedule) => ServerMessage::Estimate(schedule.estimate()),
            ClientMessage::Export(question) => {
                let (is_host, date) = (self.people.behind(peer)?.is_host, self.context.date);
                let download = self.context.connections.download_of(peer)?;
                ServerMessage::Export(spreadsheet::export(store, &question, date, is_host, download)?)
            }
            _ => return Err(ErrorCode::BadMessage.because("that is no question")),
        })
    }
}
