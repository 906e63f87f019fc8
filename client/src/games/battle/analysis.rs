//! A battle's analysis in words.

use batalha_computer::analysis::{self, Analysis};
use batalha_computer::decision::Decision;
use batalha_protocol::Seat;
use batalha_rules::battle::Action;

use crate::games::report::{Mistake, Report};
use crate::games::story;
use crate::play::view::View;
use crate::text::{BattleText, Lang};

const FIGURES: usize = 6;
/// Fewer percentage points than this are within the estimates' error.
const LEAST_POINTS: i32 = 5;

/// It says "your chance" to the `reader`, if they played.
pub fn report(lang: Lang, view: &View, analysis: Analysis, reader: Option<Seat>) -> Report {
    let (one, other) = (view.name(Seat::FIRST), view.name(Seat::SECOND));
    let turns = analysis.chances.len() - 1;
    let figure = |(turn, chances): (usize, &[f64; 2])| {
        let [first, second] = chances.map(percent);
        let draw = Some(100 - first - second).filter(|&draw| draw >= LEAST_POINTS);
        let draw =
            draw.map(|draw| format!(", {}", lang.text(BattleText::DrawChance(draw)))).unwrap_or_default();
        lang.text(BattleText::ChancesAt(turn, one, first, other, second)) + &draw
    };
    let luck = |(seat, luck)| {
        lang.text(match percent(luck) {
            points if points.abs() < LEAST_POINTS => BattleText::NoLuck(view.name(seat)),
            points @ 1.. => BattleText::GoodLuck(view.name(seat), points),
            points => BattleText::BadLuck(view.name(seat), -points),
        })
    };
    // The chart would otherwise jump at its end, for no reason that it shows.
    let drop_out = view.ending().filter(|ending| ending.reason.is_drop_out());
    Report {
        chart_title: lang.text(BattleText::ChartTitle(one, other)),
        figures: (1..=turns)
            .zip(&analysis.chances)
            .step_by(turns.div_ceil(FIGURES).max(1))
            .map(figure)
            .chain(drop_out.map(|ending| story::result(lang, view, ending).join(" ")))
            .collect(),
        luck: view.seats().zip(analysis.luck).map(luck).collect(),
        mistakes: analysis.mistakes.iter().map(|mistake| describe(lang, mistake, reader)).collect(),
        chances: analysis.chances,
    }
}

pub fn describe(lang: Lang, mistake: &analysis::Mistake, reader: Option<Seat>) -> Mistake {
    let Decision { battle, seat, action, events_before, .. } = &mistake.decision;
    let (trainer, foe) = (battle.trainer(*seat), battle.trainer(seat.opponent()).active());
    let played = lang.text(match *action {
        Action::Attack => BattleText::AttackedWith(trainer.active().name(), foe.name()),
        Action::Switch(slot) => BattleText::SwitchedTo(trainer.team().get(slot).name(), foe.name()),
    });
    let better = lang.text(match mistake.better {
        Action::Attack => BattleText::AttackingWith(trainer.active().name()),
        Action::Switch(slot) => BattleText::SwitchingTo(trainer.team().get(slot).name()),
    });
    // The chart gives the turn's chance. What the move left would read as a second figure for it.
    let points = percent(mistake.cost);
    Mistake {
        seat: *seat,
        turns_before: battle.turns_taken() as usize,
        events_before: *events_before,
        what_was_played: lang.text(BattleText::Mistake(battle.turns_taken() + 1, trainer.name(), &played)),
        what_was_better: lang.text(if reader == Some(*seat) {
            BattleText::BetterForYou(&better, points)
        } else {
            BattleText::BetterForThem(&better, points)
        }),
    }
}

pub fn percent(chance: f64) -> i32 {
    (chance * 100.0).round() as i32
}
