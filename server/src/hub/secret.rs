use rand::TryRng;
use rand::rngs::{SysError, SysRng};

/// 128 bits from the system's generator, in hexadecimal. No seed has any say in it.
pub fn generate() -> Result<String, SysError> {
    let mut bytes = [0; 16];
    SysRng.try_fill_bytes(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
