//! What each letter of the host's desk does.

use batalha_protocol::Name;
use batalha_protocol::hosting::{Desk, HostOrder, Presence, SettingsChange};

use super::{admin, host_page, invitation, people, sheets, tournament_form, tournament_questions};
use crate::app::lobby::standings;
use crate::app::records::history;
use crate::app::records::source::Source;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::story;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, PeopleText, RoomText, Text, TournamentText};
use crate::tournament::Board;

pub enum Task {
    Change(SettingsChange),
    Announce,
    Password,
    Mute,
    Kick,
    Ban,
    Pardon,
    Reseat,
    Void,
    History,
    Export,
    People,
    Tournaments,
    OpenTournament,
    GoOn,
    CloseTournament,
    Standings,
    OpenInBrowser,
    Invitation,
}

/// Each task with its letter and its label. The letters are the same in every language.
pub fn on_offer(desk: &Desk) -> Vec<(char, RoomText<'static>, Task)> {
    let [mut pause, mut lock, mut chat] = [SettingsChange::default(); 3];
    (pause.paused, lock.locked, chat.chat) = (Some(!desk.paused), Some(!desk.locked), Some(!desk.chat));
    vec![
        ('a', RoomText::OrderAnnounce, Task::Announce),
        ('p', if desk.paused { RoomText::OrderUnpause } else { RoomText::OrderPause }, Task::Change(pause)),
        ('t', if desk.locked { RoomText::OrderUnlock } else { RoomText::OrderLock }, Task::Change(lock)),
        ('k', RoomText::OrderPassword, Task::Password),
        ('c', if desk.chat { RoomText::OrderChatOff } else { RoomText::OrderChatOn }, Task::Change(chat)),
        ('s', RoomText::OrderMute, Task::Mute),
        ('e', RoomText::OrderKick, Task::Kick),
        ('b', RoomText::OrderBan, Task::Ban),
        ('d', RoomText::OrderPardon, Task::Pardon),
        ('r', RoomText::OrderReseat, Task::Reseat),
        ('v', RoomText::OrderVoid, Task::Void),
        ('h', RoomText::OrderHistory, Task::History),
        ('x', RoomText::OrderExport, Task::Export),
    ]
}

/// Likewise for who may come in.
pub fn for_people(desk: &Desk, is_class: bool) -> Vec<(char, PeopleText<'static>, Task)> {
    let [mut roll_call, mut guests] = [SettingsChange::default(); 2];
    (roll_call.roll_call, guests.guests) = (Some(!desk.roll_call), Some(!desk.guests));
    let roll_call_label =
        if desk.roll_call { PeopleText::KeyCloseRollCall } else { PeopleText::KeyOpenRollCall };
    let guests_label = if desk.guests { PeopleText::KeyNoGuests } else { PeopleText::KeyGuests };
    let tasks = [
        Some(('j', if is_class { PeopleText::KeyClass } else { PeopleText::KeyPeople }, Task::People)),
        (is_class || desk.address_changed || desk.roll_call).then_some((
            'o',
            roll_call_label,
            Task::Change(roll_call),
        )),
        is_class.then_some(('*', guests_label, Task::Change(guests))),
    ];
    tasks.into_iter().flatten().collect()
}

/// Likewise for the tournament, at the stage that it is at.
pub fn for_tournament(board: &Board) -> Vec<(char, TournamentText<'static>, Task)> {
    let tasks = [
        board.is_finished().then_some(('n', TournamentText::KeyOpen, Task::OpenTournament)),
        tournament_questions::key_to_go_on(board).map(|label| ('i', label, Task::GoOn)),
        board.has_standings().then_some(('l', TournamentText::KeyStandings, Task::Standings)),
        (!board.is_finished()).then_some(('f', TournamentText::KeyClose, Task::CloseTournament)),
    ];
    tasks.into_iter().flatten().collect()
}

/// It reads the topics of the desk, which has just been on screen.
pub async fn carry_out(screen: &mut Screen, session: &Session, task: Task) -> Result<(), Failure> {
    let (lang, desk) = (screen.lang(), session.status().desk().unwrap_or_default());
    let here: Vec<_> = session.status().players().into_iter().map(|player| player.name).collect();
    let order = match task {
        Task::Change(change) => Some(HostOrder::Settings(change)),
        Task::Announce => {
            let typed = screen.ask(RoomText::AskAnnouncement).await;
            typed.filter(|text| !text.is_empty()).map(|text| HostOrder::Announce { text })
        }
        Task::Mute => choose_mute(screen, names_to_offer(session, false).await?, desk.muted).await,
        Task::Kick => {
            choose_name(screen, RoomText::KickWhom, here).await.map(|name| HostOrder::Kick { name })
        }
        Task::Password => choose_password(screen, desk.password).await.transpose()?,
        Task::Ban => choose_ban(screen, names_to_offer(session, true).await?).await.transpose()?,
        Task::Pardon => choose_name(screen, RoomText::PardonWhom, desk.banned)
            .await
            .map(|name| HostOrder::Pardon { name }),
        Task::Reseat => {
            let names = names_to_offer(session, false).await?;
            choose_name(screen, RoomText::ReseatWhom, names).await.map(|name| HostOrder::Reseat { name })
        }
        Task::Void => return void_matches(screen, session).await,
        Task::History => return history::browse(screen, &mut Source::Server(session.clone()), None).await,
        Task::Export => return sheets::save_all(screen, session).await,
        Task::Invitation => return invitation::show_or_replace(screen, session).await,
        Task::People => return people::browse(screen, session).await,
        Task::Tournaments => return sheets::browse_tournaments(screen, session).await,
        Task::OpenInBrowser => {
            // The link has the key in it, so it is never shown where a class may see it.
            let is_open = host_page::open(&host_page::link(&session.login().server, lang)?).await.is_some();
            screen.say(if is_open { RoomText::OpenedInBrowser } else { RoomText::NoBrowser });
            None
        }
        Task::Standings => return standings::browse(screen, session).await,
        Task::OpenTournament => {
            let Some(plan) = tournament_form::fill_in(screen, here.len()).await else { return Ok(()) };
            return admin::give(session, &HostOrder::OpenTournament(plan.order())).await.map(drop);
        }
        Task::GoOn => return tournament_questions::go_on(screen, session).await,
        Task::CloseTournament => {
            tournament_questions::confirms_closing(screen).await.then_some(HostOrder::CloseTournament)
        }
    };
    if let Some(order) = order {
        screen.tell(admin::give_and_describe(session, &order, lang).await?);
    }
    Ok(())
}

