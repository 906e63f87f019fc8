//! `admin`: one order to a server, from the command line.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use batalha_protocol::hosting::{HostOrder, RollRow};
use batalha_protocol::subscription::Topic;
use batalha_protocol::{ClientMessage, ErrorCode, Name, ServerMessage, check_chat, printable};
use batalha_server::class::comparable;
use serde_json::json;

use super::{host_key, host_page, status, wording};
use crate::app::door::login;
use crate::app::lobby::live;
use crate::cli::{Order, Who};
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::plain::console::print_result;
use crate::text::{ErrorText, InvitationText, Lang, PeopleText, RoomText, TournamentText, pad, spread};
use crate::tournament::{Plan, story};

const ROW_WIDTH: usize = 36;

pub async fn run(
    address: Address,
    order: Order,
    data: Option<PathBuf>,
    json: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let for_the_server = match order {
        Order::Password { remove: false } => Some(read_password(lang)?),
        _ => order.for_the_server(lang)?,
    };
    if let Some(order) = &for_the_server
        && warning_about(order, lang).is_some()
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && !is_meant(&mut Screen::open(lang, true)?, order).await
    {
        return Ok(());
    }
    let mut server = login::meet(&KnownServer { data, ..KnownServer::at(address) }, lang).await?;
    server.host_key = Some(host_key::find(&server)?.ok_or(Failure::Usage(ErrorText::NoHostKey))?);
    let session = login::visitor(&server, &Who::default()).await.map_err(|failure| match failure.code() {
        Some(ErrorCode::BadKey) => Failure::Usage(ErrorText::WrongHostKey),
        _ => failure,
    })?;
    print_result(&match (for_the_server, order) {
        (Some(order), _) if json => json!(give(&session, &order).await?).to_string(),
        (Some(order), _) => give_and_describe(&session, &order, lang).await?,
        (None, Order::Tournament { number: None }) => tournament(&session, json, lang).await?,
        (None, Order::Tournament { number: Some(id) }) => match session.tournament(id).await? {
            report if json => json!(ServerMessage::Tournament(Box::new(report))).to_string(),
            report => [vec![printable(&report.name)], wording::standings(lang, &report)].concat().join("\n"),
        },
        (None, Order::Status) => status::describe(&session, json, lang).await?,
        (None, Order::Asking) => asking(&session, json, lang).await?,
        (None, Order::Page) => return host_page::print_and_open(&server, lang).await,
        (None, _) => players(&session, json, lang).await?,
    })
}

/// Asks first, for an order that cannot be taken back.
pub async fn is_meant(screen: &mut Screen, order: &HostOrder) -> bool {
    let Some((action, warning)) = warning_about(order, screen.lang()) else { return true };
    screen.confirm(action, &warning, [PeopleText::ChangeNothing, action]).await
}

fn warning_about(order: &HostOrder, lang: Lang) -> Option<(PeopleText<'static>, String)> {
    let (action, warning) = match order {
        HostOrder::Forget { name } => (PeopleText::Forget, lang.text(PeopleText::ConfirmForget(name))),
        HostOrder::Merge { name, into } => {
            (PeopleText::Merge, lang.text(PeopleText::ConfirmMerge(name, into)))
        }
        HostOrder::NewCard { name } => {
            (PeopleText::NewCard, lang.text(PeopleText::ConfirmNewCard(&Name::sanitized(name))))
        }
        _ => return None,
    };
    Some((action, printable(&warning)))
}

pub async fn give(session: &Session, order: &HostOrder) -> Result<ServerMessage, Failure> {
    let failure = match session.ask(ClientMessage::Order(order.clone())).await {
        Err(Failure::Refused(refusal)) if let Some(words) = why_not(order, refusal.code) => {
            return Err(Failure::Personal(words));
        }
        Err(failure) if failure.code() == Some(ErrorCode::OutOfPlace) => failure,
        outcome => return outcome,
    };
    Err(Failure::Untimely(match order {
        HostOrder::OpenTournament(_) => TournamentText::OneAtATime,
        HostOrder::Invitation | HostOrder::NewInvitation => {
            return Err(Failure::Invitation(InvitationText::NoInvitation.into()));
        }
        HostOrder::NextRound => TournamentText::CannotStart,
        HostOrder::Void { id } => {
            let (rows, _) = session.history(None, Some(id.saturating_add(1))).await?;
            match rows.iter().find(|row| row.id == *id) {
                Some(row) if row.void => TournamentText::VoidAlready,
                Some(_) => TournamentText::TooLateToVoid,
                // A ban hides it from the history.
                None => TournamentText::VoidAlreadyOrTooLate,
            }
        }
        _ => return Err(failure),
    }))
}

