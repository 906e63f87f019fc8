//! A race in sentences, for every screen.

use std::cmp::Reverse;

use batalha_protocol::glori::{Effect, Mode};
use batalha_protocol::{EndReason, Ending, Event, ListedMatch, Options};
use batalha_rules::glori::board;

use super::GloriUi;
use crate::games::ui::Sentences;
use crate::play::view::View;
use crate::text::{GloriText, Landing, Lang, SeriesText, join_names};

impl Sentences for GloriUi {
    fn title(&self, lang: Lang) -> String {
        lang.text(GloriText::Glori)
    }

    fn end_title(&self, lang: Lang) -> String {
        lang.text(GloriText::RaceOver)
    }

    fn options(&self, lang: Lang, options: Options) -> Vec<String> {
        let Options::Glori(options) = options else { return Vec::new() };
        vec![format!("{}: {}", self.title(lang), lang.text(GloriText::mode(options.mode, options.players)))]
    }

    fn side_size(&self, options: Options) -> usize {
        if matches!(options, Options::Glori(options) if options.mode == Mode::Pairs) { 2 } else { 1 }
    }

    fn next_in_series(&self, lang: Lang) -> String {
        lang.text(SeriesText::NextRace)
    }

    fn listed_match(&self, listed: &ListedMatch) -> String {
        format!("#{} GLORI: {}", listed.id, join_names(&listed.players, ", "))
    }

    fn turn_label(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn event_line(&self, lang: Lang, view: &View) -> Option<String> {
        let race = view.game().race()?;
        Some(match *view.events().last()? {
            Event::RaceStarted(ref start) => {
                lang.text(GloriText::RaceOrder(&view.names(start.order.iter().copied())))
            }
            Event::Rolled(roll) => {
                let mut sentences = vec![
                    lang.text(GloriText::Rolled(view.name(roll.seat), roll.die)),
                    match (roll.effect, race.mode()) {
                        (Effect::Again, Mode::Pairs) => lang.text(GloriText::PairAgain(roll.to)),
                        (effect, _) => lang.text(Landing(effect, roll.to)),
                    },
                ];
                if roll.effect == Effect::Overshoot {
                    sentences.push(lang.text(GloriText::NeedsExactly(board::FINISH - roll.to)));
                }
                sentences.join(" ")
            }
            Event::Skipped { seat } => lang.text(GloriText::Skipped(view.name(seat))),
            Event::Finished { seat, place } => {
                let (name, place) = (view.name(seat), lang.text(GloriText::place(place)));
                if race.pawn(seat)?.has_arrived() {
                    lang.text(GloriText::Arrived(name, &place))
                } else if race.pawns().any(|(_, pawn)| pawn.place().is_none()) {
                    lang.text(GloriText::LeftRace(name, &place))
                } else {
                    lang.text(GloriText::TakesPlace(name, &place))
                }
            }
            _ => return None,
        })
    }

    fn history_label(&self, _: &View) -> String {
        String::new()
    }

    fn warning(&self, _: Lang, _: &View) -> Option<String> {
        None
    }

    fn why_it_ended(&self, lang: Lang, _: &View, ending: &Ending) -> String {
        lang.text(match ending.reason {
            EndReason::Forfeit => GloriText::RaceForfeited,
            EndReason::Timeout => GloriText::RaceTimedOut,
            EndReason::Abandoned => GloriText::RaceAbandoned,
            _ => GloriText::RunToTheEnd,
        })
    }

    /// Each player's place, points and speed, the best first, and the mean of the rolls.
    fn statistics(&self, lang: Lang, view: &View) -> Option<Vec<String>> {
        let race = view.game().race()?;
        let stats =
            view.latest(|event| if let Event::RaceStats(stats) = event { Some(stats) } else { None })?;
        let mut players: Vec<_> = race.pawns().zip(stats.points.iter().zip(&stats.speeds)).collect();
        players.sort_by_key(|&((_, pawn), (points, _))| (Reverse(points), pawn.place().unwrap_or(u8::MAX)));
        let mut lines = Vec::new();
        for ((seat, pawn), (&points, &speed)) in players {
            let row = lang.text(GloriText::RaceRow(view.name(seat), points, &lang.decimal(speed)));
            lines.push(match pawn.place() {
                Some(place) if race.mode() == Mode::Singles => {
                    format!("{} {row}", lang.text(GloriText::place(place)))
                }
                _ => row,
            });
        }
        lines.push(lang.text(GloriText::MeanRolls(&lang.decimal(stats.mean_rolls))));
        if view.game().scores().is_none() {
            lines.push(lang.text(GloriText::NotRanked));
        }
        Some(lines)
    }
}
