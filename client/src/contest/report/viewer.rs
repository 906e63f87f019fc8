//! A battle to step through, as one bot saw it.
//!
//! It needs no script: each step is hidden until the address names one of its links. The link that is named also takes
//! the focus, so Enter goes on in the same direction.

use batalha_computer::analysis::Mistake;
use batalha_protocol::battle::{Element, Species};
use batalha_protocol::{Event, Numbered, Seat};
use batalha_rules::battle::{BatalhaPokemon, Treinador};
use batalha_server::creature::Creature;
use batalha_server::portrait;
use maud::{Markup, PreEscaped, html};

use super::parts;
use crate::contest::transcript::{Exchange, Transcript};
use crate::games::battle::analysis::describe;
use crate::games::story;
use crate::play::view::View;
use crate::text::{ElementName, Lang, ReportText, Text};

/// Of a battle's mistakes, in its list.
const MOST_LISTED: usize = 3;
/// These keep a page small, however long a battle is and however much a bot prints. Of a fault, the end is what matters.
const MOST_STEPS: usize = 100;
const MOST_STEPS_TO_A_FAULT: usize = 20;
const MOST_PRINTED: usize = 12_000;

pub struct Viewer<'a> {
    /// Its place on the page, which begins the names of its steps too.
    pub id: String,
    pub title: String,
    pub transcript: &'a Transcript,
    /// The costliest first.
    pub mistakes: &'a [Mistake],
    steps: Vec<Step<'a>>,
    is_cut: bool,
    lang: Lang,
}

/// A decision, or the end: how things stood, and what came of it.
struct Step<'a> {
    events_before: usize,
    battle: Option<BatalhaPokemon>,
    exchange: Option<&'a Exchange>,
    mistake: Option<&'a Mistake>,
    story: Vec<String>,
}