/// For a refusal of an order about people, whose usual words would not name the cause.
fn why_not(order: &HostOrder, code: ErrorCode) -> Option<PeopleText<'static>> {
    use ErrorCode::{NameTaken, NoSuchPlayer, OutOfPlace};
    Some(match (order, code) {
        (HostOrder::Rename { .. }, NameTaken) => PeopleText::NewNameTaken,
        (HostOrder::Rename { .. }, OutOfPlace) => PeopleText::CannotRename,
        (HostOrder::Merge { .. }, OutOfPlace) => PeopleText::CannotMerge,
        (HostOrder::NewCard { .. }, NoSuchPlayer) => PeopleText::NoSuchStudent,
        (HostOrder::LetIn { .. } | HostOrder::TurnAway { .. }, NoSuchPlayer) => PeopleText::NoSuchAsker,
        (HostOrder::Class, OutOfPlace) => PeopleText::NotAClass,
        _ => return None,
    })
}

/// Gives an order, and returns its reply in words.
pub async fn give_and_describe(session: &Session, order: &HostOrder, lang: Lang) -> Result<String, Failure> {
    // Any name can be banned, so a misspelt one would pass unnoticed.
    let warning = match order {
        HostOrder::Ban { name, .. } if !is_known(session, name).await? => {
            format!(" {}", lang.text(RoomText::BannedStranger))
        }
        _ => String::new(),
    };
    Ok(in_words(lang, order, &give(session, order).await?) + &warning)
}

/// Whether that is a student, or is here, has played here, or is banned already.
async fn is_known(session: &Session, typed: &str) -> Result<bool, Failure> {
    let name = &Name::sanitized(typed);
    if session.login().server.class.is_some() {
        let students = session.class().await?.students.into_iter();
        let mut names =
            students.flat_map(|row| [row.name.to_string(), row.full_name].into_iter().chain(row.id));
        if names.any(|other| comparable(&other) == comparable(typed)) {
            return Ok(true);
        }
    }
    session.subscribe(&[Topic::Players, Topic::Desk]).await?;
    let players = session.status().players();
    let desk = session.status().desk();
    let mut names =
        players.into_iter().map(|player| player.name).chain(desk.into_iter().flat_map(|desk| desk.banned));
    Ok(names.any(|other| other.folded() == name.folded())
        || !session.history(Some(name), None).await?.0.is_empty())
}

/// A command line can be read by other users, so the password is never on it.
fn read_password(lang: Lang) -> Result<HostOrder, Failure> {
    if !io::stdin().is_terminal() {
        let bytes =
            io::stdin().lock().split(b'\n').next().unwrap_or(Ok(Vec::new())).map_err(Failure::System)?;
        let (line, _, is_spoilt) = encoding_rs::UTF_8.decode(&bytes);
        return if is_spoilt {
            Err(Failure::Usage(ErrorText::NotUtf8))
        } else {
            set_password(lang, &line, &line)
        };
    }
    let ask = |question| rpassword::prompt_password(lang.text(question)).map_err(Failure::System);
    set_password(lang, &ask(RoomText::AskNewPassword)?, &ask(RoomText::AskPasswordAgain)?)
}

/// A password is typed unseen, and so twice.
pub fn set_password(lang: Lang, typed: &str, again: &str) -> Result<HostOrder, Failure> {
    let password = typed.trim();
    let objection = match check_chat(password) {
        Err(fault) => lang.text(RoomText::BadPassword(&lang.text(fault))),
        Ok(()) if password != again.trim() => lang.text(RoomText::PasswordsDiffer),
        Ok(()) => return Ok(HostOrder::SetPassword { password: Some(password.to_owned()) }),
    };
    Err(Failure::Explained(objection))
}

