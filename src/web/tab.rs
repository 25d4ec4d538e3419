//! One tab's WebSocket, and the thread on which its players think.

use std::collections::HashMap;
use std::sync::Arc;
use std::{io, thread};

use axum::extract::ws::{Message as Frame, WebSocket};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::task::spawn_blocking;

use super::dispatch::{self, Job, Order};
use super::games::Games;
use super::limits;
use super::message::{Answer, Refusal, reply};
use super::thinking::Players;
use crate::game::{Control, PLAYER_STACK_BYTES};
use crate::view::{Phrase, phrase};

/// Past this many unsent reports, a search goes on without reporting.
const MOST_UNSENT: usize = 64;

/// What the thread has for the page.
struct News {
    text: String,
    /// The task that this ends, if any.
    ends: Option<u64>,
}

struct Tab {
    games: Arc<Games>,
    jobs: mpsc::Sender<(Job, Control)>,
    unfinished: HashMap<u64, Control>,
}

/// Serves a tab until it closes. `place` is given back when its thread has ended.
pub(super) async fn serve(mut socket: WebSocket, games: Arc<Games>, place: OwnedSemaphorePermit) {
    let (mut tab, mut news) = match Tab::open(games, place) {
        Ok(opened) => opened,
        Err(cause) => return close_with(socket, Err(Refusal(Phrase::verbatim(cause)))).await,
    };
    let mut outgoing = Some(dispatch::welcome(&tab.games));
    loop {
        if let Some(text) = outgoing
            && socket.send(text.into()).await.is_err()
        {
            return;
        }
        outgoing = tokio::select! {
            Some(News { text, ends }) = news.recv() => {
                if let Some(id) = ends {
                    tab.unfinished.remove(&id);
                }
                Some(text)
            }
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(text))) => {
                    // A long file takes a while to read, and this thread serves every tab.
                    let receiving = spawn_blocking(move || (tab.receive(&text), tab));
                    let Ok((replied, returned)) = receiving.await else { return };
                    tab = returned;
                    replied
                }
                Some(Ok(_)) => None,
                Some(Err(_)) | None => return,
            },
        };
    }
}

/// Sends a last message and closes the socket.
pub(super) async fn close_with(mut socket: WebSocket, last: Answer) {
    if socket.send(reply(None, last).into()).await.is_ok() {
        let _ = socket.send(Frame::Close(None)).await;
    }
}

impl Tab {
    fn open(
        games: Arc<Games>,
        place: OwnedSemaphorePermit,
    ) -> io::Result<(Self, mpsc::Receiver<News>)> {
        let (jobs, queue) = mpsc::channel(limits::MOST_WAITING);
        let (sender, news) = mpsc::channel(MOST_UNSENT);
        let tab = Self { games: Arc::clone(&games), jobs, unfinished: HashMap::new() };
        thread::Builder::new().name("tab".to_owned()).stack_size(PLAYER_STACK_BYTES).spawn(
            move || {
                work(&games, queue, &sender);
                drop(place);
            },
        )?;
        Ok((tab, news))
    }

    /// Acts on a message, and gives the reply if there is one already.
    fn receive(&mut self, text: &str) -> Option<String> {
        match dispatch::receive(&self.games, text) {
            Order::Reply(text) => Some(text),
            Order::Start(job) => self.start(*job),
            Order::Stop(id) => {
                self.unfinished.get(&id)?.stop();
                None
            }
        }
    }

    /// Queues a job, or gives the refusal.
    fn start(&mut self, job: Job) -> Option<String> {
        let (id, control) = (job.id, Control::new());
        if self.unfinished.contains_key(&id) {
            return Some(reply(None, Err(Refusal(phrase!("task {id} has already started", id)))));
        }
        if self.jobs.try_send((job, control.clone())).is_err() {
            return Some(reply(Some(id), Err(limits::too_many_questions())));
        }
        self.unfinished.insert(id, control);
        None
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.unfinished.values().for_each(Control::stop);
    }
}

/// Does a tab's tasks in turn, and answers each exactly once.
fn work(games: &Games, mut queue: mpsc::Receiver<(Job, Control)>, news: &mpsc::Sender<News>) {
    let mut players = Players::default();
    let report = |text| _ = news.try_send(News { text, ends: None });
    while let Some((job, control)) = queue.blocking_recv() {
        let ends = Some(job.id);
        let text = job.run(games, &mut players, &control, &report);
        if news.blocking_send(News { text, ends }).is_err() {
            return;
        }
    }
}
