/// What a finished match adds to one player's record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub won: bool,
    pub points: u32,
}
