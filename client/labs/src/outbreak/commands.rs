//! The commands of `lab outbreak`, and how their answers are shown.

use jiff::civil::Date;
use serde_json::{Value, json};

use super::model::World;
use super::region::{Bulletin, Census, Region, RegionKind, without_slash};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::columns;
use crate::name::Name;
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::Noun;
use crate::text::{Lang, Text};
use crate::values;

impl Lab for World {
    const NAME: &str = "outbreak";
    const TITLE: Text<'static> = Text::OutbreakLab;

    fn commands() -> Vec<Command<World>> {
        let existing = |name, label| {
            Param::checked(name, label, World::find)
                .offering(|lab, _| lab.places().into_iter().map(|place| Offer::new(place.path)).collect())
        };
        let region = || existing("region", Text::Noun(Noun::Region));
        let name = Param::parsed("name", Text::Name, |typed| without_slash(Name::new(typed)?));
        let kind = || Param::keyword::<RegionKind>("kind", Text::Kind);
        let count = |name, label| Param::parsed(name, label, values::count);
        let figures = || {
            [
                Param::parsed("date", Text::Date, values::date),
                count("cases", Text::Cases),
                count("deaths", Text::Deaths),
            ]
        };
        let row = || count("row", Text::Row).offering(bulletin_offers);
        let corrections = figures().map(|param| param.shaped(Shape::Correction));
        let new_region = vec![
            name,
            kind(),
            count("population", Text::Population),
            existing("in", Text::Within).shaped(Shape::OptionalFlag),
        ];
        let other_region = vec![
            region(),
            Param::rename(),
            kind().shaped(Shape::Correction),
            count("population", Text::Population).shaped(Shape::Correction),
        ];
        let until = Param::parsed("until", Text::Until, values::date).shaped(Shape::OptionalFlag);
        vec![
            Command::writes("region", Text::AddRegion, new_region, add_region),
            Command::writes(
                "bulletin",
                Text::AddBulletin,
                [region().requiring(|lab, typed| lab.get(&lab.find(typed)?).require_no_subregions())]
                    .into_iter()
                    .chain(figures())
                    .collect(),
                add_bulletin,
            ),
            Command::reads("report", Text::ShowReport, vec![region(), until], report),
            Command::reads("list", Text::ListRegions, vec![region().shaped(Shape::Optional)], list),
            Command::writes("edit-region", Text::EditRegion, other_region, edit_region),
            Command::writes(
                "edit-bulletin",
                Text::EditBulletin,
                [region(), row()].into_iter().chain(corrections).collect(),
                edit_bulletin,
            ),
            Command::writes("remove-region", Text::RemoveRegion, vec![region()], remove_region),
            Command::writes("remove-bulletin", Text::RemoveBulletin, vec![region(), row()], remove_bulletin),
        ]
    }
}

impl Keyword for RegionKind {
    const ALL: &[RegionKind] = &[RegionKind::Country, RegionKind::State, RegionKind::City];

    fn words(self) -> &'static [&'static str] {
        match self {
            RegionKind::Country => &["country"],
            RegionKind::State => &["state"],
            RegionKind::City => &["city", "município"],
        }
    }

    fn label(self) -> Text<'static> {
        Text::RegionKind(self)
    }
}

fn add_region(lab: &mut World, args: &Args) -> Outcome {
    let region = Region::new(
        Name::new(args.get("name"))?,
        RegionKind::parse(args.get("kind"))?,
        values::count(args.get("population"))?,
    )?;
    let answer = args.says(Text::Saved(region.name()), region_json(&region, None));
    lab.add(region, args.optional("in", |typed| lab.find(typed))?.as_ref())?;
    answer
}

fn edit_region(lab: &mut World, args: &Args) -> Outcome {
    let place = lab.find(args.get("region"))?;
    lab.correct(
        &place,
        args.optional("name", Name::new)?,
        args.optional("kind", RegionKind::parse)?,
        args.optional("population", values::count)?,
    )?;
    args.says(Text::Saved(lab.get(&place).name()), region_json(lab.get(&place), None))
}

fn remove_region(lab: &mut World, args: &Args) -> Outcome {
    let place = lab.find(args.get("region"))?;
    lab.remove(&place)?;
    args.removed(&place.path)
}

fn add_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let (cases, deaths) = (values::count(args.get("cases"))?, values::count(args.get("deaths"))?);
    region.add_bulletin(Bulletin { date: values::date(args.get("date"))?, cases, deaths })?;
    bulletin_answer(args, region, region.bulletins().len() - 1)
}

