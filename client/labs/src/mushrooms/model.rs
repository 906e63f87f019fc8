//! Mushrooms, the agents that try them, and the simulator that owns both.

use std::collections::BTreeMap;

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use crate::file::Storable;
use crate::name::Name;
use crate::refusal::Result;
use crate::registry::{Registry, impl_entry};

const FULL_VITALITY: u8 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mushroom {
    Common,
    #[serde(rename = "1-up")]
    OneUp,
    Poison,
    Super,
    Mega,
    Mini,
    Propeller,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Changes the height by this percentage.
    Grow(i16),
    Heal,
    HalveVitality,
    Fly,
}

impl Mushroom {
    pub fn effect(self) -> Effect {
        match self {
            Mushroom::Common => Effect::Grow(50),
            Mushroom::OneUp => Effect::Heal,
            Mushroom::Poison => Effect::HalveVitality,
            Mushroom::Super => Effect::Grow(100),
            Mushroom::Mega => Effect::Grow(1000),
            Mushroom::Mini => Effect::Grow(-50),
            Mushroom::Propeller => Effect::Fly,
        }
    }
}

/// Always finite, and above 0.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Height(f64);

impl Height {
    pub fn new(value: f64) -> Result<Height> {
        if value.is_finite() && value > 0.0 { Ok(Height(value)) } else { Err(Text::BadHeight.into()) }
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub name: Name,
    pub height: Height,
    pub vitality: u8,
    pub flies: bool,
}

impl Agent {
    /// The agent as `effect` would leave it.
    fn after(&self, effect: Effect) -> Result<Agent> {
        let mut agent = self.clone();
        match effect {
            Effect::Grow(percent) => {
                agent.height = Height::new(self.height.get() * (1.0 + f64::from(percent) / 100.0))?
            }
            Effect::Heal => agent.vitality = FULL_VITALITY,
            Effect::HalveVitality => agent.vitality /= 2,
            Effect::Fly => agent.flies = true,
        }
        Ok(agent)
    }
}

impl_entry!(Agent);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Simulator {
    pub is_on: bool,
    stock: BTreeMap<Mushroom, u64>,
    pub agents: Registry<Agent>,
}

impl Simulator {
    pub fn stock(&self, kind: Mushroom) -> u64 {
        self.stock.get(&kind).copied().unwrap_or(0)
    }

    pub fn add_stock(&mut self, kind: Mushroom, count: u64) -> Result<()> {
        let total = self.stock(kind).checked_add(count).ok_or(Text::StockFull)?;
        self.stock.insert(kind, total);
        Ok(())
    }

    pub fn correct_stock(&mut self, kind: Mushroom, count: u64) {
        self.stock.insert(kind, count);
    }

    pub fn add_agent(&mut self, name: Name, height: Height) -> Result<&Agent> {
        self.agents.add(Agent { name, height, vitality: FULL_VITALITY, flies: false })
    }

    /// Uses up one mushroom on an agent. A refused test uses none.
    pub fn test(&mut self, kind: Mushroom, agent: &str) -> Result<&Agent> {
        let (id, agent) = self.agents.find(agent)?;
        if !self.is_on {
            return Err(Text::SimulatorOff.into());
        }
        let left = self.stock(kind).checked_sub(1).ok_or(Text::OutOfStock)?;
        let changed = agent.after(kind.effect())?;
        self.stock.insert(kind, left);
        self.agents.put(id, changed)
    }
}

impl Storable for Simulator {
    const NAME: &str = "mushrooms";

    fn keeps_rules(&self) -> bool {
        let is_valid =
            |agent: &Agent| Height::new(agent.height.get()).is_ok() && agent.vitality <= FULL_VITALITY;
        self.agents.keeps_rules() && self.agents.values().all(is_valid)
    }
}
