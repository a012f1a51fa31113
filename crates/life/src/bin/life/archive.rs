//! A zip archive of patterns and rule files. It is read in memory, and nothing is ever extracted.

use std::io::{Cursor, Read};
use std::sync::Arc;

use life::InputError;
use text::quoted;
use zip::ZipArchive;

/// The endings of the members that are patterns, each perhaps with `.gz` after it.
const PATTERNS: [&str; 6] = ["rle", "mc", "mcl", "cells", "lif", "life"];
/// The most members that a message lists.
const MAX_LISTED: usize = 20;

#[derive(Clone)]
pub struct Archive {
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// The most bytes that a member may unpack to.
    limit: u64,
}

impl Archive {
    pub const SIGNATURE: &[u8] = b"PK\x03\x04";

    pub fn new(bytes: Vec<u8>, limit: u64) -> Result<Self, InputError> {
        let zip = ZipArchive::new(Cursor::new(bytes.into())).map_err(|error| unreadable(&error))?;
        Ok(Self { zip, limit })
    }

    /// The whole name of the pattern that is `wanted`, or else of the only one.
    pub fn pattern(&self, wanted: Option<&str>) -> Result<String, InputError> {
        let is_pattern = |name: &&str| {
            let name = name.to_ascii_lowercase();
            let ending = name.trim_end_matches(".gz").rsplit_once('.').map(|(_, ending)| ending);
            ending.is_some_and(|ending| PATTERNS.contains(&ending))
        };
        let patterns: Vec<&str> = self.members().filter(is_pattern).collect();
        let is_wanted =
            |name: &&str| wanted.is_some_and(|wanted| [*name, base_name(name)].contains(&wanted));
        let (found, cause) = match wanted {
            Some(wanted) => (
                self.members().filter(is_wanted).collect(),
                format!("{} is not the name of one member", quoted(wanted)),
            ),
            None if patterns.is_empty() => {
                return Err(InputError::new("this archive holds no pattern"));
            }
            None => (patterns.clone(), "this archive holds several patterns".into()),
        };
        if let [only] = found[..] {
            return Ok(only.into());
        }
        let more = if patterns.len() > MAX_LISTED { ", and more" } else { "" };
        let listed: Vec<_> =
            patterns.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
        Err(InputError::new(format!("{cause}; --member takes {}{more}", listed.join(", "))))
    }

    /// The whole name of the member that has this name in some folder.
    pub fn find(&self, name: &str) -> Option<String> {
        self.members().find(|member| base_name(member) == name).map(String::from)
    }

    /// A member's bytes.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, InputError> {
        let (mut zip, mut bytes) = (self.zip.clone(), Vec::new());
        let member = zip.by_name(name).map_err(|error| unreadable(&error))?;
        // The size that a member declares may be false, so it is only a way to refuse sooner.
        let declared = member.size();
        if declared <= self.limit {
            member
                .take(declared + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| unreadable(&error))?;
        }
        match bytes.len() as u64 {
            _ if declared > self.limit => Err(InputError::too_long(self.limit)),
            length if length != declared => Err(unreadable(&"a member is not of its stated size")),
            _ => Ok(bytes),
        }
    }

    /// The files, without those in which macOS keeps their attributes.
    fn members(&self) -> impl Iterator<Item = &str> {
        self.zip
            .file_names()
            .filter(|name| !name.ends_with('/') && !base_name(name).starts_with("._"))
    }
}

fn base_name(member: &str) -> &str {
    member.rsplit(['/', '\\']).next().unwrap_or(member)
}

fn unreadable(cause: &dyn std::fmt::Display) -> InputError {
    InputError::new(format!("this zip archive cannot be read: {cause}"))
}
