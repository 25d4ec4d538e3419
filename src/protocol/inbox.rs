//! The queue of commands, and the one place that decides what they do to a running search.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::command::Command;
use super::output::Output;
use crate::game::Control;

/// Reading pauses when this many commands wait, so that a flood cannot fill the memory.
const CAPACITY: usize = 1 << 16;

/// What ends a search, apart from `stop`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Span {
    /// Its limits end it.
    Limited,
    /// It has no limit, but ends if its player solves the position.
    Unlimited,
    /// `go infinite`: even a finished search holds its move back.
    Infinite,
    /// It runs to its end, and even `isready` and `quit` wait for that.
    Undisturbed,
}

pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    output: Arc<Output>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Command, Instant)>,
    search: Option<Search>,
    /// When a search last ended without being stopped.
    last_finish: Option<Instant>,
}

struct Search {
    control: Control,
    span: Span,
    /// Another `go` waits, and whatever follows that `go` is meant for it.
    has_successor: bool,
}

impl Inbox {
    pub fn new(output: Arc<Output>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// Takes in a command that has just been read.
    pub fn deliver(&self, command: Command) {
        let read_at = Instant::now();
        let mut state = self.lock();
        if state.search.as_mut().is_some_and(|search| search.consumes(&command, &self.output)) {
            return;
        }
        state.waiting.push_back((command, read_at));
        if state.waiting.len() < CAPACITY {
            // Unlocked first, so that the woken thread does not go straight back to sleep.
            drop(state);
            self.changed.notify_all();
        } else {
            // No `stop` can be read from here on.
            state.search.iter().for_each(Search::stop_if_endless);
            self.changed.notify_all();
            drop(self.wait_while(state, |state| state.waiting.len() >= CAPACITY));
        }
    }

    /// Waits for the next command, and tells when it was read.
    pub fn next(&self) -> (Command, Instant) {
        let mut state = self.wait_while(self.lock(), |state| state.waiting.is_empty());
        if state.waiting.len() >= CAPACITY {
            self.changed.notify_all();
        }
        state.waiting.pop_front().expect("the wait ends when there is a command")
    }

    /// Starts a search, which the waiting commands steer as if they arrived only now.
    pub fn begin_search(&self, span: Span, ponder: bool, read_at: Instant) -> Control {
        let mut state = self.lock();
        // The client's clock runs from its `go`, but a script's `go` that had to wait for the
        // search before it still gets its whole time.
        let has_waited = state.last_finish.is_some_and(|finish| read_at < finish);
        let control = Control::since(if has_waited { Instant::now() } else { read_at }, ponder);
        state.search = Some(Search { control: control.clone(), span, has_successor: false });
        self.steer_by_waiting(&mut state);
        control
    }

    /// Lets `isready` and `quit` act on a search that was [`Span::Undisturbed`].
    pub fn allow_disturbance(&self) {
        let mut state = self.lock();
        if let Some(search) = &mut state.search {
            (search.span, search.has_successor) = (Span::Limited, false);
        }
        self.steer_by_waiting(&mut state);
    }

    /// Waits until the search's answer may be given.
    pub fn end_search(&self) {
        let is_held = |state: &mut State| state.search.as_ref().is_some_and(Search::is_held);
        let mut state = self.wait_while(self.lock(), is_held);
        if state.search.take().is_some_and(|search| !search.control.is_stopped()) {
            state.last_finish = Some(Instant::now());
        }
    }

    fn steer_by_waiting(&self, state: &mut State) {
        if let Some(search) = &mut state.search {
            state.waiting.retain(|(command, _)| !search.consumes(command, &self.output));
            if state.waiting.len() >= CAPACITY {
                search.stop_if_endless();
            }
            self.changed.notify_all();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        condition: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'a, State> {
        self.changed.wait_while(state, condition).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Search {
    /// Acts on a command that arrived during the search, and tells whether that used it up.
    ///
    /// A `stop` is not used up: it goes on to stop every `go` that waits before it, and then
    /// does nothing.
    fn consumes(&mut self, command: &Command, output: &Output) -> bool {
        match command {
            _ if self.control.is_stopped() => {}
            Command::Stop => self.control.stop(),
            _ if self.span == Span::Undisturbed => {}
            Command::Quit => self.control.stop(),
            Command::EndOfInput => self.stop_if_endless(),
            Command::Go(_) | Command::Perft(_) => {
                self.has_successor = true;
                self.stop_if_endless();
            }
            _ if self.has_successor => {}
            Command::PonderHit => self.control.ponder_hit(),
            Command::IsReady => {
                if output.line("readyok").is_err() {
                    self.control.stop();
                }
                return !self.control.is_stopped();
            }
            _ => {}
        }
        false
    }

    fn stop_if_endless(&self) {
        if self.is_held() || self.span == Span::Unlimited {
            self.control.stop();
        }
    }

    fn is_held(&self) -> bool {
        let is_pondering = self.control.is_pondering();
        !self.control.is_stopped() && (self.span == Span::Infinite || is_pondering)
    }
}
