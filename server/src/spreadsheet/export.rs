//! The sheets of `export`. Each comes in pieces, so that the hub is never held up.

use batalha_protocol::export::{Cursor, Export, Piece, Sheet};
use batalha_protocol::records::{PastMatch, Record};
use batalha_protocol::tournament::Placing;
use batalha_protocol::{ErrorCode, GameKind, Name, Refusal, TournamentId};
use batalha_standings::tournament::Tournament;
use batalha_words::{Lang, Reason, RoomText, Text, TournamentText};
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use super::format::{as_text, to_csv, to_line, yes_or_no};
use crate::store::{STANDINGS_ROWS, Store};

const MOST_SEATS: usize = 4;
const MOST_MATCHES: usize = 500;
/// Long names end a piece of matches early. JSON may double its size.
const ENOUGH_BYTES: usize = 45_000;

/// The `date`, in seconds since 1970, is for the file's name.
pub fn export(store: &mut Store, question: &Export, date: i64) -> Result<Piece, Refusal> {
    let lang = if question.lang == "pt" { Lang::Pt } else { Lang::En };
    let zone = time_zone(question.time_zone.as_deref())?;
    let from = question.from.unwrap_or_default();
    let (title, (mut text, next)) = match question.sheet {
        Sheet::Ranking => (lang.text(Text::Ranking), ranking(store, from, lang)),
        Sheet::Matches => (lang.text(Text::Matches), matches(store, from, &zone, lang)),
        Sheet::Tournament => {
            let tournament = find_tournament(store, question.tournament).ok_or(ErrorCode::NoTournament)?;
            let title = format!("{} {}", lang.text(TournamentText::Tournament), tournament.rules.name);
            (title, (standings(store, &tournament, lang), None))
        }
        Sheet::Tournaments | Sheet::Marks => return Err(ErrorCode::BadOption.because("no such `sheet`")),
    };
    let rows = text.lines().count();
    if question.from.is_none() {
        text.insert_str(0, &to_csv(&[header(question.sheet, lang)], lang));
    }
    let time =
        Timestamp::from_second(date).unwrap_or_default().to_zoned_datetime(zone).strftime("%Y-%m-%d-%H%M%S");
    Ok(Piece { file: format!("batalha-{}-{time}.csv", slug(&title)), text, rows, next })
}

pub fn header(sheet: Sheet, lang: Lang) -> Vec<String> {
    use RoomText::{
        ColumnDeviation, ColumnEnded, ColumnGame, ColumnMatch, ColumnPlayer, ColumnRank, ColumnRating,
        ColumnReason, ColumnTurns, ColumnVoid, ColumnWinners,
    };
    use TournamentText::{
        ColumnBerger, ColumnBuchholz, ColumnByes, ColumnDraws, ColumnLosses, ColumnWithdrawn,
    };
    let mut header = vec![lang.text(ColumnRank)];
    header.extend([Text::ColumnName, Text::ColumnPoints, Text::ColumnWins].map(|text| lang.text(text)));
    match sheet {
        Sheet::Ranking => {
            header.push(lang.text(Text::ColumnPlayed));
            header.extend([ColumnRating, ColumnDeviation, ColumnGame].map(|text| lang.text(text)));
        }
        Sheet::Tournament => header.extend(
            [ColumnDraws, ColumnLosses, ColumnByes, ColumnBuchholz, ColumnBerger, ColumnWithdrawn]
                .map(|text| lang.text(text)),
        ),
        Sheet::Tournaments | Sheet::Marks => {}
        Sheet::Matches => {
            header = [ColumnMatch, ColumnEnded, ColumnGame].map(|text| lang.text(text)).into();
            header.extend((1..=MOST_SEATS).map(|seat| lang.text(ColumnPlayer(seat))));
            header.extend([ColumnWinners, ColumnReason, ColumnTurns, ColumnVoid].map(|text| lang.text(text)));
        }
    }
    header
}

fn time_zone(name: Option<&str>) -> Result<TimeZone, Refusal> {
    let Some(name) = name else { return Ok(TimeZone::system()) };
    let zone = DateTimeParser::new().parse_time_zone(name);
    zone.map_err(|_| ErrorCode::BadOption.because("no such `time_zone` is known"))
}

