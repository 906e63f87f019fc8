//! What the state makes of the sessions' updates.

use std::time::Duration;

use batalha_protocol::{
    ClientMessage, ErrorCode, MatchInfo, Numbered, Options, Question, Refusal, Request, Seat, ServerMessage,
    Table, printable,
};
use serde_json::{Map, Value};
use tokio::time::Instant;

use super::effect::{Effect, Notice};
use super::machine::{AfterMatch, Exit, Phase, State};
use super::member::{Member, OpenRequest};
use crate::connection::update::{Received, Update};
use crate::failure::Failure;
use crate::games::{story, ui_of};
use crate::play::replay;
use crate::play::view::View;
use crate::text::{PeopleText, RoomText, SeriesText, Text};

impl State {
    /// Takes an update from the session of the member with this `id`.
    pub fn update(&mut self, id: usize, update: Update, now: Instant) -> Result<(), Failure> {
        let Some(index) = self.members.iter().position(|member| member.id == id) else { return Ok(()) };
        match update {
            Update::Message(received) => self.take_message(index, received, now)?,
            Update::Lost { shut_down } => self.link_lost(index, shut_down),
            Update::Back { token, is_another } => self.link_back(index, token, is_another)?,
            Update::CaughtUp if self.members[index].is_catching_up => self.caught_up(index)?,
            Update::Asking(asker) if index == 0 && self.takes_keys => {
                self.show(Notice::News(self.lang.text(&asker)))
            }
            Update::CaughtUp | Update::Asking(_) => {}
        }
        Ok(())
    }

