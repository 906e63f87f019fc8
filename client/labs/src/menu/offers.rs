//! The values that a menu offers under a question.

use crate::name::key_of;

/// With more offers than this, typing one is quicker than reading them.
const MOST_SHOWN: usize = 60;

pub struct Offer {
    value: String,
    /// Such as the student's name, when the value is an enrolment number.
    description: Option<String>,
}

impl Offer {
    pub fn new(value: impl ToString) -> Offer {
        Offer { value: value.to_string(), description: None }
    }

    pub fn described(value: impl ToString, description: impl ToString) -> Offer {
        Offer { value: value.to_string(), description: Some(description.to_string()) }
    }

    fn is_described_as(&self, typed: &str) -> bool {
        self.description.as_ref().is_some_and(|description| key_of(description) == key_of(typed))
    }
}

pub struct OfferList {
    offers: Vec<Offer>,
    /// Offers are numbered from 1, unless a value is itself a number: then "2" would have two meanings.
    is_numbered: bool,
}

impl OfferList {
    pub fn new(offers: Vec<Offer>) -> OfferList {
        let has_number = offers.iter().any(|offer| offer.value.parse::<u64>().is_ok());
        OfferList { offers, is_numbered: !has_number }
    }

    pub fn is_empty(&self) -> bool {
        self.offers.is_empty()
    }

    /// Each offer's label in a menu, with a line that means it.
    pub fn labels_and_lines(&self) -> impl Iterator<Item = (String, String)> {
        self.offers.iter().map(|offer| match &offer.description {
            Some(description) => (format!("{description} ({})", offer.value), offer.value.clone()),
            None => (offer.value.clone(), offer.value.clone()),
        })
    }

    pub fn rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for (index, offer) in self.offers.iter().take(MOST_SHOWN).enumerate() {
            let row = if self.is_numbered {
                format!("{} - {}", index + 1, offer.value)
            } else if let Some(description) = &offer.description {
                format!("{} - {description}", offer.value)
            } else {
                offer.value.clone()
            };
            rows.push(row);
        }
        if self.offers.len() > MOST_SHOWN {
            rows.push(format!("… +{}", self.offers.len() - MOST_SHOWN));
        }
        rows
    }

    /// A line may pick an offer by its number, or by a description that no other has. Any other line is the
    /// value itself.
    pub fn value_meant_by(&self, line: String) -> String {
        if self.is_numbered
            && let Ok(number) = line.parse::<usize>()
            && (1..=self.offers.len()).contains(&number)
        {
            return self.offers[number - 1].value.clone();
        }
        let described: Vec<_> = self.offers.iter().filter(|offer| offer.is_described_as(&line)).collect();
        match described[..] {
            [only] => only.value.clone(),
            _ => line,
        }
    }
}
