//! Generated input of the library.

pub fn generate(_out_dir: &std::path::Path) -> crate::Outcome {
    Ok(())
}
