//! The page on which a running match is watched.
//!
//! The match's threads only add to a [`Feed`]. Each tab asks what is new a few times a second, and
//! the server's thread works out that [`update`] from a snapshot. So a slow tab holds nothing up,
//! and with no tab nothing is drawn.

mod feed;
#[cfg(test)]
mod tests;
mod update;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message as Frame, WebSocket};
use axum::http::Uri;
use axum::routing::get;
use tokio::sync::{Semaphore, watch};

pub(crate) use self::feed::Feed;
use self::update::Request;
use super::message::Refusal;
use super::{limits, server, tab};
use crate::game::Game;
use crate::view::phrase;

/// However often a tab asks, it is answered no sooner than this.
const LEAST_PAUSE: Duration = Duration::from_millis(50);

type Updates = Arc<dyn Fn(&Request) -> String + Send + Sync>;

/// A server for one match, which runs until the process ends.
pub(crate) struct Broadcast {
    places: Arc<Semaphore>,
    last_call: watch::Sender<()>,
}

impl Broadcast {
    pub fn start<G: Game>(listener: TcpListener, feed: Arc<Feed<G>>) -> io::Result<Self> {
        Self::of(listener, Arc::new(move |request| update::update(&feed, request).to_string()))
    }

    fn of(listener: TcpListener, updates: Updates) -> io::Result<Self> {
        let (places, last_call) =
            (Arc::new(Semaphore::new(limits::MOST_TABS)), watch::channel(()).0);
        let broadcast = Self { places: Arc::clone(&places), last_call: last_call.clone() };
        let connect = move |upgrade: WebSocketUpgrade| async move {
            server::admit(upgrade, places, move |socket, place| async move {
                serve_tab(socket, &updates, last_call.subscribe()).await;
                drop(place);
            })
        };
        let routes = Router::new()
            .route("/", get(|| server::file(Uri::from_static("/watch/index.html"))))
            .route("/socket", get(connect));
        thread::Builder::new().name("watch".to_owned()).spawn(move || {
            if let Err(cause) = server::run(listener, routes) {
                log::error!("the match can no longer be watched: {cause}");
            }
        })?;
        Ok(broadcast)
    }

    pub fn has_tabs(&self) -> bool {
        self.places.available_permits() < limits::MOST_TABS
    }

    /// Updates every tab, also a hidden one, which has stopped asking.
    pub fn update_all(&self) {
        self.last_call.send_replace(());
    }
}

async fn serve_tab(mut socket: WebSocket, updates: &Updates, mut last_call: watch::Receiver<()>) {
    let mut request = Request::default();
    loop {
        tokio::select! {
            Ok(()) = last_call.changed() => {}
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(text))) => match serde_json::from_str(&text) {
                    Ok(asked) => request = asked,
                    Err(cause) => {
                        let refusal = Refusal(phrase!("bad message: {cause}", cause));
                        return tab::close_with(socket, Err(refusal)).await;
                    }
                },
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return,
            },
        }
        if socket.send(updates(&request).into()).await.is_err() {
            return;
        }
        tokio::time::sleep(LEAST_PAUSE).await;
    }
}