fn edit_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let index = values::position(args.get("row"), region.bulletins().len())?;
    let old = region.bulletins()[index];
    let corrected = Bulletin {
        date: args.optional("date", values::date)?.unwrap_or(old.date),
        cases: args.optional("cases", values::count)?.unwrap_or(old.cases),
        deaths: args.optional("deaths", values::count)?.unwrap_or(old.deaths),
    };
    region.correct_bulletin(index, corrected)?;
    bulletin_answer(args, region, index)
}

fn remove_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let index = values::position(args.get("row"), region.bulletins().len())?;
    let date = region.bulletins()[index].date;
    region.remove_bulletin(index);
    args.removed(&format!("{} {date}", region.name()))
}

fn bulletin_offers(lab: &World, args: &Args) -> Vec<Offer> {
    let bulletins = lab.find(args.get("region")).map_or(&[][..], |place| lab.get(&place).bulletins());
    (1..)
        .zip(bulletins)
        .map(|(row, Bulletin { date, cases, deaths })| {
            Offer::described(row, format!("{date}: {cases}, {deaths}"))
        })
        .collect()
}

fn bulletin_answer(args: &Args, region: &Region, index: usize) -> Outcome {
    let json = bulletin_json((index + 1, &region.bulletins()[index]));
    args.says(Text::BulletinSaved(index + 1, region.name(), region.census(None).healthy), json)
}

fn report(lab: &World, args: &Args) -> Outcome {
    let (region, until) = (lab.get(&lab.find(args.get("region"))?), args.optional("until", values::date)?);
    Ok(Answer {
        lines: tree(args.lang, std::slice::from_ref(region), until),
        json: region_json(region, until),
    })
}

/// All the regions, or the bulletins of one.
fn list(lab: &World, args: &Args) -> Outcome {
    let Some(place) = args.optional("region", |typed| lab.find(typed))? else {
        let json = lab.regions().iter().map(|region| region_json(region, None)).collect();
        return Ok(Answer { lines: tree(args.lang, lab.regions(), None), json });
    };
    let numbered = || (1..).zip(lab.get(&place).bulletins());
    let row = |(row, bulletin): (usize, &Bulletin)| {
        [row.to_string(), bulletin.date.to_string(), bulletin.cases.to_string(), bulletin.deaths.to_string()]
    };
    let lines =
        columns(args.lang, [Text::Row, Text::DateColumn, Text::Cases, Text::Deaths], numbered().map(row));
    Ok(Answer { lines, json: numbered().map(bulletin_json).collect() })
}

fn tree(lang: Lang, regions: &[Region], until: Option<Date>) -> Vec<String> {
    let mut rows = Vec::new();
    regions.iter().for_each(|region| branch(lang, region, until, ("", ""), &mut rows));
    columns(
        lang,
        [Text::Noun(Noun::Region), Text::Population, Text::Healthy, Text::Zombies, Text::Deaths],
        rows,
    )
}

/// `lines` are those of the tree that stand before this region's name, and before what is under it.
fn branch(
    lang: Lang,
    region: &Region,
    until: Option<Date>,
    lines: (&str, &str),
    rows: &mut Vec<[String; 5]>,
) {
    let row = |label, figures: [u64; 4]| {
        let [population, healthy, zombies, deaths] = figures.map(|figure| figure.to_string());
        [label, population, healthy, zombies, deaths]
    };
    let ((before, under), Census { population, healthy, zombies, deaths }) = (lines, region.census(until));
    rows.push(row(
        format!("{before}{} ({})", region.name(), lang.text(region.kind().label())),
        [population, healthy, zombies, deaths],
    ));
    for below in region.subregions() {
        branch(lang, below, until, (&format!("{under}├─ "), &format!("{under}│  ")), rows);
    }
    if !region.subregions().is_empty() {
        rows.push(row(
            format!("{under}└─ {}", lang.text(Text::Uncovered)),
            [region.uncovered(), region.uncovered(), 0, 0],
        ));
    }
}

fn region_json(region: &Region, until: Option<Date>) -> Value {
    let Census { population, healthy, zombies, deaths } = region.census(until);
    let subregions: Value = region.subregions().iter().map(|below| region_json(below, until)).collect();
    let uncovered = (!region.subregions().is_empty()).then(|| region.uncovered());
    json!({"name": region.name(), "kind": region.kind(), "population": population, "healthy": healthy, "zombies": zombies, "deaths": deaths,
           "uncovered": uncovered, "subregions": subregions})
}

fn bulletin_json((row, bulletin): (usize, &Bulletin)) -> Value {
    json!({"row": row, "date": bulletin.date, "cases": bulletin.cases, "deaths": bulletin.deaths})
}
