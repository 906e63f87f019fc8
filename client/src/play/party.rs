//! Everyone who plays from this program: their sessions, their [`State`], and the I/O that it asks for.

use std::collections::BTreeMap;
use std::time::Duration;

use batalha_protocol::{ClientMessage, ErrorCode};
use futures_util::FutureExt;
use futures_util::future::{join_all, select_all};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::replay;
use super::state::{Effect, Exit, Goal, Member, Notice, State};
use super::timing::Timing;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::connection::update::Update;
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::saved::last_choices;
use crate::saved::output_file::OutputFile;
use crate::saved::seats::{SavedMember, SeatFile};
use crate::screen::attention;
use crate::text::{Lang, Text};

/// A server that does not answer must not hold up the exit.
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);
/// How long an entrant sees the result of a battle before the standings.
const RESULT_TIME: Duration = Duration::from_secs(6);

pub struct Party {
    pub state: State,
    /// While it is in a match, its seats are saved here.
    pub seat_file: Option<SeatFile>,
    /// A watched match is written here as soon as it ends, in case the window is then closed.
    pub replay_file: Option<OutputFile>,
    /// Bots that play other seats, and end with it.
    pub tasks: JoinSet<()>,
    pub is_replay_saved: bool,
    timing: Timing,
    /// When it leaves a finished match by itself.
    pub leaves_at: Option<Instant>,
    /// By member id.
    sessions: BTreeMap<usize, Session>,
}

impl Party {
    /// Each session comes with the number of players who must be at the table before it sits down.
    pub fn new(lang: Lang, sessions: Vec<(Session, usize)>, goal: Goal) -> Party {
        let (mut members, mut by_id) = (Vec::new(), BTreeMap::new());
        for (id, (session, sits_after)) in sessions.into_iter().enumerate() {
            let login = session.login();
            let mut member = Member::new(id, login.name, login.token.unwrap_or_default(), sits_after);
            member.last_team = last_choices::team(&member.name);
            members.push(member);
            session.mark_caught_up();
            by_id.insert(id, session);
        }
        let mut party = Party {
            state: State::new(lang, members, goal),
            seat_file: None,
            replay_file: None,
            is_replay_saved: false,
            timing: Timing::new(Instant::now()),
            leaves_at: None,
            tasks: JoinSet::new(),
            sessions: by_id,
        };
        party.run_effects();
        party
    }

    /// That of the first member.
    pub fn session(&self) -> Option<&Session> {
        self.sessions().next()
    }

    pub fn sessions(&self) -> impl Iterator<Item = &Session> {
        self.sessions.values()
    }

    /// Waits for the state to change, and returns what there is to show of it. It is cancel safe.
    pub async fn next(&mut self) -> Result<Vec<Notice>, Failure> {
        let mut notices = Vec::new();
        let pause_ends = self.timing.pause_ends(self.state.has_ended());
        tokio::select! {
            biased;
            (id, update) = next_update(&self.sessions) => {
                let update = update?;
                let result = self.state.update(id, update.clone(), Instant::now());
                notices = self.run_effects();
                result?;
                match (self.sessions.get(&id), &update) {
                    (Some(session), Update::Back { .. }) => notices.extend(self.file_seats_under(&session.login().server)),
                    // What called them away is for the next screen.
                    (Some(session), _) if self.state.exit == Some(Exit::Called) => session.put_back(update),
                    _ => {}
                }
            }
            () = sleep_until(pause_ends), if self.state.is_pausing => self.state.is_pausing = false,
            () = sleep_until(self.leaves_at.unwrap_or(pause_ends)), if self.leaves_at.is_some() => {
                self.state.exit = Some(Exit::ToLobby);
            }
        }
        Ok(notices)
    }

    pub fn choose(&mut self, choice: Choice) -> Vec<Notice> {
        self.leaves_at = None;
        self.timing.start_wait(Instant::now());
        self.state.choose(choice);
        self.run_effects()
    }

    pub fn note_enter(&mut self) {
        self.timing.note_enter(Instant::now());
    }