/// Only what any system takes in a file's name.
fn slug(title: &str) -> String {
    let mut plain = deunicode::deunicode(title).to_lowercase();
    plain.truncate(80);
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn ranking(store: &mut Store, from: Cursor, lang: Lang) -> (String, Option<Cursor>) {
    let Some(&game) = GameKind::ALL.get(usize::from(from.games)) else { return Default::default() };
    let records = store.standings(game, from.rows);
    let next = match records.len() < STANDINGS_ROWS as usize {
        true => Cursor { games: from.games + 1, ..Cursor::default() },
        false => Cursor { rows: from.rows + STANDINGS_ROWS, ..from },
    };
    let text = records.iter().map(|record| to_line(&record_row(record, game, lang), lang)).collect();
    (text, Some(next).filter(|next| usize::from(next.games) < GameKind::ALL.len()))
}

fn record_row(record: &Record, game: GameKind, lang: Lang) -> Vec<String> {
    let to_a_tenth = |figure: f64| lang.figure(format!("{figure:.1}"));
    let mut row = vec![record.rank.to_string(), as_text(record.name.as_str())];
    row.extend([record.points, record.wins, record.played].map(|figure| figure.to_string()));
    row.extend([record.rating, record.deviation].map(|figure| figure.map(to_a_tenth).unwrap_or_default()));
    row.push(game.as_str().to_owned());
    row
}

fn matches(store: &mut Store, from: Cursor, zone: &TimeZone, lang: Lang) -> (String, Option<Cursor>) {
    let mut text = String::new();
    for (count, past) in (1..).zip(store.matches_after(from.after, MOST_MATCHES)) {
        text += &to_line(&match_row(&past, zone, lang), lang);
        if count == MOST_MATCHES || text.len() > ENOUGH_BYTES {
            return (text, Some(Cursor { after: past.id, ..from }));
        }
    }
    (text, None)
}

fn match_row(past: &PastMatch, zone: &TimeZone, lang: Lang) -> Vec<String> {
    let ended = past.ended_at.as_ref().and_then(|time| time.parse::<Timestamp>().ok());
    let ended = ended.map(|time| time.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M").to_string());
    let name = |seat: usize| past.players.get(seat).map_or("", Name::as_str);
    let winners: Vec<&str> = past.winners.iter().map(|seat| name(seat.index())).collect();
    let mut row = vec![past.id.to_string(), ended.unwrap_or_default(), past.game.as_str().to_owned()];
    row.extend((0..MOST_SEATS).map(|seat| as_text(name(seat))));
    row.push(if past.void { String::new() } else { as_text(&winners.join(" + ")) });
    row.extend([lang.text(Reason(past.reason)), past.turns.to_string(), yes_or_no(lang, past.void)]);
    row
}

/// The one with this `id`, or else the latest that has begun. The next may be open already.
fn find_tournament(store: &mut Store, id: Option<TournamentId>) -> Option<Tournament> {
    if let Some(id) = id {
        return store.tournament(id);
    }
    let mut id = store.latest_tournament()?;
    while id > 1 && store.tournament(id)?.round() == 0 {
        id -= 1;
    }
    store.tournament(id)
}

/// No tournament has more entrants than one piece holds.
fn standings(store: &mut Store, tournament: &Tournament, lang: Lang) -> String {
    let (placings, is_called_off) =
        (tournament.standings(&store.banned_entrants(tournament)), tournament.is_called_off());
    placings.iter().map(|placing| to_line(&placing_row(placing, is_called_off, lang), lang)).collect()
}

fn placing_row(placing: &Placing, is_called_off: bool, lang: Lang) -> Vec<String> {
    let earned = |figure: f64| if is_called_off { String::new() } else { lang.figure(figure) };
    let mut row = vec![earned(placing.rank.into()), as_text(placing.name.as_str()), earned(placing.points)];
    row.extend([placing.wins, placing.draws, placing.losses, placing.byes].map(|count| count.to_string()));
    row.extend([placing.buchholz, placing.sonneborn_berger].map(earned));
    row.push(yes_or_no(lang, placing.withdrawn));
    row
}
