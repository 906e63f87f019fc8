//! The lobby's menu, and what each entry does.

use batalha_protocol::subscription::Topic;
use batalha_protocol::viewer::Challenger;
use batalha_protocol::{Challenge, ClientMessage, Join, printable};
use batalha_server::host::qr;

use super::live::{self, Printing};
use super::rules::{self, Offer};
use super::{own_name, tables};
use crate::app::host::desk::{self, OpenedFrom};
use crate::app::join::lineup::against_computer;
use crate::app::join::{embedded, watch};
use crate::app::records::source::Source;
use crate::app::records::{self, history};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::play::state::{Goal, join_with};
use crate::saved::last_choices::Rules;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Lang, RoomText, Text, TournamentText};
use crate::tournament::story;

pub enum Entry {
    EnterTournament,
    Tournament,
    PlayNow,
    Challenge,
    Computer,
    Watch,
    MyMatches,
    Ranking,
    OtherTables,
    Desk,
    Answer(Challenger),
    OwnName(own_name::Action),
}

pub async fn choose(screen: &mut Screen, session: &Session) -> Result<Option<Entry>, Failure> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    // Plain mode would print the lobby again whenever anyone moved.
    let topics: &[Topic] = if is_live { &[Topic::Players] } else { &[] };
    // An entrant has no lobby.
    let look = |status: &Status| (!status.is_in_tournament()).then(|| page_of(lang, status, is_live));
    let entry = live::choose(screen, session, topics, Printing::Again, look).await?;
    Ok(entry.or(session.status().is_in_tournament().then_some(Entry::Tournament)))
}

fn page_of(lang: Lang, status: &Status, is_live: bool) -> (Page, Vec<Entry>) {
    let mut entries = vec![
        (lang.text(RoomText::PlayNow), Entry::PlayNow),
        (lang.text(RoomText::ChallengeSomeone), Entry::Challenge),
        (lang.text(Text::MenuSolo), Entry::Computer),
        (lang.text(Text::MenuWatch), Entry::Watch),
        (lang.text(RoomText::MyMatches), Entry::MyMatches),
        (lang.text(Text::Ranking), Entry::Ranking),
        (lang.text(RoomText::OtherTables), Entry::OtherTables),
    ];
    if let Some(tournament) = status.tournament() {
        let name = printable(&tournament.name);
        match tournament.part.may_enter {
            true => entries.insert(0, (lang.text(TournamentText::EnterIt(&name)), Entry::EnterTournament)),
            false => entries.push((lang.text(TournamentText::SeeIt(&name)), Entry::Tournament)),
        }
    }
    if status.login.is_host() {
        entries.push((lang.text(RoomText::HostsDesk), Entry::Desk));
    }
    let first_challenge = status.challenges().first().map(|_| entries.len());
    for challenger in status.challenges() {
        entries.push((
            lang.text(RoomText::AnswerChallenge(&challenger.name)),
            Entry::Answer(challenger.clone()),
        ));
    }
    let (items, mut entries): (_, Vec<_>) = entries.into_iter().unzip();
    let (mut page, server) = (Page::new(lang, RoomText::Lobby, items, Text::Quit), &status.login.server);
    page.urgent = first_challenge;
    let place = server.name.clone().unwrap_or_else(|| server.address.to_string());
    page.notes.push(lang.text(RoomText::YouAre(&status.login.name, &place)));
    page.qr_code = server.page_for_others();
    page.notes.extend(page.qr_code.as_deref().map(|url| qr::in_words(lang, url)));
    page.notes.extend(status.tournament().and_then(|tournament| story::own_absence(lang, tournament)));
    page.asides.extend(is_live.then(|| live::who_is_here(lang, &status.players())));
    for (shortcut, action) in own_name::on_offer(lang, status) {
        page.shortcuts.push(shortcut);
        entries.push(Entry::OwnName(action));
    }
    (page, entries)
}

