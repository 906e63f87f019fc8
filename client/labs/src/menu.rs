//! The labs' menus, which ask for each value in turn. No lock is held while they wait.

use std::collections::HashMap;
use std::path::Path;

use crate::cli::Invocation;
use crate::command::{Args, Shape, Slot, Summary, Tool};
use crate::name::fold;
use crate::text::{Lang, Text};
use crate::tools;

/// With more names than this, typing one is quicker than reading them.
const MOST_OFFERED: usize = 60;

/// The screen that a menu talks through.
#[allow(async_fn_in_trait, reason = "it is used on one thread")]
pub trait Dialogue {
    /// Ends the menu, such as at the end of the input.
    type Stop;

    /// The index of the item chosen, or `None` for `zero`.
    async fn choose(
        &mut self,
        title: String,
        items: Vec<String>,
        zero: String,
    ) -> Result<Option<usize>, Self::Stop>;
    /// A line, typed with `offers` in sight, or `None` if the person went back.
    async fn ask(&mut self, question: String, offers: &[String]) -> Result<Option<String>, Self::Stop>;
    async fn show(&mut self, title: String, lines: Vec<String>) -> Result<(), Self::Stop>;
    fn say(&mut self, line: String);
    /// Whether a person is typing. A script is asked for no confirmation.
    fn is_interactive(&self) -> bool;
}

/// Opens the menu of the lab that `invocation` names, or else of all five.
pub async fn run_menu<D: Dialogue>(
    dialogue: &mut D,
    invocation: &Invocation,
    folder: &Path,
    lang: Lang,
) -> Result<(), D::Stop> {
    let tools = tools();
    if let Some(tool) = tools.iter().find(|tool| Some(tool.name()) == invocation.lab()) {
        return Menu { dialogue, tool: &**tool, folder, lang }.run().await;
    }
    let titles: Vec<_> = tools.iter().map(|tool| lang.text(tool.title())).collect();
    while let Some(index) =
        dialogue.choose(lang.text(Text::Labs), titles.clone(), lang.text(Text::Back)).await?
    {
        Menu { dialogue, tool: &*tools[index], folder, lang }.run().await?;
    }
    Ok(())
}

struct Menu<'a, D> {
    dialogue: &'a mut D,
    tool: &'a dyn Tool,
    folder: &'a Path,
    lang: Lang,
}

impl<D: Dialogue> Menu<'_, D> {
    async fn run(mut self) -> Result<(), D::Stop> {
        let (lang, summaries) = (self.lang, self.tool.summaries());
        let items: Vec<_> = summaries.iter().map(|summary| lang.text(summary.about)).collect();
        while let Some(command) =
            self.dialogue.choose(lang.text(self.tool.title()), items.clone(), lang.text(Text::Back)).await?
        {
            let Some(args) = self.ask_all(command, &summaries[command]).await? else { continue };
            let is_final =
                summaries[command].name == "close" || summaries[command].name.starts_with("remove-");
            if is_final
                && self.dialogue.is_interactive()
                && self
                    .dialogue
                    .choose(
                        lang.text(Text::CannotBeUndone),
                        vec![items[command].clone()],
                        lang.text(Text::Back),
                    )
                    .await?
                    .is_none()
            {
                continue;
            }
            match self.tool.run(self.folder, command, &args) {
                Ok(mut answer) if answer.lines.len() == 1 => self.dialogue.say(answer.lines.remove(0)),
                Ok(answer) => self.dialogue.show(items[command].clone(), answer.lines).await?,
                Err(refusal) => self.dialogue.say(lang.refusal(&refusal)),
            }
        }
        Ok(())
    }

    /// Gives `None` if the command is given up.
    async fn ask_all(&mut self, command: usize, summary: &Summary) -> Result<Option<Args>, D::Stop> {
        let mut args = Args { lang: self.lang, values: HashMap::new() };
        for (param, &slot) in summary.slots.iter().enumerate() {
            let Some(given) = self.ask_one(command, param, slot, &args).await? else { return Ok(None) };
            args.values.insert(slot.name, given);
        }
        Ok(Some(args))
    }

    async fn ask_one(
        &mut self,
        command: usize,
        param: usize,
        slot: Slot,
        earlier: &Args,
    ) -> Result<Option<Vec<String>>, D::Stop> {
        let (lang, label) = (self.lang, self.lang.text(slot.label));
        let may_skip = matches!(slot.shape, Shape::Optional | Shape::OptionalFlag | Shape::Correction);
        let offers = match self.tool.offers(self.folder, command, param, earlier) {
            Ok(Some(offers)) if offers.is_empty() && may_skip => return Ok(Some(Vec::new())),
            Ok(Some(offers)) if offers.is_empty() => Err(lang.text(Text::NoneToChoose(&label))),
            offers => offers.map(Option::unwrap_or_default).map_err(|refusal| lang.refusal(&refusal)),
        };
        let Ok(offers) = offers.map_err(|reason| self.dialogue.say(reason)) else { return Ok(None) };
        let offers = Offers::new(offers);
        let mut given = Vec::new();
        loop {
            let so_far = given.join(", ");
            let question = match slot.shape {
                Shape::Correction => Text::AskCorrection(&label),
                Shape::Many if !given.is_empty() => Text::AskAnother(&so_far),
                _ if may_skip => Text::AskOptional(&label),
                _ => Text::Ask(&label),
            };
            let Some(line) = self.dialogue.ask(lang.text(question), &offers.rows()).await? else {
                return Ok(None);
            };
            if line.is_empty() {
                return Ok(Some(given).filter(|given| may_skip || !given.is_empty()));
            }
            let value = offers.resolve(line);
            match self.tool.check(self.folder, command, param, &value) {
                Err(refusal) => self.dialogue.say(lang.refusal(&refusal)),
                Ok(()) if slot.shape == Shape::Many => given.push(value),
                Ok(()) => return Ok(Some(vec![value])),
            }
        }
    }
}

/// The values that exist, to be picked by number. Those that are numbers themselves stand for themselves.
struct Offers {
    /// Each value, with what describes it.
    entries: Vec<(String, String)>,
    are_numbered: bool,
}

impl Offers {
    fn new(offers: Vec<String>) -> Offers {
        let split = |offer: String| {
            offer
                .split_once('\t')
                .map_or((offer.clone(), String::new()), |(value, about)| (value.into(), about.into()))
        };
        let entries: Vec<_> = offers.into_iter().map(split).collect();
        Offers { are_numbered: entries.iter().all(|(value, _)| value.parse::<u64>().is_err()), entries }
    }

    fn rows(&self) -> Vec<String> {
        let row = |(number, (value, about)): (usize, &(String, String))| match (
            self.are_numbered,
            about.is_empty(),
        ) {
            (true, _) => format!("{number} - {value}"),
            (false, true) => value.clone(),
            (false, false) => format!("{value} - {about}"),
        };
        let more =
            (self.entries.len() > MOST_OFFERED).then(|| format!("… +{}", self.entries.len() - MOST_OFFERED));
        (1..).zip(&self.entries).take(MOST_OFFERED).map(row).chain(more).collect()
    }

    fn resolve(&self, line: String) -> String {
        let numbered = line
            .parse::<usize>()
            .ok()
            .filter(|_| self.are_numbered)
            .and_then(|number| self.entries.get(number.checked_sub(1)?));
        let mut described =
            self.entries.iter().filter(|(_, about)| !about.is_empty() && fold(about) == fold(&line));
        numbered
            .or(described.next().filter(|_| described.next().is_none()))
            .map_or(line.clone(), |(value, _)| value.clone())
    }
}
