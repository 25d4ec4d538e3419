//! Where each game goes as soon as it is reviewed: standard output, and the file of `--out`.

use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::Review;
use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, GameTree, Seat};
use crate::review::{Document, GameReview, Habits, json, text};
use crate::storage::{Draft, ReadError, Replace};
use crate::terminal::wants_colour;
use crate::view::{Phrase, phrase, printable};

pub(super) struct Output<'a, G: Game> {
    options: &'a Review,
    entry: &'a GameEntry<G>,
    bar: ProgressBar,
    file: Option<(Document, Draft)>,
    habits: Option<Habits>,
    reviewed: usize,
    skipped: usize,
    /// The faulty games, if JSON is to list them.
    faults: Vec<Value>,
}

impl<'a, G: Game> Output<'a, G> {
    /// A file that cannot be written is refused before any work is done.
    pub fn new(
        options: &'a Review,
        entry: &'a GameEntry<G>,
        bar: ProgressBar,
    ) -> anyhow::Result<Self> {
        let file = options.out.as_deref().map(|path| open(options, entry, path)).transpose()?;
        let habits =
            options.player.as_deref().map(|name| Habits::new(name, options.reasons.language));
        Ok(Self { options, entry, bar, file, habits, reviewed: 0, skipped: 0, faults: Vec::new() })
    }

    pub fn reviewed(&self) -> usize {
        self.reviewed
    }

    pub fn skipped(&self) -> usize {
        self.skipped
    }

    pub fn skip(&mut self, number: usize, fault: &ReadError) {
        self.skipped += 1;
        self.faults.extend(
            self.options.json.then(|| json!({ "number": number, "error": fault.to_string() })),
        );
        self.remark(&format!("Game {number} is skipped: {fault}"));
    }

    pub fn add(&mut self, tree: GameTree<G>, review: &GameReview) -> anyhow::Result<()> {
        let seats = self.habits.as_mut().map(|habits| {
            habits.add(review);
            Habits::seats(&habits.name, &review.heading)
        });
        if let Some((document, draft)) = &mut self.file {
            let bottom = seats.as_ref().map_or(Seat::First, |seats| seats[0]);
            draft.write(document.game(self.entry, tree, review, bottom))?;
        }
        let is_first = self.reviewed == 0;
        self.reviewed += 1;
        self.bar.set_message(format!(", games done: {}", self.reviewed));
        self.print(&match seats {
            _ if self.options.json => {
                format!("{}\n{}", if is_first { "{\"games\":[" } else { "," }, json::game(review))
            }
            Some(seats) => text::brief(review, &seats),
            None => format!(
                "{}{}",
                if is_first { "" } else { "\n\n" },
                text::game(review, wants_colour())
            ),
        })
    }

    /// With no game there is nothing to print, and no file.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        if self.reviewed == 0 {
            return Ok(());
        }
        if let Some((document, mut draft)) = self.file.take() {
            draft.write(document.closing(self.habits.as_ref()))?;
            draft.finish()?;
        }
        if self.options.json {
            let (skipped, player) =
                (json!(self.faults), json!(self.habits.as_ref().map(json::habits)));
            return self.print(&format!(
                "\n],\"game\":{},\"skipped\":{skipped},\"player\":{player}}}\n",
                json!(G::NAME)
            ));
        }
        let mut last = self.habits.as_ref().map(text::habits).unwrap_or_default();
        let line =
            |phrase: Phrase| printable(&phrase.in_language(self.options.reasons.language)) + "\n";
        if self.skipped > 0 {
            last += &line(phrase!("Faulty games that were skipped: {count}", count = self.skipped));
        }
        let written =
            |path: &Path| line(phrase!("Written to {path}", path = path.display().to_string()));
        last.extend(self.options.out.as_deref().map(written));
        if last.is_empty() { Ok(()) } else { self.print(&format!("\n{last}")) }
    }

    /// A reader that leaves early ends the review, unless there is still a file to write.
    fn print(&self, text: &str) -> anyhow::Result<()> {
        let mut output = anstream::stdout();
        match self.bar.suspend(|| output.write_all(text.as_bytes()).and_then(|()| output.flush())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.file.is_some() => {
                Ok(())
            }
            printed => Ok(printed?),
        }
    }

    fn remark(&self, text: &str) {
        // The review matters more than its remarks.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{}", printable(text)));
    }
}

fn open<G: Game>(
    options: &Review,
    entry: &GameEntry<G>,
    path: &Path,
) -> anyhow::Result<(Document, Draft)> {
    let document =
        Document::named(entry, path).map_err(|cause| bad_usage(format!("--out: {cause}")))?;
    // Games that are faulty, not chosen or not finished would be lost.
    if same_file::is_same_file(path, options.path()).unwrap_or(false) {
        return Err(bad_usage("--out names the file that is being reviewed; give it another name"));
    }
    let mut draft = Draft::create(path, Replace::if_forced(options.force))?;
    let name = options.path().file_name().filter(|&name| name != "-");
    let name = name.map(|name| name.to_string_lossy());
    draft.write(document.opening(name.as_deref(), options.reasons.language))?;
    Ok((document, draft))
}