    fn take_message(&mut self, index: usize, received: Received, now: Instant) -> Result<(), Failure> {
        let Received { message, line } = received;
        let member = &self.members[index];
        let in_view = self.is_in_view(member);
        // The seconds that a server gives in a pause count from when the clocks stopped.
        let clock_time = self.clocks_stopped_at.unwrap_or(now);
        match message {
            ServerMessage::Waiting(table) => self.waiting(index, table),
            ServerMessage::Matched { info, .. }
                if member.is_catching_up && self.left_behind == Some(info.id) => {}
            // A round began while a watcher was away.
            ServerMessage::Matched { .. } if self.is_watching() && self.has_lobby => {
                self.exit = Some(Exit::Called);
            }
            ServerMessage::Matched { info, seat } => self.matched(index, info, Some(seat), &line)?,
            ServerMessage::Watching { info, .. } => self.matched(index, info, None, &line)?,
            ServerMessage::Event(numbered) if in_view => {
                if member.is_catching_up {
                    self.compare_resent(index, &numbered.event);
                }
                self.follow(numbered, line)?;
            }
            ServerMessage::Request(request) if in_view => self.asked(index, request, clock_time),
            ServerMessage::Error(refusal) => self.refused(index, refusal)?,
            ServerMessage::Unknown(fields) if is_vital(&fields) => {
                return Err(
                    replay::unknown_game_in(&fields).map_or(Failure::BrokenRules, Failure::UnknownGame)
                );
            }
            ServerMessage::Declined { name } if self.challenge.is_some() => {
                return Err(Failure::Declined(name));
            }
            ServerMessage::Verdict { by } if in_view => {
                self.view.iter_mut().for_each(|view| view.verdict = Some(by))
            }
            ServerMessage::Renamed { name } => {
                self.show(Notice::News(self.lang.text(PeopleText::NowCalled(&name))));
                self.members[index].name = name;
            }
            ServerMessage::Paired { round, opponent } => self.paired(index, round, opponent),
            ServerMessage::Viewer(viewer) if in_view => self.take_viewer(*viewer),
            ServerMessage::Versus(versus) => self.take_head_to_head(&versus),
            ServerMessage::RematchOffered { seat } if index == 0 && in_view && self.is_elsewhere(seat) => {
                self.rematch_offered(seat)
            }
            ServerMessage::Placed { rank, called_off } => self.placed(rank, called_off),
            ServerMessage::Notice { .. }
            | ServerMessage::Paused { .. }
            | ServerMessage::Challenged { .. }
            | ServerMessage::TournamentOpened { .. }
            | ServerMessage::Hidden { .. }
                if index == 0 =>
            {
                self.take_room_news(message, now)
            }
            // Every member hears these, and once is enough.
            message if index == 0 && in_view => {
                if let ServerMessage::Presence { seat, seconds, .. } = message {
                    self.back_by.remove(&seat);
                    self.back_by
                        .extend(seconds.and_then(|seconds| Some((seat, after(clock_time, seconds)?))));
                }
                if let Some(notice) = self.notice_of(message) {
                    self.show(notice);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn notice_of(&self, message: ServerMessage) -> Option<Notice> {
        let (lang, view) = (self.lang, self.view.as_ref()?);
        Some(match message {
            ServerMessage::Chat { name, text } => Notice::Chat(format!("<{name}> {}", printable(&text))),
            ServerMessage::Presence { seat, online, seconds }
                if self.is_elsewhere(seat) && !self.fills_table() =>
            {
                let name = view.name(seat);
                match (online, seconds) {
                    (true, _) => Notice::TroubleOver(Some(seat), lang.text(Text::Returned(name))),
                    (false, Some(left)) => {
                        Notice::Trouble(Some(seat), lang.text(Text::AwayWithTime(name, left)))
                    }
                    (false, None) => Notice::Trouble(Some(seat), lang.text(Text::Away(name))),
                }
            }
            _ => return None,
        })
    }

    /// Members sit down one after another, each when the table has filled up to their seat.
    fn waiting(&mut self, index: usize, table: Table) {
        if self.members.iter().rposition(|member| member.has_joined) != Some(index) {
            return;
        }
        self.learn_game(table.options);
        let seated = table.players.len();
        if self.seated.replace(seated).is_some_and(|before| before < seated)
            && let Some(name) = table.players.last()
            && self.members.iter().all(|member| member.name != *name)
        {
            self.call(Effect::Call(self.lang.text(SeriesText::SatDown(name))));
        }
        if self.members.get(index + 1).is_some_and(|next| next.sits_after <= seated) {
            return self.send_join(index + 1);
        }
        let mut details = ui_of(table.options.game()).options(self.lang, table.options);
        let best_of = table.series.and_then(|series| series.best_of);
        details.extend(best_of.map(|length| self.lang.text(SeriesText::BestOf(length))));
        if let Some(code) = &self.join.room {
            details.insert(0, self.lang.text(Text::WaitingInRoom(code)));
        }
        let computer_seats = self.join.computer_seats.as_deref().unwrap_or_default();
        let free_seat = seated as i64 + 1;
        let mut to_come = self.members.len() - (index + 1);
        if computer_seats.contains(&free_seat) || (computer_seats.contains(&1) && seated == 1) {
            details.push(self.lang.text(Text::ComputerNotSeated));
        } else {
            to_come += computer_seats.iter().filter(|&&seat| seat > free_seat).count();
        }
        let missing = table.options.seats().saturating_sub(seated + to_come);
        let waiting = if missing == 1 { Text::WaitingForOpponent } else { Text::WaitingForPlayers(missing) };
        let line = match &self.challenge {
            Some(ClientMessage::Challenge(challenge)) => {
                self.lang.text(RoomText::WaitingForAnswer(&challenge.name))
            }
            _ => self.lang.text(waiting),
        };
        self.show(Notice::Waiting(details, line));
    }

    /// Whoever typed only a friend's code asks for the same game the next time.
    fn learn_game(&mut self, options: Options) {
        if self.join.any_game == Some(true) {
            self.join.game = Some(options.game().as_str().to_owned());
        }
    }

    fn matched(
        &mut self,
        index: usize,
        info: MatchInfo,
        seat: Option<Seat>,
        line: &str,
    ) -> Result<(), Failure> {
        let member = &mut self.members[index];
        member.awaits_match = false;
        if member.place != Some((info.id, seat)) {
            member.place = Some((info.id, seat));
            member.request = None;
            member.awaits_request = true;
            member.events_known = 0;
        }
        if self.view.as_ref().is_some_and(|view| view.info().id >= info.id) {
            return Ok(());
        }
        self.learn_game(info.table.options);
        let told = self.members[index].id;
        let has_no_seat =
            |member: &mut Member| member.id != told && !info.table.players.contains(&member.name);
        let left_out: Vec<Member> = self.members.extract_if(.., has_no_seat).collect();
        self.effects.extend(left_out.iter().map(|member| Effect::Disconnect(member.id)));
        (self.challenge, self.is_rematch_off, self.after) = (None, false, AfterMatch::default());
        let (follows_another, players) = (self.view.is_some(), story::versus(&info.table));
        let view = self.view.insert(View::new(info).ok_or(Failure::BrokenRules)?);
        view.lines.push(replay::first_line(line));
        if self.phase != Phase::Resuming {
            self.phase = Phase::AtMatch;
            self.effects.push(Effect::SaveSeats);
            if seat.is_some() {
                let has_waited = self.seated.take().is_some() || self.is_entrant;
                self.call(if has_waited { Effect::Call(players) } else { Effect::CallAfterWait(players) });
            }
            self.show(Notice::Matched);
        } else if follows_another {
            self.effects.push(Effect::SaveSeats);
        }
        if let Some(news) = self.pairing_news.take() {
            self.show(Notice::News(news));
        }
        if !left_out.is_empty() {
            self.show(Notice::News(self.lang.text(Text::LeftOut)));
        }
        Ok(())
    }

    fn follow(&mut self, event: Numbered, line: String) -> Result<(), Failure> {
        let was_playing = self.is_playing();
        let Some(view) = &mut self.view else { return Ok(()) };
        if !view.follow(event).map_err(|_| Failure::BrokenRules)? {
            return Ok(());
        }
        view.lines.push(line);
        let has_ended = view.ending().is_some();
        let still_playing: Vec<Seat> = view.seats().filter(|&seat| view.game().is_playing(seat)).collect();
        let may_play_on = |member: &Member| member.seat().is_none_or(|seat| still_playing.contains(&seat));
        if has_ended {
            self.keep_seats_for_rematch();
        } else if still_playing.is_empty() || !self.members.iter().any(may_play_on) {
            self.effects.push(Effect::ForgetSeats);
        }
        if self.phase != Phase::Resuming {
            self.show(Notice::Event);
            if has_ended {
                self.match_ended();
            }
        }
        if was_playing && !self.is_playing() && !self.fills_table() && still_playing.len() > 1 {
            self.show(Notice::FreeToGo);
        }
        Ok(())
    }

    pub(super) fn match_ended(&mut self) {
        self.pause();
        self.ask_head_to_head();
        self.go_back_to_tournament_soon();
    }

    /// A request that comes again after a reconnection keeps what had been chosen for it.
    fn asked(&mut self, index: usize, Request { id, question, seconds, .. }: Request, now: Instant) {
        let shares_keyboard = self.members.len() > 1;
        let member = &mut self.members[index];
        let earlier = member.request.take().filter(|earlier| earlier.id == id);
        // A key that was meant to attack must not choose the next Pokémon.
        let is_new = earlier.is_none();
        let is_surprise = is_new && matches!(question, Question::Replace { .. });
        let mut request =
            earlier.unwrap_or_else(|| OpenRequest::new(id, question, shares_keyboard, &member.last_team));
        request.deadline = seconds.and_then(|seconds| after(now, seconds));
        let swallowed_answer = request.answer.clone();
        member.request = Some(request);
        member.awaits_request = false;
        if let Some(play) = swallowed_answer {
            self.send(index, play.answering(Some(id)));
        }
        if is_new {
            self.call(Effect::CallAfterWait(self.lang.text(Text::YourMove)));
        }
        if is_surprise {
            self.pause();
        }
    }

    fn refused(&mut self, index: usize, refusal: Refusal) -> Result<(), Failure> {
        let words = Failure::Refused(refusal.clone()).explain(self.lang);
        let member = &mut self.members[index];
        match refusal.code {
            _ if self.challenge.is_some() => return Err(Failure::Refused(refusal)),
            // A server that has forgotten the match answers `rematch` with `out_of_place`.
            ErrorCode::OpponentLeft | ErrorCode::OutOfPlace if self.phase == Phase::AskedRematch => {
                self.rematch_is_off()
            }
            ErrorCode::NoTournament if self.rank.is_none() => return Err(Failure::Refused(refusal)),
            // A round has begun since the lobby offered this table.
            ErrorCode::OutOfPlace if self.has_lobby && self.phase == Phase::Joining && member.has_joined => {
                self.exit = Some(Exit::Called);
            }
            // The message crossed with the end of the match or of the request, or was sent twice.
            ErrorCode::OpponentLeft
            | ErrorCode::OutOfPlace
            | ErrorCode::NoTournament
            | ErrorCode::NotYourTurn
            | ErrorCode::StaleRequest => {}
            ErrorCode::BadText | ErrorCode::NoChat | ErrorCode::SlowDown => {
                self.show(Notice::Refused(refusal, words))
            }
            _ if member.seat().is_none() => return Err(Failure::Refused(refusal)),
            // It was the move, so the request starts over.
            _ => {
                if let Some(refused) = member.request.take() {
                    let fresh = OpenRequest::new(refused.id, refused.question, false, &member.last_team);
                    member.request = Some(OpenRequest { deadline: refused.deadline, ..fresh });
                }
                self.show(Notice::Refused(refusal, words));
            }
        }
        Ok(())
    }
}

/// Whether to ignore this unreadable message would leave the player waiting for ever.
fn is_vital(fields: &Map<String, Value>) -> bool {
    let kind = fields.get("type").and_then(Value::as_str);
    fields.contains_key("seq") || matches!(kind, Some("request" | "matched" | "waiting" | "watching"))
}

fn after(now: Instant, seconds: u64) -> Option<Instant> {
    now.checked_add(Duration::from_secs(seconds))
}
