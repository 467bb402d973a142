//! The files of a census.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::family::groups;
use super::{CensusError, Entry, Record, Shard};
use crate::certificate::Certificate;
use crate::rules::{Convention, HeapGame};

/// The name and version of the format of the whole folder.
const FORMAT: &str = "misere-census/1";
const MANIFEST: &str = "census.json";
const RESULTS: &str = "results";
const CERTIFICATES: &str = "certificates";
const FAILURES: &str = "failures";

/// A longer code is shortened in the names of its files.
const MAX_NAME_LENGTH: usize = 100;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    convention: Convention,
    shards: usize,
    codes: Vec<String>,
}

/// A folder that holds a census, whole or in part. Several processes may fill one at once.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) games: Vec<HeapGame>,
    pub(super) convention: Convention,
    /// The number of shards in the latest run.
    pub(super) shards: usize,
}

impl Folder {
    /// Starts a census of `games` at `path`, or takes up the one there if all its games are among them.
    pub fn create(
        path: &Path,
        games: Vec<HeapGame>,
        convention: Convention,
        shard: Shard,
    ) -> Result<Self, CensusError> {
        let folder = Self {
            path: path.to_owned(),
            games: games.into_iter().unique().collect(),
            convention,
            shards: shard.count,
        };
        if path.join(MANIFEST).exists() {
            let earlier = Self::open(path)?;
            let games: FxHashSet<_> = folder.games.iter().collect();
            if earlier.convention != convention
                || !earlier.games.iter().all(|game| games.contains(game))
            {
                return Err(CensusError::OtherCensus(folder.path));
            }
        }
        let manifest = Manifest {
            format: FORMAT.to_owned(),
            convention,
            shards: shard.count,
            codes: folder.games.iter().map(ToString::to_string).collect(),
        };
        write(&path.join(MANIFEST), &to_line(&manifest))?;
        Ok(folder)
    }

    /// Opens the census at `path`.
    pub fn open(path: &Path) -> Result<Self, CensusError> {
        let file = path.join(MANIFEST);
        let text = fs::read_to_string(&file).map_err(at(&file))?;
        let value: serde_json::Value = serde_json::from_str(&text).map_err(at(&file))?;
        if value["format"] != FORMAT {
            return Err(at(&file)(format!(
                "this version reads only the format {FORMAT:?}"
            )));
        }
        let manifest: Manifest = serde_json::from_value(value).map_err(at(&file))?;
        Ok(Self {
            path: path.to_owned(),
            games: manifest
                .codes
                .iter()
                .map(|code| code.parse())
                .try_collect()
                .map_err(at(&file))?,
            convention: manifest.convention,
            shards: manifest.shards.max(1),
        })
    }

    /// The census at `path` with no games listed, which is enough to [`compute`](Self::compute) one.
    /// Reading a long list can take more time than a game does.
    pub fn unlisted(path: &Path, convention: Convention) -> Self {
        Self {
            path: path.to_owned(),
            games: Vec::new(),
            convention,
            shards: 1,
        }
    }

    /// The convention of play.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The games of `shard`, in the order of the census.
    pub fn games(&self, shard: Shard) -> Vec<&HeapGame> {
        let own: FxHashSet<_> = self.groups(shard).into_iter().flatten().collect();
        self.games
            .iter()
            .filter(|game| own.contains(game))
            .collect()
    }

    /// The groups of cousins that `shard` runs.
    pub(super) fn groups(&self, shard: Shard) -> Vec<Vec<&HeapGame>> {
        let all = groups(&self.games).into_iter().enumerate();
        all.filter(|&(at, _)| Shard::of_group(at, shard.count) == shard)
            .map(|(_, group)| group)
            .collect()
    }

    /// What the folder holds for `game`.
    pub fn entry(&self, game: &HeapGame) -> Entry {
        let result = self.file(RESULTS, game);
        if !result.exists() {
            let failure = fs::read_to_string(self.file(FAILURES, game));
            return failure.map_or(Entry::Missing, |text| Entry::Failed(text.trim().to_owned()));
        }
        let text = fs::read_to_string(&result).map_err(at(&result));
        match text.and_then(|text| serde_json::from_str::<Record>(&text).map_err(at(&result))) {
            Err(error) => Entry::Failed(error.to_string()),
            Ok(record) if record.code != game.to_string() => {
                Entry::Failed("its result names another game".to_owned())
            }
            Ok(_) if !self.file(CERTIFICATES, game).is_file() => {
                Entry::Failed("its certificate is missing".to_owned())
            }
            Ok(record) => Entry::Done(record),
        }
    }

    /// The certificate of `game`, unchecked.
    pub fn certificate(&self, game: &HeapGame) -> Result<Certificate, CensusError> {
        let file = self.file(CERTIFICATES, game);
        Certificate::from_json(&fs::read_to_string(&file).map_err(at(&file))?).map_err(at(&file))
    }

    /// The result goes last, so wherever this is cut short no result stands beside a wrong certificate.
    pub(super) fn store(
        &self,
        game: &HeapGame,
        record: &Record,
        certificate: &Certificate,
    ) -> Result<(), CensusError> {
        remove(&self.file(RESULTS, game))?;
        write(&self.file(CERTIFICATES, game), &certificate.to_json())?;
        write(&self.file(RESULTS, game), &to_line(record))?;
        remove(&self.file(FAILURES, game))
    }

    pub(super) fn store_failure(&self, game: &HeapGame, reason: &str) -> Result<(), CensusError> {
        write(&self.file(FAILURES, game), &format!("{reason}\n"))
    }

    fn file(&self, kind: &str, game: &HeapGame) -> PathBuf {
        let mut name = game.to_string().replace(':', "_");
        if name.len() > MAX_NAME_LENGTH {
            // FNV-1a, which unlike a library's hash will never change.
            let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, step);
            name = format!("{}-{hash:016x}", &name[..MAX_NAME_LENGTH]);
        }
        let extension = if kind == FAILURES { "txt" } else { "json" };
        self.path.join(kind).join(format!("{name}.{extension}"))
    }
}

fn to_line(value: &impl Serialize) -> String {
    format!("{}\n", serde_json::json!(value))
}

fn at<E: Display>(path: &Path) -> impl Fn(E) -> CensusError {
    move |cause| CensusError::File {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

fn remove(path: &Path) -> Result<(), CensusError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(at(path)(error)),
        _ => Ok(()),
    }
}

/// Replaces `path` in one step.
fn write(path: &Path, contents: &str) -> Result<(), CensusError> {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // Machines that share the folder may have equal process ids, so a name is claimed, not assumed.
        let mut serial = u64::from(std::process::id());
        let (draft, mut file) = loop {
            let draft = folder.join(format!(".draft-{serial}"));
            match File::create_new(&draft) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => serial += 1,
                file => break (draft, file?),
            }
        };
        let written = file
            .write_all(contents.as_bytes())
            .and_then(|()| file.sync_all());
        drop(file);
        written
            .and_then(|()| fs::rename(&draft, path))
            .inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    attempt().map_err(at(path))
}
