//! Reviews games on several threads, and hands them back in their order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::moves::MoveReview;
use super::turn::turns;
use super::{GameReview, Reviewer};
use crate::game::{Control, Game, GameEntry, GameTree, PLAYER_STACK_BYTES, PlayerError};
use crate::view::Language;

/// A stretch's moves, unless it was stopped.
type Judged = Result<Option<Vec<MoveReview>>, PlayerError>;

/// Even one game is shared out, in stretches of a few moves.
pub(crate) struct Pool<G: Game> {
    threads: ThreadPool,
    shared: Arc<Shared<G>>,
    waiting: VecDeque<(GameTree<G>, GameReview, Vec<Receiver<Judged>>)>,
}

struct Shared<G: Game> {
    /// One for each thread.
    reviewers: Vec<Mutex<Reviewer<G>>>,
    control: Control,
    on_move: Box<dyn Fn() + Send + Sync>,
}

impl<G: Game> Pool<G> {
    /// Gives each reviewer a thread. `on_move` hears of each move that is judged.
    pub fn new(
        reviewers: Vec<Reviewer<G>>,
        control: Control,
        on_move: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, PlayerError> {
        let threads =
            ThreadPoolBuilder::new().num_threads(reviewers.len()).stack_size(PLAYER_STACK_BYTES);
        let reviewers = reviewers.into_iter().map(Mutex::new).collect();
        Ok(Self {
            threads: threads.build().map_err(|cause| format!("cannot start a thread: {cause}"))?,
            shared: Arc::new(Shared { reviewers, control, on_move: Box::new(on_move) }),
            waiting: VecDeque::new(),
        })
    }

    /// Starts on a game, which has this number in its file.
    pub fn submit(
        &mut self,
        entry: &GameEntry<G>,
        tree: GameTree<G>,
        number: usize,
        language: Language,
    ) {
        let turns = turns(entry, &tree);
        let stretches = turns.chunk_by(|_, next| !next.starts_stretch).map(|stretch| {
            let (sender, receiver) = mpsc::channel();
            let (shared, stretch) = (self.shared.clone(), stretch.to_vec());
            self.threads.spawn_fifo(move || {
                let own = &shared.reviewers[rayon::current_thread_index().unwrap_or(0)];
                let mut reviewer = own.lock().expect("no other thread uses it");
                let judged = stretch.iter().map(|turn| {
                    reviewer.judge(turn, &shared.control).inspect(|_| (shared.on_move)())
                });
                // Nobody waits for it once another game has failed.
                let _ = sender.send(judged.collect());
            });
            receiver
        });
        let stretches = stretches.collect();
        let review = GameReview::new(entry, &tree, number, language);
        self.waiting.push_back((tree, review, stretches));
    }

    /// Whether every thread has work in hand, so that another game would only take up memory.
    pub fn is_full(&self) -> bool {
        self.waiting.len() > self.shared.reviewers.len()
    }

    /// Waits for the earliest game. After a stop, those that were not finished are passed over.
    pub fn next_finished(&mut self) -> Result<Option<(GameTree<G>, GameReview)>, PlayerError> {
        while let Some((tree, mut review, stretches)) = self.waiting.pop_front() {
            let judged = stretches.iter().map(|stretch| stretch.recv()?);
            if let Some(moves) = judged.collect::<Result<Option<Vec<_>>, _>>()? {
                review.moves = moves.concat();
                return Ok(Some((tree, review)));
            }
        }
        Ok(None)
    }
}
