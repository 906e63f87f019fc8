//! Tokens and keys.

use std::path::Path;

use batalha_protocol::{ErrorCode, Refusal, invitation};
use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest as _, Sha256};

/// 128 bits from the system's generator, in hexadecimal. No seed has any say in it.
pub fn generate() -> Result<String, Refusal> {
    Ok(format!("{:032x}", u128::from_le_bytes(generate_bytes()?)))
}

pub fn generate_bytes<const COUNT: usize>() -> Result<[u8; COUNT], Refusal> {
    let mut bytes = [0; COUNT];
    SysRng.try_fill_bytes(&mut bytes).map_err(|error| ErrorCode::ShuttingDown.because(error))?;
    Ok(bytes)
}

/// So many of these ASCII `letters`, from the same generator.
pub fn generate_from(letters: &str, length: usize) -> Result<String, Refusal> {
    let letter = |_| {
        let number = SysRng.try_next_u32().map_err(|error| ErrorCode::ShuttingDown.because(error))?;
        Ok(char::from(letters.as_bytes()[number as usize % letters.len()]))
    };
    (0..length).map(letter).collect()
}

/// All that the server keeps of a secret. A fast hash is enough, since a secret is too random to guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    pub fn of(secret: &str) -> Digest {
        Digest(Sha256::digest(secret).into())
    }
}

/// Lets only its owner read `file`, where the system and the disk have such permissions.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn keep_private(file: &Path) {
    #[cfg(unix)]
    let _ = std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600));
}

/// The start of `line`, fit for a log: any long run of hexadecimal digits may be a secret, and is left out.
pub fn hide_in(line: &[u8]) -> Box<str> {
    // These can look like anything, so nothing is shown from the first of them on.
    const CHOSEN_SECRETS: [&str; 5] = ["password", "host_key", "\"code\"", "\"card\"", invitation::PREFIX];
    const SHORTEST_HIDDEN: usize = 12;
    const MOST_SHOWN: usize = 400;
    let mut shown = Vec::new();
    for run in line.chunk_by(|one, next| one.is_ascii_hexdigit() == next.is_ascii_hexdigit()) {
        let is_secret = run.len() >= SHORTEST_HIDDEN && run[0].is_ascii_hexdigit();
        shown.extend_from_slice(if is_secret { b"..." } else { run });
    }
    shown.truncate(MOST_SHOWN);
    let shown = String::from_utf8_lossy(&shown);
    match CHOSEN_SECRETS
        .iter()
        .filter_map(|field| Some(shown.to_ascii_lowercase().find(field)? + field.len()))
        .min()
    {
        Some(end) => format!("{}...", &shown[..end]).into(),
        None => shown.into(),
    }
}
