//! What each letter of the host's desk does.

use batalha_protocol::export::Sheet;
use batalha_protocol::hosting::{Desk, HostOrder, SettingsChange};
use batalha_protocol::{GameKind, Name};

use super::{admin, host_page, tournament_form, tournament_questions};
use crate::app::lobby::standings;
use crate::app::records::source::Source;
use crate::app::records::{export, history};
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::story;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, RoomText, Text, TournamentText};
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
    OpenTournament,
    GoOn,
    CloseTournament,
    Standings,
    OpenInBrowser,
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

pub async fn carry_out(screen: &mut Screen, session: &mut Session, task: Task) -> Result<(), Failure> {
    let order = match task {
        Task::Change(change) => HostOrder::Settings(change),
        Task::Announce => HostOrder::Announce { text: ask(screen, RoomText::AskAnnouncement).await? },
        Task::Mute => choose_mute(screen, session).await?,
        Task::Kick => {
            HostOrder::Kick { name: choose_name(screen, RoomText::KickWhom, here(session).await?).await? }
        }
        Task::Password => choose_password(screen, session).await?,
        Task::Ban => choose_ban(screen, session).await?,
        Task::Pardon => {
            let banned = session.desk().await?.banned;
            HostOrder::Pardon { name: choose_name(screen, RoomText::PardonWhom, banned).await? }
        }
        Task::Reseat => {
            HostOrder::Reseat { name: choose_name(screen, RoomText::ReseatWhom, here(session).await?).await? }
        }
        Task::Void => return void_matches(screen, session).await,
        Task::History => return history::browse(screen, &mut Source::Server(session), None).await,
        Task::Export => return export_all(screen, session).await,
        Task::OpenInBrowser => {
            // The link has the key in it, so it is never shown where a class may see it.
            let is_open =
                host_page::open(&host_page::link(&session.login.server, screen.lang())?).await.is_some();
            screen.say(if is_open { RoomText::OpenedInBrowser } else { RoomText::NoBrowser });
            return Ok(());
        }
        Task::Standings => return standings::browse(screen, session).await,
        Task::OpenTournament => {
            let plan = tournament_form::fill_in(screen, here(session).await?.len()).await?;
            return admin::give(session, &HostOrder::OpenTournament(plan.order())).await.map(drop);
        }
        Task::GoOn => return tournament_questions::go_on(screen, session).await,
        Task::CloseTournament => {
            tournament_questions::confirm_closing(screen).await.map(|()| HostOrder::CloseTournament)?
        }
    };
    give(screen, session, order).await
}

async fn give(screen: &mut Screen, session: &mut Session, order: HostOrder) -> Result<(), Failure> {
    let reply = admin::give(session, &order).await?;
    screen.tell(admin::in_words(screen.lang(), &order, &reply));
    Ok(())
}

async fn choose_password(screen: &mut Screen, session: &mut Session) -> Result<HostOrder, Failure> {
    if session.desk().await?.password {
        let choices = [(false, RoomText::ChangePassword), (true, RoomText::RemovePassword)];
        if screen.pick(RoomText::HasPassword, &choices, Text::Back).await?.ok_or(Failure::Back)? {
            return Ok(HostOrder::SetPassword { password: None });
        }
    }
    let typed = screen.ask_secret(RoomText::AskNewPassword).await?;
    if typed.is_empty() {
        return Err(Failure::Back);
    }
    let again = screen.ask_secret(RoomText::AskPasswordAgain).await?;
    admin::set_password(screen.lang(), &typed, &again)
}

async fn choose_ban(screen: &mut Screen, session: &mut Session) -> Result<HostOrder, Failure> {
    let lang = screen.lang();
    let typed = choose_name(screen, RoomText::BanWhom, in_sight(session).await?).await?;
    let name = typed
        .parse::<Name>()
        .map_err(|fault| Failure::Explained(lang.text(ErrorText::BadName(&lang.text(fault)))))?;
    let choices = [(None, RoomText::BanOnly), (Some(true), RoomText::BanAndVoid)];
    let void = screen.pick(RoomText::ConfirmBan(&name), &choices, Text::Back).await?.ok_or(Failure::Back)?;
    Ok(HostOrder::Ban { name: name.to_string(), void })
}

