//! The arena client.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> std::io::Result<()> {
    Ok(())
}
