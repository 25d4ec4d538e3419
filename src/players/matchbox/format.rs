//! The JSON in a memory file.

use serde::{Deserialize, Serialize};

use super::boxes::{Boxes, MOST_BOXES};
use crate::game::{GameError, Settings, Symmetric};
use crate::storage::decode_text;
use crate::view::{Phrase, Results, excerpt, phrase};

const FORMAT: &str = "matchbox-memory";
const VERSION: u64 = 1;

/// What is wrong with a memory file's contents. Each completes "the memory file X …".
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is damaged or is some other file: it does not say \"format\": \"{FORMAT}\"")]
    OtherFormat,
    #[error("has format version {0}, which is newer than this Matchbox reads ({VERSION})")]
    Newer(u64),
    #[error("is for {found}, not for {wanted}")]
    OtherGame { found: String, wanted: String },
}

impl Fault {
    /// The same for a reader in any language.
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Damaged(cause) => phrase!("it is damaged, or is no memory file ({cause})", cause),
            Self::OtherFormat => phrase!("it is not a learner's memory file"),
            Self::Newer(_) => phrase!("a newer Matchbox wrote it"),
            Self::OtherGame { found, wanted } => {
                phrase!("it is for {found}, not for {wanted}", found, wanted)
            }
        }
    }
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(excerpt(&cause.to_string()))
}

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    game: String,
    size: Option<String>,
    line: Option<u8>,
    #[serde(default)]
    swap: bool,
    results: Results,
    boxes: Vec<StoredBox>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBox {
    position: String,
    beads: Vec<String>,
    thrown_away: Vec<String>,
}

/// Names a game and its rules, as in "tictactoe 4x4 with lines of 3".
pub(super) fn describe<G: Symmetric>(settings: Settings) -> String {
    let size = settings.size.map(|size| format!(" {size}")).unwrap_or_default();
    let line = settings.line.map(|line| format!(" with lines of {line}")).unwrap_or_default();
    format!("{}{size}{line}{}", G::NAME, if settings.swap { " with swap" } else { "" })
}

/// Reads any version. A file with nothing in it, as `mktemp` makes, gives `None`.
pub(super) fn read<G: Symmetric>(bytes: &[u8]) -> Result<Option<Boxes<G>>, Fault> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let text = decode_text(bytes);
    let header: Header = serde_json::from_str(&text).map_err(damaged)?;
    match header.version {
        _ if header.format.as_deref() != Some(FORMAT) => Err(Fault::OtherFormat),
        Some(1) => restore(serde_json::from_str(&text).map_err(damaged)?).map(Some),
        Some(version) if version > VERSION => Err(Fault::Newer(version)),
        _ => Err(damaged("it has no format version")),
    }
}

fn restore<G: Symmetric>(stored: Version1) -> Result<Boxes<G>, Fault> {
    let game = stored.game.trim();
    if game.is_empty() {
        return Err(damaged("it names no game"));
    }
    if !game.eq_ignore_ascii_case(G::NAME) {
        return Err(Fault::OtherGame { found: excerpt(game), wanted: G::NAME.to_owned() });
    }
    if stored.boxes.len() > MOST_BOXES {
        return Err(damaged(format!("it has more than {MOST_BOXES} boxes")));
    }
    if !stored.results.recent.chars().all(|letter| "WDL".contains(letter)) {
        return Err(damaged("its recent results are not all W, D or L"));
    }
    let size = stored.size.map(|size| size.parse()).transpose().map_err(damaged)?;
    let settings = Settings { size, line: stored.line, swap: stored.swap, ..Settings::default() };
    let mut boxes = Boxes::new(G::start(&settings).map_err(damaged)?.settings());
    boxes.results = stored.results;
    for (number, stored_box) in (1..).zip(&stored.boxes) {
        restore_box(&mut boxes, stored_box)
            .map_err(|cause| Fault::Damaged(format!("box {number}: {cause}")))?;
    }
    Ok(boxes)
}

fn restore_box<G: Symmetric>(boxes: &mut Boxes<G>, stored: &StoredBox) -> Result<(), String> {
    let in_words = |error: GameError| error.to_string();
    let lid = G::from_position_text(&stored.position, &boxes.settings).map_err(in_words)?;
    if lid.settings() != boxes.settings || lid.outcome().is_some() {
        return Err(format!(
            "it is not a position to move in, in {}",
            describe::<G>(boxes.settings)
        ));
    }
    if boxes.place_of(&lid).is_some() {
        return Err("an earlier box has the same position".to_owned());
    }
    let matchbox = boxes.open(&lid).ok_or("the shelf is full")?;
    let moves_by_bead = matchbox.moves_by_bead(&lid);
    let mut mentions = vec![0; moves_by_bead.len()];
    for (texts, thrown_away) in [(&stored.beads, false), (&stored.thrown_away, true)] {
        for text in texts {
            let lid_move = lid.parse_move(text).map_err(in_words)?;
            if let Some(bead) = moves_by_bead.iter().position(|moves| moves.contains(&lid_move)) {
                matchbox.beads[bead].thrown_away = thrown_away;
                mentions[bead] += 1;
            }
        }
    }
    match matchbox.beads.iter().zip(mentions).find(|&(_, mentions)| mentions != 1) {
        Some((bead, mentions)) => Err(format!(
            "the bead for {} is listed {mentions} times instead of once",
            lid.move_text(bead.lid_move)
        )),
        None => Ok(()),
    }
}

/// Writes the current version, with a box on each line so that people can read it.
pub(super) fn write<G: Symmetric>(boxes: &Boxes<G>) -> serde_json::Result<String> {
    let mut lines = Vec::new();
    for matchbox in boxes.all() {
        let texts = |thrown_away: bool| {
            let beads = matchbox.beads.iter().filter(|bead| bead.thrown_away == thrown_away);
            beads.map(|bead| matchbox.lid.move_text(bead.lid_move)).collect()
        };
        let position = matchbox.lid.position_text();
        let stored = StoredBox { position, beads: texts(false), thrown_away: texts(true) };
        lines.push(format!("\n    {}", serde_json::to_string(&stored)?));
    }
    let Settings { size, line, swap, .. } = boxes.settings;
    let fields = [
        Some(format!(r#""format": "{FORMAT}""#)),
        Some(format!(r#""version": {VERSION}"#)),
        Some(format!(r#""game": "{}""#, G::NAME)),
        size.map(|size| format!(r#""size": "{size}""#)),
        line.map(|line| format!(r#""line": {line}"#)),
        swap.then(|| r#""swap": true"#.to_owned()),
        Some(format!(r#""results": {}"#, serde_json::to_string(&boxes.results)?)),
        Some(format!("\"boxes\": [{}\n  ]", lines.join(","))),
    ];
    Ok(format!("{{\n  {}\n}}\n", fields.into_iter().flatten().collect::<Vec<_>>().join(",\n  ")))
}