impl<'a> Viewer<'a> {
    pub fn new(
        id: String,
        title: String,
        transcript: &'a Transcript,
        mistakes: &'a [Mistake],
        lang: Lang,
    ) -> Self {
        let mut steps = steps_of(transcript, mistakes, lang).unwrap_or_default();
        let most = if transcript.fault.is_some() { MOST_STEPS_TO_A_FAULT } else { MOST_STEPS };
        let is_cut = steps.len() > most;
        if is_cut {
            let first_kept = steps[steps.len() - most].events_before;
            let worst = &mistakes[..mistakes.len().min(MOST_LISTED)];
            steps.retain(|step| {
                step.events_before >= first_kept
                    || worst.iter().any(|mistake| mistake.decision.events_before == step.events_before)
            });
        }
        Viewer { id, title, transcript, mistakes, steps, is_cut, lang }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn link_to_start(&self) -> String {
        self.link(0)
    }

    pub fn link_to_end(&self) -> String {
        self.link(self.steps.len().saturating_sub(1))
    }

    fn link(&self, step: usize) -> String {
        format!("#{}-{step}", self.id)
    }

    /// What was played, as a link to its turn, and what was better.
    pub fn mistake(&self, mistake: &Mistake) -> Markup {
        let words = describe(self.lang, mistake, Some(self.transcript.seat));
        let step = self.steps.iter().position(|step| step.events_before == words.events_before);
        html! { a href=[step.map(|step| self.link(step))] { (words.what_was_played) } " " (words.what_was_better) }
    }

    pub fn costliest_mistakes(&self) -> Markup {
        html! {
            @if !self.mistakes.is_empty() {
                ul.mistakes { @for mistake in self.mistakes.iter().take(MOST_LISTED) { li { (self.mistake(mistake)) } } }
            }
        }
    }

    pub fn draw(&self, gallery: &mut Gallery) -> Markup {
        let lang = self.lang;
        html! {
            article.viewer {
                header { h2 { (self.title) } a href={ "#" (self.id) } { (lang.text(ReportText::BackToResults)) } }
                @for index in 0..self.steps.len() { (self.step(index, gallery)) }
                h3 { (lang.text(ReportText::Steps)) }
                p.timeline {
                    @for (index, step) in self.steps.iter().enumerate() {
                        @let is_marked = step.mistake.is_some() || self.fault_at(index).is_some();
                        a.marked[is_marked] href=(self.link(index)) { (self.short_label(index)) @if is_marked { "!" } }
                    }
                }
                p { (lang.text(ReportText::HowToStep)) @if self.is_cut { " " (lang.text(ReportText::StepsLeftOut)) } }
                (self.costliest_mistakes())
            }
        }
    }

    fn step(&self, index: usize, gallery: &mut Gallery) -> Markup {
        let (lang, step, own) = (self.lang, &self.steps[index], self.transcript.seat);
        let (before, after) = (index.saturating_sub(1), (index + 1).min(self.steps.len() - 1));
        html! {
            section.step {
                header {
                    a id={ (self.id) "-" (index) "-back" } href={ (self.link(before)) "-back" }
                        aria-disabled=[(before == index).then_some("true")] { (lang.text(Text::Previous)) }
                    h3 { (self.label(index)) }
                    a id={ (self.id) "-" (index) } href=(self.link(after))
                        aria-disabled=[(after == index).then_some("true")] { (lang.text(Text::Next)) }
                }
                @if let Some(battle) = &step.battle {
                    div.teams { @for seat in [own, own.opponent()] { (team(lang, battle.trainer(seat), gallery)) } }
                }
                div {
                    @if let Some(words) = self.fault_at(index) { p.warning { (words) } }
                    @if !step.story.is_empty() {
                        h4 { (lang.text(ReportText::WhatHappened)) }
                        p { (step.story.join(" ")) }
                    }
                    @if let Some(mistake) = step.mistake {
                        p.warning { (describe(lang, mistake, Some(own)).what_was_better) }
                    }
                    @if let Some(exchange) = step.exchange { (self.exchange(exchange, step, own)) }
                }
            }
        }
    }

    fn exchange(&self, exchange: &Exchange, step: &Step<'_>, own: Seat) -> Markup {
        let lang = self.lang;
        let is_at_fault = self.transcript.exchanges.last().is_some_and(|last| std::ptr::eq(last, exchange));
        let share = MOST_PRINTED / self.steps.iter().filter(|step| step.exchange.is_some()).count();
        let printed = match &self.transcript.fault {
            Some(fault) if is_at_fault => fault.output.clone(),
            _ => shortened(exchange.printed.trim_end(), share),
        };
        let answer = exchange.answer.as_deref().map(|answer| shortened(answer, share));
        // A slot's number says little to a reader.
        let brought_in = self.transcript.events.get(step.events_before).and_then(|event| match event {
            Event::Switched { slot, .. } => {
                Some((*slot, step.battle.as_ref()?.trainer(own).team().get(*slot)))
            }
            _ => None,
        });
        html! {
            @if !printed.is_empty() { h4 { (lang.text(ReportText::ItPrinted)) } pre { (printed) } }
            @if let Some(answer) = answer {
                h4 { (lang.text(ReportText::ItAnswered)) }
                pre { (answer) }
                @if let Some((slot, pokemon)) = brought_in {
                    p { (lang.text(ReportText::SlotIs(slot.into(), pokemon.name(), &lang.text(ElementName(pokemon.element()))))) }
                }
            }
            h4 { (lang.text(ReportText::ItWasSent)) }
            (parts::request(&exchange.request))
        }
    }

    fn fault_at(&self, index: usize) -> Option<String> {
        let fault = self.transcript.fault.as_ref().filter(|_| index + 1 == self.steps.len())?;
        Some(self.lang.text(&fault.words))
    }

    fn label(&self, index: usize) -> String {
        self.lang.text(match self.steps[index].battle.as_ref().map(|battle| (battle, battle.to_move())) {
            Some((battle, Some(seat))) => {
                ReportText::TurnOf(battle.turns_taken() + 1, battle.trainer(seat).name())
            }
            Some((_, None)) => ReportText::TheEnd,
            None => ReportText::TheTeams,
        })
    }

    /// A replacement has the number of the turn that follows it.
    fn short_label(&self, index: usize) -> String {
        match &self.steps[index].battle {
            Some(battle) if battle.to_move().is_none() => self.lang.text(ReportText::TheEnd),
            Some(battle) if battle.is_replacing() => format!("→{}", battle.turns_taken() + 1),
            Some(battle) => (battle.turns_taken() + 1).to_string(),
            None => "0".to_owned(),
        }
    }
}

fn steps_of<'a>(transcript: &'a Transcript, mistakes: &'a [Mistake], lang: Lang) -> Option<Vec<Step<'a>>> {
    let (mut view, mut steps) = (View::new(transcript.info.clone())?, Vec::new());
    for (seq, (events_before, event)) in (1..).zip(transcript.events.iter().enumerate()) {
        if events_before == 0
            || matches!(event, Event::Attacked(_) | Event::Switched { .. } | Event::Stats(_))
        {
            steps.push(Step {
                events_before,
                battle: view.game().battle().cloned(),
                exchange: transcript
                    .exchanges
                    .iter()
                    .find(|exchange| exchange.events_before == events_before),
                mistake: mistakes.iter().find(|mistake| mistake.decision.events_before == events_before),
                story: Vec::new(),
            });
        }
        view.follow(Numbered { event: event.clone(), seq }).ok()?;
        steps.last_mut()?.story.extend(story::event_line(lang, &view));
    }
    Some(steps)
}

fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn team(lang: Lang, trainer: &Treinador, gallery: &mut Gallery) -> Markup {
    html! {
        div {
            h4 { (trainer.name()) }
            ul {
                @for (slot, pokemon) in trainer.team().members() {
                    @let element = match pokemon.element() {
                        Element::Water => "water",
                        Element::Fire => "fire",
                        Element::Grass => "grass",
                    };
                    @let share = (u32::from(pokemon.hp()) * 100).div_ceil(pokemon.max_hp().max(1).into());
                    li class={ (element) @if pokemon.has_fainted() { " out" } } style={ "--hp:" (share) }
                        aria-current=[(slot == trainer.active_slot()).then_some("true")] {
                        svg { use href={ "#c" (gallery.number_of(pokemon.species())) } {} }
                        b { (slot) " " (pokemon.name()) }
                        i { (lang.text(ElementName(pokemon.element()))) }
                        (pokemon.hp()) "/" (pokemon.max_hp())
                    }
                }
            }
        }
    }
}

/// The creatures of a page. Each is drawn once, however many steps show it.
#[derive(Default)]
pub struct Gallery(Vec<Species>);

impl Gallery {
    fn number_of(&mut self, species: &Species) -> usize {
        self.0.iter().position(|known| known == species).unwrap_or_else(|| {
            self.0.push(species.clone());
            self.0.len() - 1
        })
    }

    pub fn draw(&self) -> Markup {
        html! {
            svg.gallery aria-hidden="true" {
                @for (number, species) in self.0.iter().enumerate() {
                    symbol id={ "c" (number) } { (PreEscaped(portrait::as_svg(&Creature::of(&species.name, species.element)))) }
                }
            }
        }
    }
}
