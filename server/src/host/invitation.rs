//! An invitation: the one word that says who a server is, how to reach it, and the secret that lets a friend in.
//!
//! After `batalha:` come these bytes, in base 32: the format, the key, the secret, the way, and a checksum.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use batalha_protocol::invitation::PREFIX;
use batalha_words::{InvitationText, Sentence};
use data_encoding::BASE32_NOPAD;
use sha2::{Digest, Sha256};

const FORMAT: u8 = 1;
const MOST_CHARACTERS: usize = 200;
const CHECKSUM: usize = 4;
/// What is left for a relay's URL or for addresses. Each character holds five bits.
const ROOM: usize = (MOST_CHARACTERS - PREFIX.len()) * 5 / 8 - (1 + 32 + size_of::<Secret>() + 1 + CHECKSUM);
/// So many characters tell servers apart, and end long before the secret.
const SHOWN: usize = PREFIX.len() + 8;

// The byte that says which kind of way follows.
const PUBLIC_RELAYS: u8 = 0;
const OWN_RELAY: u8 = 1;
const NO_RELAY: u8 = 2;

pub type Secret = [u8; 16];

/// Its `Display` and its `Debug` leave the secret out.
#[derive(Clone, PartialEq, Eq)]
pub struct Invitation {
    /// The public half. Only the server that has the other half can answer.
    pub key: [u8; 32],
    pub secret: Secret,
    pub relay: Relay,
    /// Where the server is, if there is no relay to find it by.
    pub addresses: Vec<SocketAddr>,
}

/// Where two machines meet, and what carries their packets if they cannot reach each other.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Relay {
    /// Any of iroh's. None is named, because the server moves to whichever is nearest.
    #[default]
    Public,
    Own(String),
    Off,
}

impl Invitation {
    /// The whole of it, with the secret. It holds as many of the addresses as fit.
    pub fn word(&self) -> String {
        let way = match &self.relay {
            Relay::Public => vec![PUBLIC_RELAYS],
            Relay::Own(url) => [&[OWN_RELAY], url.as_bytes()].concat(),
            Relay::Off => [vec![NO_RELAY], pack(&self.addresses)].concat(),
        };
        seal(&[&[FORMAT][..], &self.key, &self.secret, &way].concat())
    }

    fn from_fields(bytes: &[u8]) -> Option<Invitation> {
        let (&key, rest) = bytes.split_first_chunk()?;
        let (&secret, way) = rest.split_first_chunk()?;
        let (relay, addresses) = match way {
            [PUBLIC_RELAYS] => (Relay::Public, Vec::new()),
            [OWN_RELAY, url @ ..] => (Relay::own(str::from_utf8(url).ok()?).ok()?, Vec::new()),
            [NO_RELAY, addresses @ ..] => (Relay::Off, unpack(addresses)?),
            _ => return None,
        };
        Some(Invitation { key, secret, relay, addresses })
    }
}

/// It takes what a chat program or a terminal makes of one: capitals, quotes, a full stop, a broken line, and the
/// words around it.
impl FromStr for Invitation {
    type Err = Sentence;

    fn from_str(typed: &str) -> Result<Invitation, Sentence> {
        match unseal(typed).as_deref() {
            Some([FORMAT, fields @ ..]) => Invitation::from_fields(fields),
            Some([_, ..]) => return Err(InvitationText::LaterInvitation.into()),
            _ => None,
        }
        .ok_or(InvitationText::BrokenInvitation.into())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.SHOWN$}...", self.word())
    }
}

impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Relay {
    fn own(url: &str) -> Result<Relay, Sentence> {
        let is_a_site = url.parse::<hyper::Uri>().is_ok_and(|url| {
            matches!(url.scheme_str(), Some("http" | "https"))
                && url.host().is_some_and(|host| !host.is_empty())
        });
        match url.len() {
            _ if !is_a_site => Err(InvitationText::NotARelay.into()),
            0..=ROOM => Ok(Relay::Own(url.to_owned())),
            _ => Err(InvitationText::RelayTooLong(ROOM).into()),
        }
    }
}

impl FromStr for Relay {
    type Err = Sentence;

    fn from_str(typed: &str) -> Result<Relay, Sentence> {
        if typed.eq_ignore_ascii_case("off") { Ok(Relay::Off) } else { Relay::own(typed) }
    }
}

fn seal(bytes: &[u8]) -> String {
    let sealed = [bytes, &Sha256::digest(bytes)[..CHECKSUM]].concat();
    format!("{PREFIX}{}", BASE32_NOPAD.encode(&sealed).to_ascii_lowercase())
}

/// A space may be a broken line or the end of the word, and only the checksum tells which.
fn unseal(typed: &str) -> Option<Vec<u8>> {
    for rest in typed.to_ascii_lowercase().split(PREFIX).skip(1) {
        let mut letters = String::new();
        for piece in rest.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()) {
            letters += piece;
            if PREFIX.len() + letters.len() > MOST_CHARACTERS {
                break;
            } else if let Some(bytes) = checked(&letters) {
                return Some(bytes);
            }
        }
    }
    None
}

