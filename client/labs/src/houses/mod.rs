//! `lab houses`: a school's house cup.

mod model;
mod year;

use batalha_words::{LabText as Text, Lang};
use serde_json::{Value, json};

use crate::args::{Answer, Args, Outcome};
use crate::command::{Lab, reads, removes, writes};
use crate::layout::{columns, row, sections, with_commas};
use crate::menu::offers::Offer;
use crate::name::Name;
use crate::param::{Param, Shape, correction};
use crate::refusal::Result;
use crate::values::{self, Keyword};
use model::{Behaviour, School};
use year::{House, Record, Year};

const MOST_POINTS: i64 = 1_000_000_000;
const BAR_WIDTH: u128 = 30;

pub fn lab() -> Lab {
    let is_student = |lab: &School, typed: &str| lab.student(values::count(typed)?).map(drop);
    let student = || Param::checked("student", Text::Enrolment, is_student).offering(student_offers);
    let is_free = |lab: &School, typed: &str| lab.require_free_number(values::count(typed)?, None);
    let free_number = Param::checked("number", Text::Enrolment, is_free);
    let number = Param::parsed("number", Text::Enrolment, values::count);
    let is_year = |lab: &School, typed: &str| lab.year(parse_year(typed)?).map(drop);
    let year = || Param::checked("year", Text::Year, is_year).offering(year_offers);
    let house = Param::keyword::<House>("house", Text::HouseColumn);
    let behaviour = || Param::entry("behaviour", |lab: &School| &lab.behaviours);
    let points = || Param::parsed("points", Text::Points, parse_points);
    let record_row = Param::parsed("row", Text::Row, values::count).offering(record_offers);
    let corrected_student = correction([student()], [Param::name(), number]);
    let corrected_behaviour = correction([behaviour()], [Param::name(), points()]);
    let commands = vec![
        writes("student", Text::AddStudent, [Param::name(), free_number], enrol),
        writes("assign", Text::AssignHouse, [student(), house], assign),
        writes(
            "behaviour",
            Text::AddBehaviour,
            [Param::new_name(|lab: &School| &lab.behaviours), points()],
            add_behaviour,
        ),
        writes("open", Text::OpenYear, [Param::parsed("year", Text::Year, parse_year)], open),
        writes("record", Text::AddRecord, [student(), behaviour()], record),
        reads("ranking", Text::ShowRanking, [year().shaped(Shape::Optional)], ranking),
        writes("close", Text::CloseYear, [], |lab: &mut School, args| winners(args, lab.close()?)),
        reads("winner", Text::ShowWinner, [year()], |lab: &School, args| {
            winners(args, lab.year(parse_year(args.get("year"))?)?)
        }),
        reads("list", Text::ListAll, [], list),
        writes("edit-student", Text::EditStudent, corrected_student, edit_student),
        writes("edit-behaviour", Text::EditBehaviour, corrected_behaviour, edit_behaviour),
        removes("remove-student", Text::RemoveStudent, student(), |lab: &mut School, typed| {
            lab.remove_student(values::count(typed)?)
        }),
        removes("remove-behaviour", Text::RemoveBehaviour, behaviour(), School::remove_behaviour),
        writes("remove-record", Text::RemoveRecord, [record_row], |lab: &mut School, args| {
            lab.remove_record(args.get("row"))?;
            args.removed(args.get("row").trim())
        }),
        writes("remove-year", Text::RemoveYear, [], |lab: &mut School, args| {
            args.removed(&lab.cancel_year()?.to_string())
        }),
    ];
    Lab::new::<School>("casas", Text::HousesLab, commands)
}

impl Keyword for House {
    const TABLE: &[(House, Text<'static>, &[&str])] = &[
        (House::Blue, Text::Blue, &["Azul"]),
        (House::Yellow, Text::Yellow, &["Amarela", "amarelo"]),
        (House::Red, Text::Red, &["Vermelha", "vermelho"]),
        (House::Green, Text::Green, &["Verde"]),
    ];
}

fn parse_year(typed: &str) -> Result<u16> {
    values::whole_number(typed, 1..=9999).map(|year| year as u16)
}

fn parse_points(typed: &str) -> Result<i32> {
    values::whole_number(typed, -MOST_POINTS..=MOST_POINTS).map(|points| points as i32)
}

fn student_offers(lab: &School, _: &Args) -> Vec<Offer> {
    lab.students().map(|student| Offer::described(student.number, &student.name)).collect()
}

fn year_offers(lab: &School, _: &Args) -> Vec<Offer> {
    lab.years.iter().map(|year| Offer::new(year.number)).collect()
}

fn record_offers(lab: &School, _: &Args) -> Vec<Offer> {
    let texts =
        lab.open_records().map(|(student, behaviour, _)| format!("{}: {}", student.name, behaviour.name));
    texts.zip(1..).map(|(text, number)| Offer::described(number, text)).collect()
}

fn enrol(lab: &mut School, args: &Args) -> Outcome {
    let student = lab.enrol(args.name("name")?, args.count("number")?)?;
    args.sentence(Text::Saved(&student.name), json!(student))
}

fn edit_student(lab: &mut School, args: &Args) -> Outcome {
    let (number, name) = (args.count("student")?, args.optional("name", Name::new)?);
    let student = lab.correct_student(number, name, args.optional("number", values::count)?)?;
    args.sentence(Text::Saved(&student.name), json!(student))
}

fn assign(lab: &mut School, args: &Args) -> Outcome {
    let house = House::parse(args.get("house"))?;
    let student = lab.assign(args.count("student")?, house)?;
    args.sentence(Text::Assigned(&student.name, &args.lang.text(house.label())), json!(student))
}

fn add_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let (name, points) = (args.name("name")?, parse_points(args.get("points"))?);
    args.saved(lab.behaviours.add(Behaviour { name, points })?)
}

