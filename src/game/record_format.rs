//! How a game's records are written, and the plain format of the games that have no other.

use serde::Serialize;

use super::{BySeat, Ending, Game, GameTree, NodeId, Outcome, Record, Seat, Transcript, remarks};

/// The tags of PGN and SGF that tell how the main line ends.
const ENDING_TAGS: [&str; 4] = ["Result", "Termination", "PlyCount", "RE"];

/// How a game's records are stored. A file of several games is their texts one after another.
pub(crate) struct RecordFormat<G: Game> {
    /// The end of a file's name, without the dot.
    pub extension: &'static str,
    /// A game that was played here as a tree, with this format's tags.
    pub tree: fn(&Transcript<'_, G>) -> GameTree<G>,
    /// The text of a tree, which reads back as the same tree.
    pub write_tree: fn(&GameTree<G>) -> String,
    /// What a tree's tags say.
    pub heading: fn(&GameTree<G>) -> Heading,
}

/// Who played a game and how it ended, whatever its format calls these. `None` is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Heading {
    pub players: BySeat<Option<String>>,
    pub outcome: Option<Outcome>,
    pub event: Option<String>,
    pub date: Option<String>,
}

impl Heading {
    /// A tag's value, unless it is a placeholder such as `?` or `????.??.??`.
    pub fn known(value: Option<&str>) -> Option<String> {
        value.filter(|value| value.contains(|next| !"?.- ".contains(next))).map(str::to_owned)
    }
}

impl<G: Game> RecordFormat<G> {
    /// The text of a game that was played here.
    pub fn write(&self, transcript: &Transcript<'_, G>) -> String {
        (self.write_tree)(&(self.tree)(transcript))
    }

    /// Makes a tree tell the result of `record`, which is its new main line.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub fn restate_ending(&self, tree: &mut GameTree<G>, record: &Record<G>) {
        let fresh = (self.tree)(&Transcript::new(record, BySeat::default()));
        // Our own SGF gives the ending's reason as the game's comment.
        let is_ours = tree.tag("AP").is_some_and(|program| program.starts_with("Matchbox:"));
        let tells_ending = |(name, _): &(String, String)| {
            ENDING_TAGS.contains(&&**name) || is_ours && name == "GC"
        };
        tree.tags.retain(|tag| !tells_ending(tag));
        tree.tags.extend(fresh.tags.iter().filter(|tag| tells_ending(tag)).cloned());
        if let (Some(old), Some(new)) = (HeadingLine::of(tree), HeadingLine::of(&fresh)) {
            let line = format!("{}{}", old.names, new.result);
            tree.notes_mut(NodeId::ROOT).comments[0] = line;
        }
    }

    /// A comment that names the players and the result, then the game as a line of an openings
    /// list, then its comments and variations as [`remarks`].
    pub fn plain() -> Self {
        Self {
            extension: "txt",
            tree: plain_tree,
            write_tree: write_plain,
            heading: |tree| plain_heading(tree).unwrap_or_default(),
        }
    }
}

fn plain_tree<G: Game>(transcript: &Transcript<'_, G>) -> GameTree<G> {
    let Transcript { record, names, round, ending, .. } = transcript;
    let round = round.as_ref().map(|round| format!("Round {round}: ")).unwrap_or_default();
    let result = match ending {
        Some(Ending { outcome, reason, .. }) => format!("{outcome} ({reason})"),
        None => "unfinished".to_owned(),
    };
    let mut tree = GameTree::bare(record);
    let heading = format!("{round}{} - {}: {result}", names.first, names.second);
    tree.notes_mut(NodeId::ROOT).comments.push(heading);
    tree
}

/// The comment that [`plain_tree`] makes, cut in two before its result.
struct HeadingLine<'a> {
    names: &'a str,
    result: &'a str,
    outcome: Option<Outcome>,
}

impl<'a> HeadingLine<'a> {
    fn of<G: Game>(tree: &'a GameTree<G>) -> Option<Self> {
        let line = tree.node(NodeId::ROOT).notes.comments.first()?;
        let outcomes = [Outcome::Win(Seat::First), Outcome::Win(Seat::Second), Outcome::Draw];
        let names_before =
            |outcome| Some((line.split_once(&format!(": {outcome} ("))?.0, Some(outcome)));
        let unfinished = || Some((line.strip_suffix(": unfinished")?, None));
        let (names, outcome) = outcomes.into_iter().find_map(names_before).or_else(unfinished)?;
        Some(Self { names, result: &line[names.len()..], outcome })
    }
}

fn plain_heading<G: Game>(tree: &GameTree<G>) -> Option<Heading> {
    let HeadingLine { names, outcome, .. } = HeadingLine::of(tree)?;
    let round = names.strip_prefix("Round ").and_then(|rest| rest.split_once(": "));
    let (first, second) = round.map_or(names, |(_, names)| names).split_once(" - ")?;
    let players = BySeat { first: Some(first.to_owned()), second: Some(second.to_owned()) };
    Some(Heading { players, outcome, ..Heading::default() })
}

fn write_plain<G: Game>(tree: &GameTree<G>) -> String {
    let heading = tree.node(NodeId::ROOT).notes.comments.first().map(|it| remarks::line(it));
    let ((moves, remarks), start) = (remarks::write(tree), tree.start.position_text());
    format!("{}{start} moves{moves}\n{remarks}", heading.unwrap_or_default())
}
