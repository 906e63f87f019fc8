//! `history`: finished matches, each of which opens its replay and its analysis.

use batalha_protocol::records::PastMatch;
use batalha_protocol::{GameKind, Name};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;

use super::source::Source;
use crate::failure::Failure;
use crate::games::ui_of;
use crate::play::replay;
use crate::play::view::View;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Lang, Reason, RoomText, Text, join_names};

pub async fn text(
    source: &mut Source,
    name: Option<&Name>,
    json: bool,
    lang: Lang,
) -> Result<String, Failure> {
    let (rows, _) = source.history(name, None).await?;
    let lines: Vec<_> = rows.iter().map(|row| label(lang, row).replace('\n', " · ")).collect();
    Ok(match (json, lines.is_empty()) {
        (true, _) => json!(rows).to_string(),
        (false, true) => lang.text(RoomText::NoPastMatches),
        (false, false) => lines.join("\n"),
    })
}

pub async fn browse(screen: &mut Screen, source: &mut Source, name: Option<&Name>) -> Result<(), Failure> {
    let lang = screen.lang();
    let (mut rows, mut has_older) = source.history(name, None).await?;
    let mut cursor = 0;
    loop {
        let mut page = Page::new(
            lang,
            RoomText::PastMatches,
            rows.iter().map(|row| label(lang, row)).collect(),
            Text::Back,
        );
        page.suggested = cursor;
        if has_older {
            page.items.push(lang.text(RoomText::Older));
        } else if rows.is_empty() {
            page.notes.push(lang.text(RoomText::NoPastMatches));
        }
        let Some(index) = screen.choose(&page).await else {
            return Ok(());
        };
        cursor = index;
        match rows.get(index) {
            Some(row) => open(screen, &replay::from_text(&source.replay(row.id).await?, lang)?, name).await,
            None => {
                let (older, more) = source.history(name, rows.last().map(|row| row.id)).await?;
                has_older = more;
                rows.extend(older);
            }
        }
    }
}

/// Who played, and on a second line how it ended and when.
pub fn label(lang: Lang, row: &PastMatch) -> String {
    let game =
        if row.game == GameKind::default() { String::new() } else { ui_of(row.game).title(lang) + ": " };
    let result = match winners(row) {
        _ if row.void => lang.text(RoomText::Void),
        names if names.is_empty() => lang.text(Text::NoWinner),
        names => lang.text(Text::VictoryOf(&names)),
    };
    let details =
        [Some(result), Some(lang.text(Reason(row.reason))), row.ended_at.as_deref().and_then(local_time)];
    let details: Vec<_> =
        details.iter().flatten().map(|detail| detail.trim_end_matches(['.', '!'])).collect();
    format!("#{} {game}{}\n{}", row.id, join_names(&row.players, " vs "), details.join(" · "))
}

pub fn winners(row: &PastMatch) -> String {
    join_names(row.winners.iter().filter_map(|seat| row.players.get(seat.index())), " + ")
}

/// A time that a server has given, by this machine's clock.
pub fn local_time(time: &str) -> Option<String> {
    let time: Timestamp = time.parse().ok()?;
    Some(time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
}

async fn open(screen: &mut Screen, view: &View, reader: Option<&Name>) {
    let lang = screen.lang();
    let mut items = vec![lang.text(RoomText::SeeReplay), lang.text(Text::SaveReplay)];
    items.extend(ui_of(view.kind()).analysis_offer(lang, view));
    let page = Page::new(lang, Text::MatchNumber(view.info().id), items, Text::Back);
    loop {
        match screen.choose(&page).await {
            Some(0) => screen.replay(view).await,
            Some(1) => screen.tell(replay::save_and_say(view, lang).unwrap_or_else(|failure| failure)),
            Some(_) => {
                let seat = view.seats().find(|&seat| Some(view.name(seat)) == reader);
                if let Some(report) = ui_of(view.kind()).analyse(lang, view, seat) {
                    screen.show_analysis(view, &report).await;
                }
            }
            None => return,
        }
    }
}
