//! What a party makes of its sessions' updates.

use std::time::Duration;

use batalha_protocol::{
    ClientMessage, ErrorCode, GameKind, MatchInfo, Numbered, Refusal, Request, Seat, ServerMessage, Table,
};
use serde_json::{Map, Value};
use tokio::time::Instant;

use super::member::{Link, Member, OpenRequest};
use super::{Notice, Party};
use crate::failure::Failure;
use crate::replay;
use crate::saved::seats::SavedMember;
use crate::session::Update;
use crate::view::View;

type News = Result<Option<Notice>, Failure>;

impl Party {
    pub(super) fn take_update(&mut self, index: usize, update: Update) -> News {
        match update {
            Update::Message(message) => self.take_message(index, message),
            Update::Lost { shut_down } => {
                self.members[index].link = Link::Down;
                if self.view.is_none() || self.wants_rematch {
                    // The server may have seated this party without its hearing of it.
                    self.save_seats();
                }
                Ok((index == 0).then_some(Notice::LinkLost { shut_down }))
            }
            Update::Back { token } => self.reconnected(index, token),
            Update::Failed(failure) => Err(failure),
        }
    }

    fn take_message(&mut self, index: usize, message: ServerMessage) -> News {
        let in_view = self.is_in_view(&self.members[index]);
        // Every member hears of the others, and once is enough.
        let is_news_of = |seat| index == 0 && in_view && self.is_elsewhere(seat);
        match message {
            ServerMessage::Waiting(table) => Ok(self.waiting(index, table)),
            ServerMessage::Matched { info, .. }
                if self.members[index].link == Link::Welcomed && info.id == self.left_behind =>
            {
                Ok(None)
            }
            ServerMessage::Matched { info, seat } => self.matched(index, info, Some(seat)),
            ServerMessage::Watching { info, .. } => self.matched(index, info, None),
            ServerMessage::Chat { name, text } if index == 0 => Ok(Some(Notice::Chat(name, text))),
            ServerMessage::Pong => self.caught_up(index),
            ServerMessage::Event(event) if in_view => self.follow(event),
            ServerMessage::Request(request) if in_view => self.asked(index, request),
            ServerMessage::RematchOffered { seat } if is_news_of(seat) => {
                Ok(Some(Notice::RematchOffered(seat)))
            }
            ServerMessage::Presence { seat, online, seconds } if is_news_of(seat) => {
                let notice = if online { Notice::Returned(seat) } else { Notice::Away(seat, seconds) };
                Ok(Some(notice))
            }
            ServerMessage::Error(refusal) => self.refused(index, refusal),
            ServerMessage::Unknown(fields) if is_vital(&fields) => Err(Failure::BrokenRules),
            _ => Ok(None),
        }
    }

    fn waiting(&mut self, index: usize, table: Table) -> Option<Notice> {
        let is_latest = self.members.iter().rposition(|member| member.joined) == Some(index);
        (is_latest && !self.seat_next_member(table.players.len())).then(|| {
            let seated = table.players.len() + self.members.iter().filter(|member| !member.joined).count();
            let missing = table.options.seats().saturating_sub(seated);
            Notice::Waiting(table, missing)
        })
    }

    fn matched(&mut self, index: usize, info: MatchInfo, seat: Option<Seat>) -> News {
        let member = &mut self.members[index];
        if member.place.replace((info.id, seat)) != Some((info.id, seat)) {
            member.request = None;
            member.catch_up(Link::Matched);
        }
        if self.view.as_ref().is_some_and(|view| view.info().id >= info.id) {
            return Ok(None);
        }
        if seat.is_some() && self.members.iter().any(|member| !info.table.players.contains(&member.name)) {
            // Others took the seats first.
            self.members.retain(|member| info.table.players.contains(&member.name));
            self.pending = Some(Notice::LeftOut);
        }
        self.view = Some(View::new(info).ok_or(Failure::BrokenRules)?);
        (self.forfeiting, self.wants_rematch) = (None, false);
        self.save_seats();
        Ok((!self.resuming).then_some(Notice::Matched))
    }

    fn follow(&mut self, event: Numbered) -> News {
        let Some(view) = &mut self.view else { return Ok(None) };
        let is_news = view.follow(event).map_err(|_| Failure::BrokenRules)?;
        if is_news
            && view.ending().is_some()
            && let Some(path) = &self.replay_file
        {
            // It is written again on leaving, which reports any failure.
            let _ = std::fs::write(path, replay::to_text(view));
        }
        let is_playing = |member: &Member| member.seat().is_none_or(|seat| view.game().is_playing(seat));
        if is_news && (view.ending().is_some() || !self.members.iter().any(is_playing)) {
            self.forget_seats();
        }
        Ok((is_news && !self.resuming).then_some(Notice::Event))
    }