async fn choose_password(screen: &mut Screen, has_one: bool) -> Option<Result<HostOrder, Failure>> {
    let choices = [(false, RoomText::ChangePassword), (true, RoomText::RemovePassword)];
    if has_one && screen.pick(RoomText::HasPassword, &choices, Text::Back).await? {
        return Some(Ok(HostOrder::SetPassword { password: None }));
    }
    let typed = screen.ask_secret(RoomText::AskNewPassword).await.filter(|typed| !typed.is_empty())?;
    let again = screen.ask_secret(RoomText::AskPasswordAgain).await?;
    Some(admin::set_password(screen.lang(), &typed, &again))
}

async fn choose_ban(screen: &mut Screen, names: Vec<Name>) -> Option<Result<HostOrder, Failure>> {
    let lang = screen.lang();
    let name: Name = match choose_name(screen, RoomText::BanWhom, names).await?.parse() {
        Ok(name) => name,
        Err(fault) => return Some(Err(Failure::Explained(lang.text(ErrorText::BadName(&lang.text(fault)))))),
    };
    let choices = [(None, RoomText::BanOnly), (Some(true), RoomText::BanAndVoid)];
    let void = screen.pick(RoomText::ConfirmBan(&name), &choices, Text::Back).await?;
    Some(Ok(HostOrder::Ban { name: name.to_string(), void }))
}

/// Those who are here, and in a class the absent too. With `ranked`, also anyone who has played.
async fn names_to_offer(session: &Session, ranked: bool) -> Result<Vec<Name>, Failure> {
    let class = if session.login().server.class.is_some() { Some(session.class().await?) } else { None };
    let everyone = people::everyone(&session.status(), class.as_ref()).into_iter();
    let is_offered = |presence| ranked || class.is_some() || presence == Presence::Here;
    Ok(everyone.filter(|&(_, presence)| is_offered(presence)).map(|(name, _)| name).collect())
}

/// The list stands still, so that a number means the name that it was read beside.
async fn choose_name(screen: &mut Screen, title: RoomText<'_>, names: Vec<Name>) -> Option<String> {
    let labels = names.iter().map(Name::to_string).collect();
    pick_or_type(screen, title, labels, &names).await
}

async fn pick_or_type(
    screen: &mut Screen,
    title: RoomText<'_>,
    mut labels: Vec<String>,
    names: &[Name],
) -> Option<String> {
    let lang = screen.lang();
    labels.push(lang.text(RoomText::TypeName));
    let page = Page { lists_names: true, ..Page::new(lang, title, labels, Text::Back) };
    match names.get(screen.choose(&page).await?) {
        Some(name) => Some(name.to_string()),
        None => screen.ask_unlisted_name().await,
    }
}

/// Choosing somebody who is muted lets them talk again.
async fn choose_mute(screen: &mut Screen, mut names: Vec<Name>, muted: Vec<Name>) -> Option<HostOrder> {
    let lang = screen.lang();
    let is_muted = |name: &Name| muted.iter().any(|other| other.folded() == name.folded());
    names.retain(|name| !is_muted(name));
    names.extend(muted.iter().cloned());
    let label =
        |name: &Name| if is_muted(name) { lang.text(RoomText::Unmute(name)) } else { name.to_string() };
    let name = pick_or_type(screen, RoomText::MuteWhom, names.iter().map(label).collect(), &names).await?;
    Some(HostOrder::Mute { on: !is_muted(&Name::sanitized(&name)), name })
}

/// Forged results come several at a time, so the list comes back after each.
async fn void_matches(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let lang = screen.lang();
    loop {
        let mut rows = Vec::new();
        for listed in session.list().await?.matches {
            rows.push((
                format!("{}\n{}", story::listed_match(&listed), lang.text(RoomText::BeingPlayed)),
                listed.id,
            ));
        }
        for past in session.history(None, None).await?.0.iter().filter(|past| past.voidable) {
            rows.push((history::label(lang, past), past.id));
        }
        let (labels, ids): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let Some(index) =
            screen.choose(&Page::new(lang, RoomText::VoidWhich, labels.clone(), Text::Back)).await
        else {
            return Ok(());
        };
        let choices = [RoomText::KeepMatch, RoomText::VoidMatch];
        if screen.confirm(RoomText::ConfirmVoid(ids[index]), &labels[index], choices).await {
            screen.tell(admin::give_and_describe(session, &HostOrder::Void { id: ids[index] }, lang).await?);
        }
    }
}
