//! Reading and writing the user's files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crate::failure::Failure;

/// Opens a text file, or standard input for `-`. A byte-order mark is dropped, and UTF-16 is decoded.
pub fn open_text(path: &Path) -> Result<Box<dyn BufRead>, Failure> {
    let failed = |error| cannot("read", path, error);
    let mut source: Box<dyn BufRead> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path).map_err(failed)?))
    };
    // The decoder waits for three bytes, which a program that asks and then listens may never send.
    // So text that cannot start with a mark goes round it.
    Ok(match source.fill_buf().map_err(failed)?.first() {
        None => Box::new(io::empty()),
        Some(byte) if byte.is_ascii() => source,
        Some(_) => {
            let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
            let decoded = decoder.utf8_passthru(true).strip_bom(true).build(source);
            Box::new(BufReader::new(decoded))
        }
    })
}

/// The whole of a text file, which is refused once it passes `max_bytes`.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let mut limited = open_text(path)?.take((max_bytes as u64).saturating_add(1));
    limited
        .read_to_end(&mut bytes)
        .map_err(|error| cannot("read", path, error))?;
    if bytes.len() > max_bytes {
        return Err(cannot(
            "read",
            path,
            format!("it is over the limit of {max_bytes} bytes"),
        ));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        cannot(
            "read",
            path,
            format!("line {line} is not UTF-8 text; save the file as UTF-8"),
        )
    })
}

/// Fails now if `path` cannot be written later, so that a long run is not lost to a typing mistake.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(cannot("write", path, "it is a folder"));
    }
    temporary_beside(path)
        .map(drop)
        .map_err(|error| cannot("write", path, error.kind()))
}

/// Replaces `path` in one step, so that a reader or a crash never sees half a file.
pub fn write_atomically(path: &Path, contents: &str) -> Result<(), Failure> {
    let write = || -> io::Result<()> {
        // A device or a pipe, such as /dev/null, must be written to and not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, contents);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut file = temporary_beside(&target)?;
        file.write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    write().map_err(|error| cannot("write", path, error.kind()))
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    // Created the ordinary way, since a temporary file would otherwise be private to its owner.
    tempfile::Builder::new()
        .prefix(".misere-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| {
            File::create_new(path)
        })
}

/// The error for a file that could not be read or written.
pub fn cannot(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!("cannot {verb} {}: {cause}", path.display()))
}