async fn players(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let players = session.players().await?;
    let (title, rows) = live::who_is_here(lang, &players);
    let table: Vec<_> = [title].into_iter().chain(rows.iter().map(|row| spread(row, ROW_WIDTH))).collect();
    Ok(if json { json!(players).to_string() } else { table.join("\n") })
}

async fn asking(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    session.subscribe(&[Topic::Desk]).await?;
    let asking = session.status().asking.clone();
    Ok(match &asking[..] {
        _ if json => json!(asking).to_string(),
        [] => lang.text(PeopleText::NobodyAsks),
        _ => asking.iter().map(|asker| lang.text(asker)).collect::<Vec<_>>().join("\n"),
    })
}

async fn tournament(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let board = session.board().await?.ok_or(Failure::Refused(ErrorCode::NoTournament.into()))?;
    if json {
        return Ok(json!(ServerMessage::Tournament(Box::new(board.report))).to_string());
    }
    let mut lines = vec![story::headline(lang, &board)];
    lines.extend(story::clock(lang, &board));
    lines.extend(story::hold_up(lang, &board));
    for (title, rows) in story::sections(lang, &board) {
        lines.extend([String::new(), title]);
        lines.extend(rows.iter().map(|row| row.trim_end().to_owned()));
    }
    Ok(lines.join("\n"))
}

/// The reply to an order. It repeats the name, so that a wrong pick is seen.
fn in_words(lang: Lang, order: &HostOrder, reply: &ServerMessage) -> String {
    match (order, reply) {
        (_, ServerMessage::Code { name, code }) => lang.text(RoomText::Code(name, &printable(code))),
        (_, ServerMessage::Card { name, card }) => lang.text(PeopleText::CardOf(name, &printable(card))),
        (_, ServerMessage::Invitation { invitation }) => printable(invitation),
        (_, ServerMessage::Class(class)) => {
            let row = |row: &RollRow| {
                format!("{} {}", pad(row.name.as_str(), Name::MAX_LENGTH), wording::student(lang, row))
            };
            let rows = class.students.iter().map(row);
            rows.chain([wording::attendance(lang, class)]).collect::<Vec<_>>().join("\n")
        }
        (_, ServerMessage::Tournaments { rows }) if rows.is_empty() => {
            lang.text(PeopleText::NoTournamentsYet)
        }
        (_, ServerMessage::Tournaments { rows }) => {
            let lines = rows.iter().map(|row| wording::tournament(lang, row).replace('\n', " · "));
            lines.collect::<Vec<_>>().join("\n")
        }
        (HostOrder::Rename { name, to }, _) => printable(&lang.text(PeopleText::RenamedTo(name, to))),
        (HostOrder::Merge { name, into }, _) => printable(&lang.text(PeopleText::Merged(name, into))),
        (HostOrder::Forget { name }, _) => printable(&lang.text(PeopleText::Forgotten(name))),
        (HostOrder::OpenTournament(order), ServerMessage::Tournament(report)) => {
            let rounds = order.rounds.and_then(|rounds| rounds.try_into().ok());
            let estimate = Plan { rounds, ..Plan::of(report) }.estimate(lang, Plan::A_CLASS);
            format!("{} {estimate}", lang.text(TournamentText::Opened(&printable(&report.name))))
        }
        (HostOrder::Kick { name }, _) => lang.text(RoomText::Kicked(&printable(name))),
        (HostOrder::SetPassword { password: Some(_) }, _) => lang.text(RoomText::PasswordSet),
        (HostOrder::SetPassword { password: None }, _) => lang.text(RoomText::PasswordRemoved),
        (HostOrder::Ban { name, void: Some(true) }, _) => {
            lang.text(RoomText::BannedAndVoided(&printable(name)))
        }
        (HostOrder::Ban { name, .. }, _) => lang.text(RoomText::Banned(&printable(name))),
        (HostOrder::Mute { name, on: true }, _) => lang.text(RoomText::Muted(&printable(name))),
        _ => lang.text(RoomText::Done),
    }
}
