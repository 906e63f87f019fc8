//! Draws regions as a tree, with their figures beside it.

use jiff::civil::Date;

use super::region::{Census, Region};
use crate::layout::columns;
use crate::refusal::Noun;
use crate::text::{Lang, Text};

pub fn tree(lang: Lang, regions: &[Region], until: Option<Date>) -> Vec<String> {
    let mut rows = Vec::new();
    for region in regions {
        rows.extend(branch(lang, region, until, "", ""));
    }
    let headings = [Text::Noun(Noun::Region), Text::Population, Text::Healthy, Text::Zombies, Text::Deaths];
    columns(lang, headings, rows)
}

/// The row of `region`, which starts with `prefix`, and the rows below it, which start with `indent`.
fn branch(lang: Lang, region: &Region, until: Option<Date>, prefix: &str, indent: &str) -> Vec<[String; 5]> {
    let kind = lang.text(Text::RegionKind(region.kind()));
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
