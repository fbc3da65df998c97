//! The report as one HTML file that works offline.

use std::io::{self, Write};

use crate::model::records::Report;

pub fn write(_report: &Report, _out: &mut dyn Write) -> io::Result<()> {
    Ok(())
}
