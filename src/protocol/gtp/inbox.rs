//! Reads commands ahead of their turn, and acts at once on `# interrupt`.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::game::Control;
use crate::protocol::input::{InputLine, read_line};

/// Reading pauses when this many commands wait, so that a flood cannot fill the memory.
const CAPACITY: usize = 1024;

pub(super) struct Inbox {
    commands: Receiver<InputLine>,
    taken: u64,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// How many commands have been read. The end of the input counts as one.
    read: u64,
    /// How many had been read at the last interrupt, which is meant for them and no later one.
    interrupted: u64,
    /// Steers whatever the engine is doing.
    control: Control,
}

impl Inbox {
    pub fn open(input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, commands) = mpsc::sync_channel(CAPACITY);
        let state = Arc::<Mutex<State>>::default();
        let shared = Arc::clone(&state);
        // Never joined: after `quit`, this thread may wait on its input for ever.
        thread::Builder::new().name("input".into()).spawn(move || read(input, &sender, &shared))?;
        Ok(Self { commands, taken: 0, state })
    }

    /// Waits for the next command. Its time starts now.
    pub fn next(&mut self) -> Option<(InputLine, Control)> {
        let line = self.commands.recv().ok()?;
        self.taken += 1;
        let mut state = lock(&self.state);
        state.control = Control::new();
        if self.taken <= state.interrupted {
            state.control.stop();
        }
        Some((line, state.control.clone()))
    }

    /// A handle for pondering, which any further command stops.
    pub fn until_next_command(&self) -> Control {
        let mut state = lock(&self.state);
        state.control = Control::pondering();
        if self.taken < state.read {
            state.control.stop();
        }
        state.control.clone()
    }
}

fn read(mut input: impl BufRead, commands: &SyncSender<InputLine>, state: &Mutex<State>) {
    let mut next_line = || {
        let line = read_line(&mut input);
        line.inspect_err(|error| log::warn!("cannot read commands: {error}")).ok().flatten()
    };
    while let Some(line) = next_line() {
        log::debug!("<- {}", line.text);
        let (command, comment) = line.text.split_once('#').unwrap_or((&line.text, ""));
        let text = command.replace('\t', " ").replace(char::is_control, "");
        if !text.trim().is_empty() {
            lock(state).count_command();
            if commands.send(InputLine { text, is_cut: line.is_cut }).is_err() {
                return;
            }
        } else if comment.trim() == "interrupt" {
            lock(state).interrupt();
        }
    }
    lock(state).count_command();
}

impl State {
    fn count_command(&mut self) {
        self.read += 1;
        let is_pondering = self.control.is_pondering();
        if is_pondering {
            self.control.stop();
        }
    }

    fn interrupt(&mut self) {
        self.interrupted = self.read;
        self.control.stop();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
