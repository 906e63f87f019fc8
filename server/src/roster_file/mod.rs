//! A host's roster file.
pub fn read(_path: &std::path::Path) -> Result<Vec<batalha_protocol::battle::Species>, String> {
    Err(String::new())
}
