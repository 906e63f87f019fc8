//! The commands of `lab outbreak`, and how their answers are shown.

use jiff::civil::Date;
use serde_json::{Value, json};

use super::model::World;
use super::region::{Bulletin, Census, Region, RegionKind, without_slash};
use super::tree::tree;
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::columns;
use crate::name::Name;
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::{Noun, Refusal};
use crate::text::Text;
use crate::values;

impl Lab for World {
    const NAME: &str = "outbreak";
    const PORTUGUESE_NAME: &str = "surto";
    const TITLE: Text<'static> = Text::OutbreakLab;

    fn commands() -> Vec<Command<World>> {
        let any_region = |name, label| {
            Param::checked(name, label, World::find).offering(|lab, _| {
                lab.addresses().into_iter().map(|address| Offer::new(address.path)).collect()
            })
        };
        let region = || any_region("region", Text::Noun(Noun::Region));
        let name = Param::parsed("name", Text::Name, |typed| without_slash(Name::new(typed)?));
        let kind = || Param::keyword::<RegionKind>("kind", Text::Kind);
        let count = |name, label| Param::parsed(name, label, values::count);
        let date = || Param::parsed("date", Text::Date, values::date);
        let cases = || count("cases", Text::Cases);
        let deaths = || count("deaths", Text::Deaths);
        let row = || count("row", Text::Row).offering(bulletin_offers);
        let new_bulletin = vec![region().requiring(check_takes_bulletins), date(), cases(), deaths()];
        let corrected_bulletin = vec![
            region(),
            row(),
            date().shaped(Shape::Correction),
            cases().shaped(Shape::Correction),
            deaths().shaped(Shape::Correction),
        ];
        let new_region = vec![
            name,
            kind(),
            count("population", Text::Population),
            any_region("in", Text::Within).shaped(Shape::OptionalFlag),
        ];
        let corrected_region = vec![
            region(),
            Param::rename(),
            kind().shaped(Shape::Correction),
            count("population", Text::Population).shaped(Shape::Correction),
        ];
        let until = Param::parsed("until", Text::Until, values::date).shaped(Shape::OptionalFlag);
        vec![
            Command::writes("region", Text::AddRegion, new_region, add_region),
            Command::writes("bulletin", Text::AddBulletin, new_bulletin, add_bulletin),
            Command::reads("report", Text::ShowReport, vec![region(), until], report),
            Command::reads("list", Text::ListRegions, vec![region().shaped(Shape::Optional)], list),
            Command::writes("edit-region", Text::EditRegion, corrected_region, edit_region),
            Command::writes("edit-bulletin", Text::EditBulletin, corrected_bulletin, edit_bulletin),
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

fn check_takes_bulletins(lab: &World, typed: &str) -> Result<(), Refusal> {
    let address = lab.find(typed)?;
    lab.get(&address).require_no_subregions()
}

fn add_region(lab: &mut World, args: &Args) -> Outcome {
    let region = Region::new(
        Name::new(args.get("name"))?,
        RegionKind::parse(args.get("kind"))?,
        values::count(args.get("population"))?,
    )?;
    let parent = args.optional("in", |typed| lab.find(typed))?;
    // Made first, because `add` takes the region.
    let answer = args.sentence(Text::Saved(region.name()), region_json(&region, None));
    lab.add(region, parent.as_ref())?;
    answer
}

fn edit_region(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    lab.correct(
        &address,
        args.optional("name", Name::new)?,
        args.optional("kind", RegionKind::parse)?,
        args.optional("population", values::count)?,
    )?;
    args.sentence(Text::Saved(lab.get(&address).name()), region_json(lab.get(&address), None))
}

fn remove_region(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    lab.remove(&address)?;
    args.removed(&address.path)
}

fn add_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    let region = lab.get_mut(&address);
    let cases = values::count(args.get("cases"))?;
    let deaths = values::count(args.get("deaths"))?;
    region.add_bulletin(Bulletin { date: values::date(args.get("date"))?, cases, deaths })?;
    bulletin_answer(args, region, region.bulletins().len() - 1)
}

fn edit_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    let region = lab.get_mut(&address);
    let index = values::row_index(args.get("row"), region.bulletins().len())?;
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
    let address = lab.find(args.get("region"))?;
    let region = lab.get_mut(&address);
    let index = values::row_index(args.get("row"), region.bulletins().len())?;
    let date = region.bulletins()[index].date;
    region.remove_bulletin(index);
    args.removed(&format!("{} {date}", region.name()))
}

fn bulletin_offers(lab: &World, args: &Args) -> Vec<Offer> {
    let Ok(address) = lab.find(args.get("region")) else { return Vec::new() };
    let mut offers = Vec::new();
    for (index, Bulletin { date, cases, deaths }) in lab.get(&address).bulletins().iter().enumerate() {
        offers.push(Offer::described(index + 1, format!("{date}: {cases}, {deaths}")));
    }
    offers
}

fn bulletin_answer(args: &Args, region: &Region, index: usize) -> Outcome {
    let json = bulletin_json(index + 1, &region.bulletins()[index]);
    args.sentence(Text::BulletinSaved(index + 1, region.name(), region.census(None).healthy), json)
}

fn report(lab: &World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    let region = lab.get(&address);
    let until = args.optional("until", values::date)?;
    Ok(Answer {
        lines: tree(args.lang, std::slice::from_ref(region), until),
        json: region_json(region, until),
    })
}

/// All the regions, or the bulletins of one.
fn list(lab: &World, args: &Args) -> Outcome {
    let Some(address) = args.optional("region", |typed| lab.find(typed))? else {
        let json = lab.regions().iter().map(|region| region_json(region, None)).collect();
        return Ok(Answer { lines: tree(args.lang, lab.regions(), None), json });
    };
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for (index, bulletin) in lab.get(&address).bulletins().iter().enumerate() {
        let row = index + 1;
        let Bulletin { date, cases, deaths } = bulletin;
        rows.push([row.to_string(), date.to_string(), cases.to_string(), deaths.to_string()]);
        json.push(bulletin_json(row, bulletin));
    }
    let lines = columns(args.lang, [Text::Row, Text::DateColumn, Text::Cases, Text::Deaths], rows);
    Ok(Answer { lines, json: Value::Array(json) })
}

fn region_json(region: &Region, until: Option<Date>) -> Value {
    let Census { population, healthy, zombies, deaths } = region.census(until);
    let subregions: Value = region.subregions().iter().map(|below| region_json(below, until)).collect();
    let uncovered = if region.subregions().is_empty() { None } else { Some(region.uncovered()) };
    json!({
        "name": region.name(),
        "kind": region.kind(),
        "population": population,
        "healthy": healthy,
        "zombies": zombies,
        "deaths": deaths,
        "uncovered": uncovered,
        "subregions": subregions,
    })
}

fn bulletin_json(row: usize, bulletin: &Bulletin) -> Value {
    json!({"row": row, "date": bulletin.date, "cases": bulletin.cases, "deaths": bulletin.deaths})
}