/// An empty line goes back.
async fn ask(screen: &mut Screen, question: RoomText<'_>) -> Result<String, Failure> {
    let typed = screen.ask(question).await?;
    if typed.is_empty() { Err(Failure::Back) } else { Ok(typed) }
}

async fn here(session: &mut Session) -> Result<Vec<Name>, Failure> {
    Ok(session.players().await?.into_iter().map(|player| player.name).collect())
}

/// Those who are here, and then the others on the ranking.
async fn in_sight(session: &mut Session) -> Result<Vec<Name>, Failure> {
    let mut names = here(session).await?;
    for game in GameKind::ALL {
        for row in session.standings(game, 0).await? {
            if !names.contains(&row.name) {
                names.push(row.name);
            }
        }
    }
    Ok(names)
}

/// The list stands still, so that a number means the name that it was read beside.
async fn choose_name(screen: &mut Screen, title: RoomText<'_>, names: Vec<Name>) -> Result<String, Failure> {
    let labels = names.iter().map(Name::to_string).collect();
    pick_or_type(screen, title, labels, &names).await
}

async fn pick_or_type(
    screen: &mut Screen,
    title: RoomText<'_>,
    mut labels: Vec<String>,
    names: &[Name],
) -> Result<String, Failure> {
    let lang = screen.lang();
    labels.push(lang.text(RoomText::TypeName));
    let index = screen.choose(&Page::new(lang, title, labels, Text::Back)).await?.ok_or(Failure::Back)?;
    match names.get(index) {
        Some(name) => Ok(name.to_string()),
        None => ask(screen, RoomText::AskWhom).await,
    }
}

/// Choosing somebody who is muted lets them talk again.
async fn choose_mute(screen: &mut Screen, session: &mut Session) -> Result<HostOrder, Failure> {
    let (lang, muted) = (screen.lang(), session.desk().await?.muted);
    let is_muted = |name: &Name| muted.iter().any(|other| other.folded() == name.folded());
    let mut names = here(session).await?;
    names.retain(|name| !is_muted(name));
    names.extend(muted.iter().cloned());
    let label =
        |name: &Name| if is_muted(name) { lang.text(RoomText::Unmute(name)) } else { name.to_string() };
    let name = pick_or_type(screen, RoomText::MuteWhom, names.iter().map(label).collect(), &names).await?;
    Ok(HostOrder::Mute { on: !is_muted(&Name::sanitized(&name)), name })
}

/// Forged results come several at a time, so the list comes back after each.
async fn void_matches(screen: &mut Screen, session: &mut Session) -> Result<(), Failure> {
    let lang = screen.lang();
    loop {
        let mut rows = Vec::new();
        for listed in session.list().await?.matches {
            rows.push((
                format!("{}\n{}", story::listed_match(&listed), lang.text(RoomText::BeingPlayed)),
                listed.id,
            ));
        }
        for past in session.history(None, None).await?.iter().filter(|past| past.voidable) {
            rows.push((history::label(lang, past), past.id));
        }
        let (labels, ids): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let Some(index) =
            screen.choose(&Page::new(lang, RoomText::VoidWhich, labels.clone(), Text::Back)).await?
        else {
            return Ok(());
        };
        // The first choice is the harmless one, since one Enter too many would choose it.
        let items = [RoomText::KeepMatch, RoomText::VoidMatch].map(|text| lang.text(text));
        let mut confirm = Page::new(lang, RoomText::ConfirmVoid(ids[index]), items.into(), Text::Back);
        confirm.notes = labels[index].lines().map(str::to_owned).collect();
        if screen.choose(&confirm).await? == Some(1) {
            give(screen, session, HostOrder::Void { id: ids[index] }).await?;
        }
    }
}

/// Saves in the current folder, under names with the date and the time.
async fn export_all(screen: &mut Screen, session: &mut Session) -> Result<(), Failure> {
    let (lang, mut sheets) = (screen.lang(), vec![Sheet::Ranking, Sheet::Matches]);
    sheets.extend(session.board().await?.filter(Board::has_standings).map(|_| Sheet::Tournament));
    for sheet in sheets {
        let saved = screen
            .busy(Text::Saving, export::save(&mut Source::Server(session), sheet, None, None, lang))
            .await?;
        screen.tell(saved);
    }
    Ok(())
}
