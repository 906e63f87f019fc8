//! The analysis of a match, as a chart and sentences, for either screen.

use batalha_protocol::Seat;

use crate::text::{Lang, Text};

/// What stands to the left of the chart.
pub const AXIS_WIDTH: usize = 6;
const PLAIN_CHART: (usize, usize) = (60, 10);

#[derive(Debug, PartialEq)]
pub struct Report {
    pub chart_title: String,
    /// By seat, before each turn and last at the end.
    pub chances: Vec<[f64; 2]>,
    /// The chart in a few sentences, for those who cannot see it.
    pub figures: Vec<String>,
    pub luck: Vec<String>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Debug, PartialEq)]
pub struct Mistake {
    pub seat: Seat,
    pub turns_before: usize,
    pub events_before: usize,
    pub what_was_played: String,
    pub what_was_better: String,
}

impl Report {
    /// The mistakes come last, so that they are what stays on a small screen.
    pub fn lines(&self, lang: Lang) -> Vec<String> {
        let indented = |lines: &[String]| lines.iter().map(|line| format!("  {line}")).collect::<Vec<_>>();
        let mut lines = vec![self.chart_title.clone()];
        lines.extend(self.chart(lang, PLAIN_CHART.0, PLAIN_CHART.1));
        lines.extend(indented(&self.figures));
        lines.extend([String::new(), lang.text(Text::LuckTitle)]);
        lines.extend(indented(&self.luck));
        lines.extend([String::new(), lang.text(Text::Estimates), String::new(), self.mistakes_title(lang)]);
        for mistake in &self.mistakes {
            lines.extend([
                format!("  {}", mistake.what_was_played),
                format!("    {}", mistake.what_was_better),
            ]);
        }
        lines
    }

    pub fn mistakes_title(&self, lang: Lang) -> String {
        lang.text(if self.mistakes.is_empty() { Text::NoMistakes } else { Text::MistakesTitle })
    }

    /// Seat 1's chance rises from the bottom, and seat 2's hangs from the top. Between them is the chance of a draw.
    /// Two more rows hold the axis and the turns.
    pub fn chart(&self, lang: Lang, width: usize, height: usize) -> Vec<String> {
        let turns = self.chances.len() - 1;
        let row = |level: usize| {
            let middle = (level as f64 + 0.5) / height as f64;
            let cell = |column: usize| match self.chances[column * turns / (width - 1)] {
                [below, _] if below >= middle => '█',
                [_, above] if above > 1.0 - middle => '░',
                _ => '·',
            };
            let axis = match level + 1 {
                top if top == height => "100% ┤",
                half if half == height.div_ceil(2) => " 50% ┤",
                _ => "     │",
            };
            axis.to_owned() + &(0..width).map(cell).collect::<String>()
        };
        let [first, last] = [1, turns.max(1)].map(|turn| lang.text(Text::TurnNumber(turn as u32)));
        let foot = [
            format!("  0% └{}", "─".repeat(width)),
            format!("{:AXIS_WIDTH$}{first}{last:>rest$}", "", rest = width - first.len()),
        ];
        (0..height).rev().map(row).chain(foot).collect()
    }

    /// The first column that shows the position after so many turns, in a chart of that `width`.
    pub fn column_of(&self, turns_before: usize, width: usize) -> usize {
        (turns_before * (width - 1)).div_ceil((self.chances.len() - 1).max(1))
    }
}
