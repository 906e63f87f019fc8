//! A battle's analysis, as a chart and sentences.

use batalha_computer::analysis::{Analysis, Chances, Mistake};
use batalha_protocol::Seat;
use batalha_rules::battle::Action;

use super::text::BattleText;
use crate::text::Lang;
use crate::view::View;

const CHART_WIDTH: usize = 60;
const CHART_HEIGHT: usize = 10;
/// The chart is also given as this many figures, for those who cannot see it.
const FIGURES: usize = 6;

pub fn report(lang: Lang, view: &View, analysis: &Analysis) -> Vec<String> {
    let (one, other) = (view.name(Seat::FIRST), view.name(Seat::SECOND));
    let mut lines = vec![lang.text(BattleText::ChartTitle(one, other))];
    lines.extend(chart(lang, &analysis.chances));
    let turns = analysis.chances.len() - 1;
    for (turn, chances) in (1..=turns).zip(&analysis.chances).step_by(turns.div_ceil(FIGURES).max(1)) {
        let [first, second] = chances.map(percent);
        lines.push(lang.text(BattleText::ChancesAt(turn, one, first, other, second)));
    }
    let title = if analysis.mistakes.is_empty() { BattleText::NoMistakes } else { BattleText::MistakesTitle };
    lines.extend([String::new(), lang.text(title)]);
    lines.extend(analysis.mistakes.iter().flat_map(|mistake| describe(lang, mistake)));
    lines.extend([String::new(), lang.text(BattleText::LuckTitle)]);
    for (seat, luck) in view.seats().zip(analysis.luck) {
        lines.push(lang.text(match percent(luck) {
            0 => BattleText::NoLuck(view.name(seat)),
            points @ 1.. => BattleText::GoodLuck(view.name(seat), points),
            points => BattleText::BadLuck(view.name(seat), -points),
        }));
    }
    lines.extend([String::new(), lang.text(BattleText::Estimates), lang.text(BattleText::EstimatesMethod)]);
    lines
}

/// Seat 1's chance rises from the bottom, and seat 2's hangs from the top. Any gap is the chance of a draw.
fn chart(lang: Lang, chances: &[Chances]) -> Vec<String> {
    let row = |level: usize| {
        let height = (level as f64 + 0.5) / CHART_HEIGHT as f64;
        let cell = |column: usize| match chances[column * chances.len().saturating_sub(1) / (CHART_WIDTH - 1)]
        {
            [below, _] if below >= height => '█',
            [_, above] if above > 1.0 - height => '░',
            _ => ' ',
        };
        let mark = (level + 1) * 100 / CHART_HEIGHT;
        let axis = if mark.is_multiple_of(50) { format!("{mark:>3}% ┤") } else { "     │".to_owned() };
        axis + &(0..CHART_WIDTH).map(cell).collect::<String>()
    };
    let first = lang.text(BattleText::TurnNumber(1));
    let last = lang.text(BattleText::TurnNumber(chances.len() as u32 - 1));
    let foot = [
        format!("  0% └{}", "─".repeat(CHART_WIDTH)),
        format!("      {first}{last:>width$}", width = CHART_WIDTH - first.len()),
    ];
    (0..CHART_HEIGHT).rev().map(row).chain(foot).collect()
}

fn describe(lang: Lang, Mistake { battle, seat, played, better, chance, cost }: &Mistake) -> [String; 2] {
    let (trainer, foe) = (battle.trainer(*seat), battle.trainer(seat.opponent()).active());
    let played = lang.text(match *played {
        Action::Attack => BattleText::AttackedWith(trainer.active().name(), foe.name()),
        Action::Switch(slot) => BattleText::SwitchedTo(trainer.team().get(slot).name(), foe.name()),
    });
    let better = lang.text(match *better {
        Action::Attack => BattleText::AttackingWith(trainer.active().name()),
        Action::Switch(slot) => BattleText::SwitchingTo(trainer.team().get(slot).name()),
    });
    [
        lang.text(BattleText::Mistake(battle.turns_taken() + 1, trainer.name(), &played)),
        lang.text(BattleText::BetterMove(&better, percent(*chance), percent(chance + cost))),
    ]
}

fn percent(chance: f64) -> i32 {
    (chance * 100.0).round() as i32
}
