//! The files that a review can be written as, piece by piece.

use std::path::Path;

use super::{GameReview, Habits, annotate, html};
use crate::game::{Game, GameEntry, GameTree, Seat};
use crate::view::{Language, phrase};

#[derive(Clone, Copy)]
pub(crate) enum Document {
    /// The games in their own format, with the review added.
    Annotated,
    Page,
}

impl Document {
    /// The kind that a file's name asks for.
    pub fn named<G: Game>(entry: &GameEntry<G>, path: &Path) -> Result<Self, String> {
        let own = entry.records.extension;
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "html" | "htm" => Ok(Self::Page),
            extension if extension == own => Ok(Self::Annotated),
            _ => Err(format!(
                "a review of {} needs a name that ends in .{own} or .html",
                entry.title
            )),
        }
    }

    /// `source` names what is reviewed.
    pub fn opening(self, source: Option<&str>, language: Language) -> String {
        match self {
            Self::Annotated => String::new(),
            Self::Page => {
                let title = match source.map(str::to_owned) {
                    Some(source) => phrase!("Review of {source}", source),
                    None => phrase!("Review"),
                };
                html::opening(&title.in_language(language), language)
            }
        }
    }

    /// Diagrams are seen from the side of `bottom`.
    pub fn game<G: Game>(
        self,
        entry: &GameEntry<G>,
        mut tree: GameTree<G>,
        review: &GameReview,
        bottom: Seat,
    ) -> String {
        match self {
            Self::Annotated => {
                annotate::annotate(&mut tree, review);
                (entry.records.write_tree)(&tree)
            }
            Self::Page => html::game(review, bottom),
        }
    }

    pub fn closing(self, habits: Option<&Habits>) -> String {
        match self {
            Self::Annotated => String::new(),
            Self::Page => habits.map(html::habits).unwrap_or_default() + html::CLOSING,
        }
    }
}
