//! The steps of unfinished matches.
//!
//! The steps of one commit share a row, which goes once every match in it has ended. With a row a step, the end
//! of a match would dirty a page for each of its moves.
//!
//! In a row, a step is the line `[match, mover, secret move, number of events]` and then its events, as sent.

use std::collections::BTreeMap;

use batalha_protocol::{MatchId, Move, Seat, write_line};
use rusqlite::Connection;

/// A commit with more bytes of steps than this has several rows, since SQLite makes two copies of each.
const FULL_ROW: usize = 64 * 1024;

/// The row that holds a step.
pub type RowId = i64;

/// One move or drop-out. Retracing a match's steps gives its game, its log and its request ids.
pub struct Step<Lines = String> {
    /// The seat that answered its request.
    pub mover: Option<Seat>,
    /// Its move, if that made no event yet.
    pub secret: Option<Move>,
    /// The events, as sent.
    pub lines: Lines,
}

#[derive(Default)]
pub struct Journal {
    /// The row that `pending` will be.
    next_row: RowId,
    pending: Vec<u8>,
    /// How many steps of unfinished matches each row holds.
    in_use: BTreeMap<RowId, u32>,
}

impl Journal {
    /// Reads the journal, and gives `keep` each step. It says whether that step's match is unfinished.
    ///
    /// A row that makes no sense is logged and stays as it is. The steps that can be read in it still count.
    pub fn load(
        db: &Connection,
        mut keep: impl FnMut(MatchId, RowId, Step) -> bool,
    ) -> rusqlite::Result<Journal> {
        let mut journal = Journal::default();
        let mut query = db.prepare("SELECT id, CAST(lines AS BLOB) FROM steps ORDER BY id")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let row_id: RowId = row.get(0)?;
            let (steps, is_whole) = parse_steps(&String::from_utf8_lossy(row.get_ref(1)?.as_blob()?));
            for (id, step) in steps {
                if keep(id, row_id, step) {
                    *journal.in_use.entry(row_id).or_default() += 1;
                }
            }
            if !is_whole || !journal.in_use.contains_key(&row_id) {
                tracing::warn!(
                    "row {row_id} of the stored steps is damaged; its matches lose the moves in it"
                );
                *journal.in_use.entry(row_id).or_default() += 1;
            }
            journal.next_row = row_id.saturating_add(1);
        }
        Ok(journal)
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn is_row_full(&self) -> bool {
        self.pending.len() >= FULL_ROW
    }

    pub fn add(&mut self, id: MatchId, step: &Step<&[u8]>) -> RowId {
        let events = step.lines.iter().filter(|&&byte| byte == b'\n').count();
        write_line(&mut self.pending, &(id, step.mover, &step.secret, events));
        self.pending.extend_from_slice(step.lines);
        *self.in_use.entry(self.next_row).or_default() += 1;
        self.next_row
    }

    /// Lets go of a finished match's steps, and returns the rows that nobody needs now.
    pub fn release(&mut self, steps: &[RowId]) -> Vec<RowId> {
        let mut unused = Vec::new();
        for &row in steps {
            if let Some(count) = self.in_use.get_mut(&row) {
                *count -= 1;
                if *count == 0 {
                    self.in_use.remove(&row);
                    unused.push(row);
                }
            }
        }
        unused
    }

    /// The row that is still to be written, unless all its matches have ended since.
    pub fn take_row(&mut self) -> Option<(RowId, Vec<u8>)> {
        let (id, lines) = (self.next_row, std::mem::take(&mut self.pending));
        if !self.in_use.contains_key(&id) {
            return None;
        }
        self.next_row = id.saturating_add(1);
        Some((id, lines))
    }
}

/// The steps in a row, and whether they are all of it.
fn parse_steps(row: &str) -> (Vec<(MatchId, Step)>, bool) {
    let (mut steps, mut is_whole) = (Vec::new(), true);
    let mut lines = row.split_inclusive('\n').peekable();
    while let Some(heading) = lines.next() {
        let Ok((id, mover, secret, events)) = serde_json::from_str::<(_, _, _, usize)>(heading) else {
            is_whole = false;
            continue;
        };
        let mut step = Step { mover, secret, lines: String::new() };
        // No event looks like a heading, so a step that is cut short does not take the next one with it.
        while step.lines.lines().count() < events
            && let Some(line) = lines.next_if(|line| !line.starts_with('['))
        {
            step.lines += line;
        }
        if step.lines.matches('\n').count() != events {
            is_whole = false;
            // No rules accept this, so its match is set aside rather than taken a move back.
            step.lines += "cut short\n";
        }
        steps.push((id, step));
    }
    (steps, is_whole)
}
