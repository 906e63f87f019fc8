//! How large a class's list may be.

pub const MAX_MIB: u64 = 1;
/// For the file, and for a workbook's sheet once it is text.
pub const MAX_BYTES: usize = (MAX_MIB as usize) << 20;
pub const MAX_STUDENTS: usize = 500;
pub const MAX_FULL_NAME_CHARS: usize = 100;
pub const MAX_NUMBER_CHARS: usize = 40;
/// A gradebook of 500 students and 100 columns takes about half of this.
pub const MAX_UNPACKED_MIB: usize = 16;
/// A workbook's later sheets are not looked at.
pub const MAX_SHEETS: usize = 10;
