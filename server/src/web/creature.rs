//! An original creature for any species, put together from the parts that its name and its element pick. The terminal
//! and the page draw the same one.

use batalha_protocol::Name;
use batalha_protocol::battle::Element;

const PARTS: &str = include_str!("creature.txt");
/// In pixels, each way.
pub const SIZE: usize = 14;
/// The rows above a body, which are for its crest.
const HEADROOM: usize = 3;

/// The skin, the pale parts and the element's colour, among a terminal's 256.
fn palettes(element: Element) -> [[u8; 3]; 4] {
    match element {
        Element::Water => [[32, 117, 26], [37, 152, 27], [62, 147, 38], [67, 152, 39]],
        Element::Fire => [[166, 222, 196], [160, 216, 208], [130, 221, 202], [168, 223, 202]],
        Element::Grass => [[64, 186, 34], [35, 151, 28], [100, 186, 28], [29, 150, 70]],
    }
}

/// Its colours are among a terminal's 256.
pub struct Creature {
    /// The colour of each pixel, by row. The eyes and the mouth are holes.
    pub rows: [[Option<u8>; SIZE]; SIZE],
    pub skin: u8,
    /// The column and the row of each of their pixels.
    pub eyes: Vec<(usize, usize)>,
    pub mouth: Vec<(usize, usize)>,
    pub temper: Temper,
}

/// What its face says, where there is room to draw one.
#[derive(Clone, Copy)]
pub enum Temper {
    Calm,
    Fierce,
    Sweet,
}

impl Creature {
    pub fn of(name: &Name, element: Element) -> Creature {
        let mut genes = genes_of(name.folded().as_str());
        let mut pick = |count: usize| {
            let gene = genes % count;
            genes /= count;
            gene
        };
        let kind = match element {
            Element::Water => "water",
            Element::Fire => "fire",
            Element::Grass => "grass",
        };
        let [body, crest, tail] =
            ["body".to_owned(), format!("{kind} crest"), format!("{kind} tail")].map(|paragraph| {
                let mut parts = parts_named(&paragraph);
                parts.swap_remove(pick(parts.len()))
            });
        let [skin, pale, accent] = palettes(element)[pick(4)];
        let spot = [skin, accent][pick(2)];
        let temper = [Temper::Calm, Temper::Fierce, Temper::Sweet][pick(3)];

        let mut rows = [[None; SIZE]; SIZE];
        let mut paint = |part: &[&str], top: usize, left: usize| {
            for (y, row) in (top..).zip(part) {
                for (x, symbol) in (left..).zip(row.chars()).filter(|&(_, symbol)| symbol != '.') {
                    rows[y][x] = match symbol {
                        'o' | 'm' => None,
                        '+' => Some(pale),
                        '*' => Some(accent),
                        's' => Some(spot),
                        _ => Some(skin),
                    };
                }
            }
        };
        let ((crest_x, crest_y), (tail_x, tail_y)) = (anchor(&body, 'C'), anchor(&body, 'T'));
        paint(&crest, crest_y + 1 - crest.len(), crest_x - crest[0].len() / 2);
        paint(&tail, tail_y + 1 - tail.len(), tail_x.saturating_sub(tail[0].len()));
        paint(&body, HEADROOM, 0);
        Creature { rows, skin, eyes: places(&body, 'o'), mouth: places(&body, 'm'), temper }
    }
}

/// A number that is the same for a name in every release. `SEED` gives the built-in species different bodies.
fn genes_of(name: &str) -> usize {
    const SEED: u32 = 179;
    let hash = name.bytes().fold(SEED, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    // The low bits of this hash (FNV) depend only on the low bits of the letters.
    (hash >> 8) as usize
}

/// The parts in one paragraph of the sheet, each as its rows.
fn parts_named(kind: &str) -> Vec<Vec<&'static str>> {
    let rows = PARTS.lines().skip_while(|&line| line != kind).skip(1).take_while(|line| !line.is_empty());
    let mut parts: Vec<Vec<&str>> = Vec::new();
    for row in rows {
        parts.resize(row.split_whitespace().count(), Vec::new());
        parts.iter_mut().zip(row.split_whitespace()).for_each(|(part, piece)| part.push(piece));
    }
    parts
}

/// Each column and row of the picture at which `body` has `mark`.
fn places(body: &[&str], mark: char) -> Vec<(usize, usize)> {
    (HEADROOM..).zip(body).flat_map(|(y, row)| row.match_indices(mark).map(move |(x, _)| (x, y))).collect()
}

fn anchor(body: &[&str], mark: char) -> (usize, usize) {
    places(body, mark).pop().unwrap_or((SIZE / 2, SIZE / 2))
}

#[cfg(test)]
mod tests {
    use batalha_protocol::battle::{RosterKind, Species};
    use batalha_rules::battle::Roster;

    use super::*;

    fn shape(species: &Species) -> Vec<bool> {
        Creature::of(&species.name, species.element).rows.as_flattened().iter().map(Option::is_some).collect()
    }

    #[test]
    fn no_two_built_in_species_have_one_shape() {
        let roster = Roster::built_in(RosterKind::Full).unwrap();
        let shapes: std::collections::HashSet<_> = roster.species().iter().map(shape).collect();
        assert_eq!(shapes.len(), 12);
    }

    #[test]
    fn every_part_fits_every_body_and_gets_used() {
        for element in [Element::Water, Element::Fire, Element::Grass] {
            let species = |number| Species {
                name: Name::sanitized(&format!("Saci {number}")),
                element,
                hp: 1,
                attack: 1,
                defense: 1,
            };
            let shapes: std::collections::HashSet<_> =
                (0..1500).map(|number| shape(&species(number))).collect();
            assert_eq!(shapes.len(), 8 * 4 * 3);
        }
    }
}
