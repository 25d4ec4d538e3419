//! From the text of a message to the text of its replies, whichever transport carries them.

use serde_json::json;

use super::games::Games;
use super::limits;
use super::message::{Line, Message, Refusal, Task, reply};
use super::thinking::{Players, TaskHandle};
use crate::game::Control;
use crate::view::phrase;

/// What a transport has to do about a message.
pub(super) enum Order {
    Reply(String),
    /// Run the job after those before it, and apart from quick questions.
    Start(Box<Job>),
    /// Stop the job with this id.
    Stop(u64),
}

/// A task that has yet to run.
pub(super) struct Job {
    pub id: u64,
    line: Line,
    task: Task,
}

/// The first message to a page.
pub(super) fn welcome(games: &Games) -> String {
    reply(None, games.welcome())
}

/// Reads a message, and answers it if it needs no thinking.
pub(super) fn receive(games: &Games, text: &str) -> Order {
    if text.len() > limits::MOST_MESSAGE_BYTES {
        return Order::Reply(reply(None, Err(limits::too_long_a_message())));
    }
    match serde_json::from_str(text) {
        Ok(Message::Ask { id, line, question }) => {
            let game = games.named(&line.game);
            Order::Reply(reply(Some(id), game.and_then(|game| game.answer(&line, &question))))
        }
        Ok(Message::Start { id, line, task }) => Order::Start(Box::new(Job { id, line, task })),
        Ok(Message::Stop { id }) => Order::Stop(id),
        Err(cause) => {
            // With its id, the page can stop waiting for the answer.
            let fields = serde_json::from_str::<serde_json::Value>(text).unwrap_or_default();
            let id = ["ask", "start"]
                .into_iter()
                .find_map(|kind| serde_json::from_value(fields[kind]["id"].clone()).ok());
            Order::Reply(reply(id, Err(Refusal(phrase!("bad message: {cause}", cause)))))
        }
    }
}

impl Job {
    /// Does the task, with reports to `send` meanwhile, and gives its one final reply.
    pub fn run(
        self,
        games: &Games,
        players: &mut Players,
        control: &Control,
        send: &dyn Fn(String),
    ) -> String {
        let Self { id, line, task } = self;
        let progress = |report| send(json!({ "id": id, "progress": report }).to_string());
        let handle = TaskHandle { control, progress: &progress };
        let game = games.named(&line.game);
        reply(Some(id), game.and_then(|game| game.work(&line, &task, players, &handle)))
    }
}