fn checked(letters: &str) -> Option<Vec<u8>> {
    let sealed = BASE32_NOPAD.decode(letters.to_ascii_uppercase().as_bytes()).ok()?;
    let (bytes, checksum) = sealed.split_last_chunk::<CHECKSUM>()?;
    Sha256::digest(bytes).starts_with(checksum).then(|| bytes.to_vec())
}

/// Each address is the length of its IP, its IP and its port.
fn pack(addresses: &[SocketAddr]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for address in addresses {
        let ip = match address.ip() {
            IpAddr::V4(ip) => ip.octets().to_vec(),
            IpAddr::V6(ip) => ip.octets().to_vec(),
        };
        let packed = [&[ip.len() as u8][..], &ip, &address.port().to_be_bytes()].concat();
        if bytes.len() + packed.len() <= ROOM {
            bytes.extend(packed);
        }
    }
    bytes
}

fn unpack(mut bytes: &[u8]) -> Option<Vec<SocketAddr>> {
    let mut addresses = Vec::new();
    while let [length, rest @ ..] = bytes {
        let (ip, rest) = rest.split_at_checked((*length).into())?;
        let ip = <[u8; 4]>::try_from(ip).map(IpAddr::from).or(<[u8; 16]>::try_from(ip).map(IpAddr::from));
        let (&port, rest) = rest.split_first_chunk()?;
        addresses.push(SocketAddr::new(ip.ok()?, u16::from_be_bytes(port)));
        bytes = rest;
    }
    Some(addresses)
}

#[cfg(test)]
mod tests {
    use batalha_protocol::invitation::is_meant;
    use batalha_words::Lang;

    use super::*;

    const WORD: &str =
        "batalha:ahlvvgabqkyqvn6vjp7nhslea45a5yls6pnkmizfv4bbu2hxa5iruaabaibqibiga4eascqlbqgq4dya3h2ph5q";

    fn refusal<T: FromStr<Err = Sentence> + fmt::Debug>(typed: &str) -> String {
        Lang::En.text(&typed.parse::<T>().unwrap_err())
    }

    #[test]
    fn every_cut_and_every_wrong_letter_is_refused_as_such() {
        let word = WORD;
        for at in PREFIX.len()..word.len() {
            let other = if &word[at..=at] == "a" { "b" } else { "a" };
            let (start, rest) = (&word[..at], &word[at + 1..]);
            for broken in [
                start.to_owned(),
                [start, rest].concat(),
                [start, other, rest].concat(),
                [start, "é", rest].concat() + "a",
            ] {
                assert!(
                    is_meant(&broken) && refusal::<Invitation>(&broken).contains("cut short"),
                    "{broken}"
                );
            }
        }
    }

    #[test]
    fn what_chats_and_terminals_do_to_it_is_forgiven() {
        let (word, (start, end)) = (WORD, WORD.split_at(50));
        for typed in [
            word.to_uppercase(),
            format!(" “{word}”. "),
            format!("`batalha join {word}`"),
            format!("{start}\n  {end}"),
            format!("oi! batalha join {word} vem logo"),
            format!("bora pra batalha: {start}\n{end}, é a última batalha: vem!"),
        ] {
            assert_eq!(typed.parse::<Invitation>().unwrap().word(), word);
        }
    }

    #[test]
    fn a_later_format_is_told_from_a_broken_word() {
        assert!(refusal::<Invitation>(&seal(&[2; 60])).contains("later version"));
        assert!(refusal::<Invitation>(&seal(&[1; 40])).contains("cut short"));
    }

    #[test]
    fn the_longest_fit_and_a_longer_url_is_refused() {
        let (short, url): (Invitation, _) = (WORD.parse().unwrap(), format!("{:a<ROOM$}", "https://"));
        let longest = Invitation { relay: url.parse().unwrap(), ..short.clone() };
        assert_eq!((longest.word().len(), longest.word().parse().ok()), (MOST_CHARACTERS, Some(longest)));
        assert!(refusal::<Relay>(&(url + "a")).contains("up to 66 characters"));
        assert!(refusal::<Relay>("relay.example.org").contains("such as https://"));

        let addresses = (1..=30).map(|last| ([192, 0, 2, last], 9).into()).collect::<Vec<_>>();
        let crowded = Invitation { relay: Relay::Off, addresses: addresses.clone(), ..short };
        assert_eq!(crowded.word().parse::<Invitation>().unwrap().addresses, addresses[..9]);
    }

    #[test]
    fn it_is_shown_without_its_secret() {
        let invitation: Invitation = WORD.parse().unwrap();
        assert_eq!(format!("{invitation} {invitation:?}"), format!("{0}... {0}...", &WORD[..16]));
        assert_eq!(&*crate::secret::hide_in(format!("hi {}", WORD).as_bytes()), "hi batalha:...");
    }
}