    fn asked(&mut self, index: usize, Request { id, question, seconds, .. }: Request) -> News {
        let member = &mut self.members[index];
        let (Some(view), Some(seat)) = (&self.view, member.seat()) else { return Ok(None) };
        let computer = member.computer.filter(|_| view.game().question(seat).is_some());
        let answer =
            member.request.take().filter(|earlier| earlier.id == id).and_then(|earlier| earlier.answer);
        let deadline = seconds.and_then(|seconds| Instant::now().checked_add(Duration::from_secs(seconds)));
        member.request = Some(OpenRequest { id, question, deadline, answer: None });
        match (answer, computer) {
            (Some(play), _) => member.answer(play),
            (None, Some(computer)) => self.think(index, computer),
            (None, None) => {}
        }
        Ok(Some(Notice::Asked))
    }

    fn refused(&mut self, index: usize, refusal: Refusal) -> News {
        let member = &mut self.members[index];
        Ok(match refusal.code {
            // The second is the answer of a server that has forgotten the match.
            ErrorCode::OpponentLeft | ErrorCode::OutOfPlace if self.wants_rematch => {
                Some(self.rematch_is_off())
            }
            // The message crossed with the end of the match or of the request, or was sent twice.
            ErrorCode::OpponentLeft
            | ErrorCode::OutOfPlace
            | ErrorCode::NotYourTurn
            | ErrorCode::StaleRequest => None,
            // Whoever types a friend's code need not know which game is behind it.
            ErrorCode::BadOption
                if self.wish.room.is_some() && self.wish.game.is_none() && self.wish.options.is_none() =>
            {
                self.wish.game = Some(GameKind::Glori.as_str().to_owned());
                self.join(self.wish.clone());
                None
            }
            ErrorCode::BadText | ErrorCode::NoChat | ErrorCode::SlowDown => Some(Notice::Refused(refusal)),
            _ if member.seat().is_none() || member.computer.is_some() => {
                return Err(Failure::Refused(refusal));
            }
            _ => {
                member.request.iter_mut().for_each(|request| request.answer = None);
                Some(Notice::Refused(refusal))
            }
        })
    }

    fn reconnected(&mut self, index: usize, token: String) -> News {
        let member = &mut self.members[index];
        member.catch_up(Link::Welcomed);
        if std::mem::replace(&mut member.token, token) != member.token {
            // The server knows nothing of this player, and may be counting matches from 1 again.
            self.left_behind = 0;
            if self.watched.is_none() && self.view.as_ref().is_some_and(|view| view.ending().is_none()) {
                // The seats stay saved: the host may yet start the server on the right data.
                return Err(Failure::MatchGone);
            }
        }
        Ok((index == 0).then_some(Notice::LinkBack))
    }

    /// After a reconnection, sends again whatever the old link may have swallowed.
    fn caught_up(&mut self, index: usize) -> News {
        let member = &mut self.members[index];
        match std::mem::replace(&mut member.link, Link::Steady) {
            Link::Steady | Link::Down => return Ok(None),
            Link::Matched => {}
            Link::Welcomed if let Some(id) = self.watched => member.send(ClientMessage::Watch { id }),
            Link::Welcomed if member.place.is_none() && self.resuming => {
                self.forget_seats();
                return Err(Failure::MatchGone);
            }
            Link::Welcomed if member.place.is_none() && member.joined => {
                member.send(ClientMessage::Join(self.wish.clone()));
                self.forget_seats();
            }
            Link::Welcomed if self.wants_rematch => {
                member.send(ClientMessage::Rematch);
                self.forget_seats();
            }
            Link::Welcomed if self.forfeiting.is_some() && self.forfeiting == member.seat() => {
                member.send(ClientMessage::Forfeit)
            }
            Link::Welcomed => {}
        }
        let has_resumed = self.is_caught_up() && std::mem::take(&mut self.resuming);
        Ok(Some(if has_resumed { Notice::Resumed } else { Notice::Asked }))
    }

    fn rematch_is_off(&mut self) -> Notice {
        if self.fills_table() {
            // Only a dropped link can have spoilt it, and everyone is still here.
            self.join(self.wish.clone());
            return Notice::Asked;
        }
        self.wants_rematch = false;
        Notice::OpponentLeft
    }

    fn save_seats(&mut self) {
        let saved = |member: &Member| SavedMember {
            name: member.name.clone(),
            token: member.token.clone(),
            computer: member.computer,
        };
        if let Some(Err(error)) = self
            .seat_file
            .as_ref()
            .map(|file| file.save(&self.wish, self.members.iter().map(saved).collect()))
        {
            self.pending = Some(Notice::NotSaved(error));
        }
    }

    fn forget_seats(&self) {
        if let Some(file) = &self.seat_file {
            file.clear();
        }
    }
}

/// Whether to ignore this unreadable message would leave the player waiting for ever.
fn is_vital(fields: &Map<String, Value>) -> bool {
    fields.contains_key("seq")
        || fields.get("type").is_some_and(|kind| kind == "request" || kind == "matched")
}