    /// Tells anybody who waits for a rematch that there will be none. Just to disconnect would keep them waiting.
    pub async fn leave_ended_match(&mut self) {
        if !self.state.may_be_awaited() {
            return;
        }
        self.seat_file.iter().for_each(SeatFile::clear);
        let answers = join_all(self.sessions().map(|session| session.ask(ClientMessage::Leave)));
        let answers = timeout(TIME_TO_LEAVE, answers).await.unwrap_or_default();
        if answers
            .iter()
            .any(|answer| answer.as_ref().is_err_and(|it| it.code() == Some(ErrorCode::OutOfPlace)))
        {
            // The rematch has just begun.
            self.save_seats();
        }
    }

    pub fn chat(&mut self, text: &str) -> Result<(), String> {
        self.state.chat(text)?;
        self.run_effects();
        Ok(())
    }

    fn run_effects(&mut self) -> Vec<Notice> {
        let mut notices = Vec::new();
        for effect in self.state.take_effects() {
            match effect {
                Effect::Send(id, message) => {
                    if let Some(session) = self.sessions.get(&id) {
                        session.send(message);
                    }
                }
                Effect::Disconnect(id) => drop(self.sessions.remove(&id)),
                Effect::SaveSeats => notices.extend(self.save_seats()),
                Effect::ForgetSeats => {
                    if let Some(file) = &self.seat_file {
                        file.clear();
                    }
                }
                Effect::SaveReplay => notices.extend(self.save_replay()),
                Effect::SaveTeam(player, species) => last_choices::save_team(&player, species),
                Effect::CallAfterWait(_) if !self.timing.has_waited_long(Instant::now()) => {}
                Effect::Call(news) | Effect::CallAfterWait(news) => attention::call(&news),
                Effect::Pause => self.timing.start_pause(Instant::now()),
                Effect::LeaveSoon => self.leaves_at = Some(Instant::now() + RESULT_TIME),
                Effect::Show(Notice::Matched) => {
                    self.leaves_at = None;
                    self.timing.start_wait(Instant::now());
                    self.is_replay_saved = self.replay_file.is_some();
                    notices.push(Notice::Matched);
                }
                Effect::Show(Notice::Event) if self.state.has_ended() => {
                    attention::end_call();
                    notices.push(Notice::Event);
                }
                Effect::Show(notice) => notices.push(notice),
            }
        }
        if let (Some(file), Some(view)) = (&self.replay_file, self.state.view())
            && view.ending().is_some()
            && notices.contains(&Notice::Event)
        {
            // It is written again on leaving, which reports any failure.
            let _ = file.write(replay::to_text(view));
        }
        notices
    }

    /// After a reconnection, the server may have a new id.
    fn file_seats_under(&mut self, server: &KnownServer) -> Option<Notice> {
        let error = self.seat_file.as_mut()?.move_to(server, &self.state.members.first()?.name).err()?;
        self.seat_file = None;
        Some(Notice::News(self.state.lang.text(Text::SeatNotSaved(&self.state.lang.text(&error)))))
    }

    /// If this fails the match goes on, but could not be resumed if this program were killed.
    fn save_seats(&self) -> Option<Notice> {
        let saved = |member: &Member| SavedMember {
            name: member.name.clone(),
            token: member.token.clone(),
            computer: None,
        };
        let members = self.state.members.iter().map(saved).collect();
        let players = self.state.view().map(|view| view.info().table.players.clone()).unwrap_or_default();
        let error = self.seat_file.as_ref()?.save(&self.state.join, members, players).err()?;
        Some(Notice::News(self.state.lang.text(Text::SeatNotSaved(&self.state.lang.text(&error)))))
    }

    fn save_replay(&mut self) -> Option<Notice> {
        let said = replay::save_and_say(self.state.view()?, self.state.lang);
        self.is_replay_saved |= said.is_ok();
        Some(Notice::Reply(said.unwrap_or_else(|failure| failure)))
    }
}

/// From whichever session has one first, with its member's id.
async fn next_update(sessions: &BTreeMap<usize, Session>) -> (usize, Result<Update, Failure>) {
    if sessions.is_empty() {
        return (0, Err(Failure::MatchGone));
    }
    let updates =
        sessions.iter().map(|(&id, session)| Box::pin(session.next_update().map(move |update| (id, update))));
    select_all(updates.collect::<Vec<_>>()).await.0
}
