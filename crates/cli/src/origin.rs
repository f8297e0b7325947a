//! Finds the inputs that arguments name, and gets their bytes.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use irstat_core::Link;
use memmap2::Mmap;
use walkdir::WalkDir;

const MOST_BYTES: u64 = 2 << 30;
const TOO_LARGE: &str = "this is larger than the limit of 2 GiB for one input";

/// What a folder is searched for. It gives the files of the first kind that it has, so that a
/// build's statistics are not added to its IR. Bitcode is here to get its own message.
const EXTENSIONS: [&str; 6] = ["ll", "wasm", "wat", "stats", "s", "bc"];

/// Where the bytes of an input are to be had.
pub(crate) enum Origin {
    File(PathBuf),
    Standard,
    Link(String),
    /// A part of a folder that could not be listed, and why.
    Unlisted(PathBuf, String),
}

pub(crate) enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Origin {
    pub(crate) fn all(arguments: &[PathBuf]) -> Vec<Self> {
        arguments.iter().flat_map(|argument| Self::named(argument)).collect()
    }

    fn named(path: &Path) -> Vec<Self> {
        match Self::single(path) {
            Self::File(_) if path.is_dir() => Self::in_folder(path),
            origin => vec![origin],
        }
    }

    fn single(path: &Path) -> Self {
        match path.to_str() {
            Some("-") => Self::Standard,
            Some(url) if is_url(url) && !path.exists() => Self::Link(url.to_owned()),
            _ => Self::File(path.to_owned()),
        }
    }

    fn in_folder(folder: &Path) -> Vec<Self> {
        let mut files = Vec::new();
        let mut inputs = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                // The `._name` files that macOS leaves in archives hold no part of the real one.
                Ok(entry) if entry.file_name().as_encoded_bytes().starts_with(b"._") => {}
                Ok(entry) => files.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let reason = error.io_error().map_or(error.to_string(), io::Error::to_string);
                    inputs.push(Self::Unlisted(path, reason));
                }
            }
        }
        let has = |path: &PathBuf, wanted: &str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        match EXTENSIONS.into_iter().find(|wanted| files.iter().any(|path| has(path, wanted))) {
            Some(wanted) => {
                inputs.extend(files.into_iter().filter(|path| has(path, wanted)).map(Self::File))
            }
            None => inputs.push(Self::Unlisted(
                folder.to_owned(),
                "this folder has no .ll, .wasm, .wat or .stats file".to_owned(),
            )),
        }
        inputs
    }

    /// What the arguments name, for the top of a report.
    pub(crate) fn title(arguments: &[PathBuf]) -> String {
        const MOST_NAMES: usize = 3;
        let name = |path: &PathBuf| Self::single(path).name();
        let names: Vec<_> = arguments.iter().take(MOST_NAMES).map(name).collect();
        match arguments.len().saturating_sub(MOST_NAMES) {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Unlisted(path, _) => path.display().to_string(),
            Self::Standard => "<stdin>".to_owned(),
            Self::Link(_) => "<link>".to_owned(),
        }
    }

    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            _ => 0,
        }
    }

    pub(crate) fn read(&self) -> Result<Bytes> {
        match self {
            Self::File(path) => read_file(path),
            Self::Standard => read_stream(io::stdin().lock()),
            Self::Link(url) => {
                // A link that cannot be opened is like a file that cannot be read.
                Link::from_url(url)?;
                let fragment = url.find('#').map_or("", |start| &url[start..]);
                Ok(Bytes::Owned(fragment.into()))
            }
            Self::Unlisted(_, reason) => bail!("{reason}"),
        }
    }
}

fn is_url(argument: &str) -> bool {
    argument.contains("://") || argument.contains("#v1.")
}

fn read_file(path: &Path) -> Result<Bytes> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    ensure!(metadata.len() <= MOST_BYTES, TOO_LARGE);
    if !metadata.is_file() || metadata.len() < 1 << 20 {
        return read_stream(file);
    }
    // SAFETY: sound as long as no other program changes the file during the few milliseconds that it
    // is read, the assumption that every tool which maps its input makes. Copying costs more than
    // counting does.
    #[allow(unsafe_code)]
    let map = unsafe { memmap2::MmapOptions::new().populate().map(&file) };
    map.map(Bytes::Mapped).or_else(|_| read_stream(file))
}

fn read_stream(mut stream: impl Read) -> Result<Bytes> {
    // The last bytes are read apart, or the buffer would double just to be refused.
    let mut bytes = Vec::new();
    let mut last = Vec::new();
    if stream.by_ref().take(MOST_BYTES - 1).read_to_end(&mut bytes)? as u64 == MOST_BYTES - 1 {
        ensure!(stream.take(2).read_to_end(&mut last)? < 2, TOO_LARGE);
    }
    bytes.append(&mut last);
    Ok(Bytes::Owned(bytes))
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}
