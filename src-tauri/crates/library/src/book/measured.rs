//! All that is known of a chapter's file without reading it again. What few calls need is made when asked for.

use std::sync::OnceLock;

use inkline_prose::findings::AuditedProfile;
use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::measure::profile::{Measures, Profile};
use inkline_prose::text;
use inkline_prose::text::document::Document;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::disk::hash::Hash;
use crate::disk::stamp::Stamp;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub stamp: Stamp,
    /// The stamp alone shows that the file is unchanged; until then its hash must.
    pub settled: bool,
    pub hash: Hash,
    pub lossy: bool,
    pub body: Hash,
    pub heading: String,
    pub lines: usize,
    pub utf16_chars: usize,
    pub measures: Measures,
    #[serde(serialize_with = "store", deserialize_with = "load")]
    pub profile: OnceLock<Profile>,
    #[serde(serialize_with = "store", deserialize_with = "load")]
    pub print: OnceLock<Fingerprint>,
    #[serde(skip)]
    pub audited_profile: OnceLock<Box<AuditedProfile>>,
}

impl Measured {
    pub fn of(document: &Document, hash: Hash, lossy: bool, stamp: Stamp) -> Measured {
        let text = document.source;
        Measured {
            settled: false,
            body: Hash(Fingerprint::body_of(document)),
            heading: document.heading.unwrap_or_default().to_owned(),
            lines: if text.is_empty() { 0 } else { text::line_count(text) },
            utf16_chars: text::utf16_len(text),
            measures: Measures::of(document),
            profile: OnceLock::new(),
            print: OnceLock::new(),
            audited_profile: OnceLock::new(),
            stamp,
            hash,
            lossy,
        }
    }

    /// How many of the parts that are cached once made it has.
    pub fn parts_made(&self) -> usize {
        usize::from(self.profile.get().is_some()) + usize::from(self.print.get().is_some())
    }
}

fn store<T: Serialize, S: Serializer>(part: &OnceLock<T>, serializer: S) -> Result<S::Ok, S::Error> {
    part.get().serialize(serializer)
}

fn load<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<OnceLock<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map_or_else(OnceLock::new, |part: T| OnceLock::from(part)))
}
