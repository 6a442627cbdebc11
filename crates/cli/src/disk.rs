//! The files that the readers open.

use std::fs::File;
use std::io;
use std::path::Path;

use numball_formats::input::{self, Opened, Source};

pub struct Disk;

impl Source for Disk {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        if name == Path::new("-") {
            return Ok(Opened { reader: Box::new(io::stdin()), size: None });
        }
        let file = File::open(name)?;
        Ok(Opened { size: Some(file.metadata()?.len()), reader: Box::new(file) })
    }
}

pub fn read_stored(path: &Path) -> io::Result<Vec<u8>> {
    input::read_stored(&Disk, path).map_err(|error| match error.io_error() {
        Some(cause) => io::Error::new(cause.kind(), cause.to_string()),
        None => io::Error::other(error.cause()),
    })
}
