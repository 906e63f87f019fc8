//! A creature as an SVG picture: its pixels, rounded and shaded, and a face.
//!
//! Nothing in it moves. A picture may have no style of its own under the page's policy, so it could not obey reduced
//! motion. The page lays the eyelids over it instead.

use std::collections::BTreeSet;

use crate::web::creature::{Creature, SIZE, Temper};

const INK: &str = "#1d1530";
/// The picture has a margin for its outline. Whole numbers are the middles of pixels.
const SIDE: usize = SIZE + 2;

pub fn as_svg(creature: &Creature) -> String {
    picture(&figure(creature))
}

/// With two more views, out of sight below the first: `#shut` and `#tired` show only the eyelids.
pub fn with_eyelids(creature: &Creature) -> String {
    let skin = as_rgb(creature.skin, LIT);
    let view = |id: &str, down: usize, lid: &str| {
        let lids = on_each_eye(creature, lid);
        let top = down as f32 - 1.5;
        format!(
            r#"<view id="{id}" viewBox="-1.5 {top} {SIDE} {SIDE}"/><g transform="translate(0 {down})" fill="{skin}">{lids}</g>"#
        )
    };
    let shut = format!(r#"<circle r="1.1"/><path d="M-.8 0q.8 .7 1.6 0" stroke="{INK}"/>"#);
    let tired = format!(r#"<path d="M-.95 0a.95 .95 0 0 1 1.9 0z" stroke="{INK}"/>"#);
    picture(&(figure(creature) + &view("shut", 100, &shut) + &view("tired", 200, &tired)))
}

fn picture(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.5 -1.5 {SIDE} {SIDE}" stroke-width=".25" stroke-linecap="round" stroke-linejoin="round">{content}</svg>"#
    )
}

fn figure(creature: &Creature) -> String {
    let colour_at = |x: usize, y: usize| *creature.rows.get(y)?.get(x)?;
    let is_face = |x, y| creature.eyes.contains(&(x, y)) || creature.mouth.contains(&(x, y));
    let whole = shape(|x, y| colour_at(x, y).is_some() || is_face(x, y));
    let mut layers = format!(r#"<path d="{whole}" stroke="{INK}" stroke-width="1.9"/>"#);
    layers += &shaded(&whole, creature.skin);
    let others: BTreeSet<_> =
        creature.rows.iter().flatten().flatten().filter(|&&it| it != creature.skin).collect();
    for &colour in others {
        layers += &shaded(&shape(|x, y| colour_at(x, y) == Some(colour)), colour);
    }
    layers + &face(creature)
}

/// A path that joins the middles of neighbouring pixels. A thick round line along it leaves no steps.
fn shape(has: impl Fn(usize, usize) -> bool) -> String {
    let mut path = String::new();
    for (x, y) in (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y))) {
        let square = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let corners: Vec<_> =
            square.iter().filter(|&&(x, y)| has(x, y)).map(|(x, y)| format!("{x} {y}")).collect();
        if !corners.is_empty() {
            path += &format!("M{}z", corners.join(" "));
        }
    }
    path
}

const LIT: f32 = 1.15;
const IN_SHADOW: f32 = 0.8;

/// The shape in shadow, and over it a thinner one, moved towards the light.
fn shaded(path: &str, colour: u8) -> String {
    let (dark, light) = (as_rgb(colour, IN_SHADOW), as_rgb(colour, LIT));
    format!(
        r#"<path d="{path}" fill="{dark}" stroke="{dark}" stroke-width="1.2"/><path d="{path}" fill="{light}" stroke="{light}" stroke-width=".7" transform="translate(.15 -.2)"/>"#
    )
}

fn face(creature: &Creature) -> String {
    let eye = format!(
        r##"<circle r=".9" fill="#fff" stroke="{INK}" stroke-width=".16"/><circle cx=".22" r=".55" fill="{INK}"/><circle cx=".4" cy="-.22" r=".2" fill="#fff"/>"##
    );
    let temper = match creature.temper {
        Temper::Calm => String::new(),
        Temper::Fierce => format!(r#"<path d="M-.9-1.2 .9-.65" stroke="{INK}" stroke-width=".45"/>"#),
        Temper::Sweet => r##"<ellipse cx="-.4" cy="1.25" rx=".6" ry=".3" fill="#ff9db8"/>"##.to_owned(),
    };
    let mut face = on_each_eye(creature, &(eye + &temper));
    if let Some(&(x, y)) = creature.mouth.first() {
        let width = creature.mouth.len() as f32;
        let (left, top, middle) = (x as f32 - 0.5, y as f32 - 0.25, width / 2.0);
        face +=
            &format!(r##"<path d="M{left} {top}q{middle} 1.7 {width} 0z" fill="#8c1d3f" stroke="{INK}"/>"##);
    }
    face
}

/// An eye may be two pixels tall.
fn on_each_eye(Creature { eyes, .. }: &Creature, drawing: &str) -> String {
    let mut drawn = String::new();
    for &(x, y) in eyes.iter().filter(|&&(x, y)| !eyes.contains(&(x, y - 1))) {
        let (middle, height) =
            if eyes.contains(&(x, y + 1)) { (y as f32 + 0.4, 1.25) } else { (y as f32, 1.0) };
        drawn += &format!(r#"<g transform="translate({x} {middle}) scale(1 {height})">{drawing}</g>"#);
    }
    drawn
}

/// A terminal's colours 16 to 231 are a cube with these six levels of red, green and blue.
fn as_rgb(colour: u8, brightness: f32) -> String {
    const LEVELS: [f32; 6] = [20.0, 95.0, 135.0, 175.0, 215.0, 255.0];
    let index = usize::from(colour.saturating_sub(16));
    let [red, green, blue] = [36, 6, 1].map(|step| (LEVELS[index / step % 6] * brightness) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
