//! Draws regions as a tree, with their figures beside it.

use batalha_words::{LabText as Text, Lang};
use jiff::civil::Date;

use super::region::{Census, Region};
use crate::layout::columns;
use crate::values::Keyword;

pub fn tree(lang: Lang, regions: &[Region], until: Option<Date>) -> Vec<String> {
    let rows = regions.iter().flat_map(|region| branch(lang, region, until, "", ""));
    let headings = [Text::Region, Text::Population, Text::Healthy, Text::Zombies, Text::Deaths];
    columns(lang, headings, rows)
}

/// The row of `region`, which starts with `prefix`, and the rows below it, which start with `indent`.
fn branch(lang: Lang, region: &Region, until: Option<Date>, prefix: &str, indent: &str) -> Vec<[String; 5]> {
    let kind = lang.text(region.kind().label());
    let mut rows = vec![row(format!("{prefix}{} ({kind})", region.name()), region.census(until))];
    for subregion in region.subregions() {
        rows.extend(branch(lang, subregion, until, &format!("{indent}├─ "), &format!("{indent}│  ")));
    }
    if !region.subregions().is_empty() {
        let people = region.uncovered();
        let census = Census { population: people, healthy: people, zombies: 0, deaths: 0 };
        rows.push(row(format!("{indent}└─ {}", lang.text(Text::Uncovered)), census));
    }
    rows
}

fn row(label: String, census: Census) -> [String; 5] {
    let Census { population, healthy, zombies, deaths } = census;
    [label, population.to_string(), healthy.to_string(), zombies.to_string(), deaths.to_string()]
}