fn edit_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let (name, points) = (args.optional("name", Name::new)?, args.optional("points", parse_points)?);
    let (id, old) = lab.behaviours.find(args.get("behaviour"))?;
    let corrected =
        Behaviour { name: name.unwrap_or(old.name.clone()), points: points.unwrap_or(old.points) };
    args.saved(lab.behaviours.put(id, corrected)?)
}

fn open(lab: &mut School, args: &Args) -> Outcome {
    let year = parse_year(args.get("year"))?;
    lab.open(year)?;
    args.sentence(Text::YearOpened(year), json!({"year": year, "open": true}))
}

fn record(lab: &mut School, args: &Args) -> Outcome {
    let Record { house, points, .. } = lab.record(args.count("student")?, args.get("behaviour"))?;
    let json = json!({"house": house, "points": points});
    args.sentence(Text::Recorded(points, &args.lang.text(house.label())), json)
}

fn ranking(lab: &School, args: &Args) -> Outcome {
    let lang = args.lang;
    let year = match args.optional("year", parse_year)? {
        Some(number) => lab.year(number)?,
        None => lab.years.last().ok_or(Text::NoYears)?,
    };
    let totals = year.ranking();
    let largest = totals.iter().map(|(_, points)| points.unsigned_abs()).max().unwrap_or(0);
    let rows = totals.map(|(house, points)| row([&lang.text(house.label()), &points, &bar(points, largest)]));
    let block = columns(lang, [Text::HouseColumn, Text::Points, Text::Blank], rows);
    let json = totals.iter().map(|(house, points)| json!({"house": house, "points": points})).collect();
    Ok(Answer { lines: sections(lang, [(year_label(year), block)]), json })
}

/// The `largest` total fills the width. Rounding up gives even one point a cell.
fn bar(points: i64, largest: u64) -> String {
    let cells = (u128::from(points.unsigned_abs()) * BAR_WIDTH).div_ceil(u128::from(largest.max(1)));
    let cell = if points < 0 { "░" } else { "█" };
    cell.repeat(cells as usize)
}

fn year_label(year: &Year) -> Text<'static> {
    if year.is_open() { Text::AnOpenYear(year.number) } else { Text::AClosedYear(year.number) }
}

fn winners(args: &Args, year: &Year) -> Outcome {
    let lang = args.lang;
    let winners = year.winners.as_ref().ok_or(Text::YearIsOpen(year.number))?;
    if winners.houses.is_empty() {
        return args.sentence(Text::NobodyWon(year.number), json!(winners));
    }
    let houses = with_commas(winners.houses.iter().map(|house| lang.text(house.label())));
    let students = format!("{}: {}", lang.text(Text::Students), with_commas(&winners.students));
    Ok(Answer { lines: vec![lang.text(Text::WonBy(year.number, &houses)), students], json: json!(winners) })
}

fn list(lab: &School, args: &Args) -> Outcome {
    let records = lab.open_records().zip(1..).map(|((student, behaviour, record), number)| {
        json!({
            "row": number,
            "student": student.number,
            "behaviour": behaviour.name,
            "house": record.house,
            "points": record.points,
        })
    });
    let years = lab.years.iter().map(|year| json!({"year": year.number, "open": year.is_open()}));
    let json = json!({
        "students": lab.students().collect::<Vec<_>>(),
        "behaviours": lab.behaviours.values().collect::<Vec<_>>(),
        "years": years.collect::<Value>(),
        "records": records.collect::<Value>(),
    });
    Ok(Answer { lines: list_lines(lab, args.lang), json })
}

fn list_lines(lab: &School, lang: Lang) -> Vec<String> {
    let house = |house: Option<House>| lang.text(house.map_or(Text::Blank, House::label));
    let students = lab.students().map(|student| row([&student.number, &student.name, &house(student.house)]));
    let behaviours = lab.behaviours.values().map(|behaviour| row([&behaviour.name, &behaviour.points]));
    let mut years: Vec<_> = lab.years.iter().map(|year| lang.text(year_label(year))).collect();
    if years.is_empty() {
        years.push(lang.text(Text::NothingYet));
    }
    let records = lab.open_records().zip(1..).map(|((student, behaviour, record), number)| {
        row([&number, &student.name, &behaviour.name, &record.points])
    });
    let parts = [
        (Text::Students, columns(lang, [Text::Enrolment, Text::Name, Text::HouseColumn], students)),
        (Text::Behaviours, columns(lang, [Text::Name, Text::Points], behaviours)),
        (Text::Years, years),
        (Text::OpenRecords, columns(lang, [Text::Row, Text::Name, Text::Behaviour, Text::Points], records)),
    ];
    sections(lang, parts)
}