/// Gives `None` for an entry that leads to no match.
pub async fn open(screen: &mut Screen, session: &Session, entry: Entry) -> Result<Option<Goal>, Failure> {
    // Signing out must not wait for a server that has gone.
    let needs_server = !matches!(entry, Entry::OwnName(_));
    if needs_server && screen.connecting(&session.login().server, session.online()).await?.is_none() {
        return Ok(None);
    }
    session.unsubscribe();
    let (lang, source) = (screen.lang(), &mut Source::Server(session.clone()));
    match entry {
        Entry::PlayNow => return Ok(Some(Goal::Play(Join::default()))),
        Entry::Challenge => return choose_rival(screen, session).await,
        Entry::Computer => {
            return Ok(embedded::choose_level(screen)
                .await
                .map(|level| Goal::Play(against_computer(level, lang))));
        }
        Entry::Watch => return Ok(watch::choose_match(screen, session).await?.map(Goal::Watch)),
        Entry::OtherTables => return Ok(tables::choose(screen, session).await?.map(Goal::Play)),
        Entry::Answer(challenger) => return answer(screen, session, challenger).await,
        Entry::EnterTournament => session.enter_tournament().await?,
        Entry::Tournament => {}
        Entry::OwnName(action) => own_name::carry_out(screen, session, action).await?,
        Entry::MyMatches => history::browse(screen, source, Some(&session.name())).await?,
        Entry::Ranking => records::show_ranking(screen, source).await?,
        Entry::Desk => desk::run(screen, session, OpenedFrom::Lobby).await?,
    }
    Ok(None)
}

async fn choose_rival(screen: &mut Screen, session: &Session) -> Result<Option<Goal>, Failure> {
    let lang = screen.lang();
    let look = |status: &Status| {
        let rivals = status
            .players()
            .into_iter()
            .filter(|player| player.available && player.name != status.login.name);
        let mut names: Vec<_> = rivals.map(|player| Some(player.name.to_string())).collect();
        let items = names.iter().flatten().cloned().chain([lang.text(RoomText::TypeName)]).collect();
        let mut page =
            Page { lists_names: true, ..Page::new(lang, RoomText::ChallengeWhom, items, Text::Back) };
        if names.is_empty() {
            page.notes.push(lang.text(RoomText::NobodyIsFree));
        }
        names.push(None);
        Some((page, names))
    };
    let name = match live::choose(screen, session, &[Topic::Players], Printing::Once, look).await? {
        Some(None) => screen.ask_unlisted_name().await,
        chosen => chosen.flatten(),
    };
    let Some(name) = name else { return Ok(None) };
    let mut challenge = Challenge { name, ..Challenge::default() };
    if screen.is_interactive() {
        let offer = Offer::Challenge(&challenge.name);
        let Some(rules) = rules::pick(screen, session, offer).await? else { return Ok(None) };
        let Join { game, options, .. } = join_with(Join::default(), rules.options);
        challenge = Challenge { game, options, best_of: rules.best_of.map(i64::from), ..challenge };
    }
    Ok(Some(Goal::Challenge(ClientMessage::Challenge(challenge))))
}

async fn answer(
    screen: &mut Screen,
    session: &Session,
    challenger: Challenger,
) -> Result<Option<Goal>, Failure> {
    let lang = screen.lang();
    let items = [RoomText::Accept, RoomText::Decline].map(|text| lang.text(text));
    let mut page = Page::new(lang, RoomText::AnswerChallenge(&challenger.name), items.into(), Text::Back);
    let name = challenger.name.to_string();
    page.notes = rules::lines(lang, Rules { options: challenger.options, best_of: challenger.best_of });
    page.notes.push(rules::head_to_head(lang, session, &name).await?);
    let look = |status: &Status| {
        status.challenges().contains(&challenger).then(|| (page.clone(), vec![true, false]))
    };
    match live::choose(screen, session, &[], Printing::Again, look).await? {
        Some(true) => Ok(Some(Goal::Challenge(ClientMessage::Accept { name }))),
        Some(false) => session.ask(ClientMessage::Decline { name }).await.map(|_| None),
        None => {
            if !session.status().challenges().contains(&challenger) {
                screen.ignore_keys_on_their_way();
            }
            Ok(None)
        }
    }
}
