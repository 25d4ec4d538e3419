//! The other transport: the engine as WebAssembly in a Web Worker, run by `site/worker.js`.

use super::dispatch::{self, Order};
use super::games::Games;
use super::thinking::Players;
use crate::game::Control;

// SAFETY: `worker.js` defines each of these, and touches no memory but that which it is given.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Copies the message that is being delivered.
    fn read(buffer: *mut u8);
    fn send(text: *const u8, length: usize);
    fn report_panic(text: *const u8, length: usize);
    /// Whether the page has stopped the task that is running.
    safe fn is_stopped() -> bool;
}

/// What one Web Worker keeps between messages.
pub(crate) struct Worker {
    games: Games,
    players: Players,
}

impl Worker {
    pub fn new(games: Games) -> Self {
        std::panic::set_hook(Box::new(|panic| {
            let text = panic.to_string();
            // SAFETY: the pointer and the length are those of one string.
            unsafe { report_panic(text.as_ptr(), text.len()) }
        }));
        Self { games, players: Players::default() }
    }

    pub fn welcome(&self) {
        post(dispatch::welcome(&self.games));
    }

    /// Acts on a message, and returns once its last reply is sent.
    ///
    /// # Safety
    /// `length` must be that of the message which `worker.js` is delivering.
    pub unsafe fn receive(&mut self, length: usize) {
        let mut message = vec![0; length];
        // SAFETY: the buffer is as long as the message.
        unsafe { read(message.as_mut_ptr()) };
        match dispatch::receive(&self.games, &String::from_utf8_lossy(&message)) {
            Order::Reply(text) => post(text),
            Order::Start(job) => {
                let control = Control::polling(|| is_stopped());
                post(job.run(&self.games, &mut self.players, &control, &post));
            }
            // No message reaches a worker while it thinks. A stop comes through `is_stopped`.
            Order::Stop(_) => {}
        }
    }
}

fn post(text: String) {
    // SAFETY: the pointer and the length are those of one string.
    unsafe { send(text.as_ptr(), text.len()) }
}
