//! The routes, and the guard that keeps other sites and other computers out.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::WebSocket;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::games::Games;
use super::{assets, limits, tab};

/// Lets the page load and reach nothing but this server, and run no script but its own files.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Serves the page and its tabs until the process ends.
pub(crate) fn serve(listener: TcpListener, games: Games) -> io::Result<()> {
    let (games, places) = (Arc::new(games), Arc::new(Semaphore::new(limits::MOST_TABS)));
    let connect = |upgrade: WebSocketUpgrade| async move {
        admit(upgrade, places, |socket, place| tab::serve(socket, games, place))
    };
    run(listener, Router::new().route("/socket", get(connect)))
}

/// Serves these routes and the page's files, all behind the guard.
pub(super) fn run(listener: TcpListener, routes: Router) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let routes = routes.fallback(get(file)).layer(middleware::from_fn_with_state(port, guard));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Otherwise a small answer could wait 40 ms for the one before it to be acknowledged.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            let _ = stream.set_nodelay(true);
        });
        axum::serve(listener, routes).await
    })
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    match refusal(request.headers(), port) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    }
}

/// Any site can make a browser call loopback, or point a name of its own at it. The first shows
/// in `Origin`, and the second in `Host`.
fn refusal(headers: &HeaderMap, port: u16) -> Option<(StatusCode, String)> {
    let text = |value: &HeaderValue| value.to_str().unwrap_or_default().to_ascii_lowercase();
    let host = headers.get(header::HOST).map(text).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((&host, "80"));
    let is_own_host = ["127.0.0.1", "localhost"].contains(&name) && named_port.parse() == Ok(port);
    let is_other_origin = |origin| text(origin) != format!("http://{host}");
    let has_body = headers.contains_key(header::TRANSFER_ENCODING)
        || headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0");
    if !is_own_host {
        Some((
            StatusCode::FORBIDDEN,
            format!("Matchbox answers only at http://127.0.0.1:{port}/\n"),
        ))
    } else if headers.get(header::ORIGIN).is_some_and(is_other_origin) {
        Some((StatusCode::FORBIDDEN, "Matchbox answers only its own page.\n".to_owned()))
    } else if has_body {
        Some((StatusCode::PAYLOAD_TOO_LARGE, "Matchbox takes no request with a body.\n".to_owned()))
    } else {
        None
    }
}

pub(super) async fn file(uri: Uri) -> Response {
    let Some((media_type, contents)) = assets::find(uri.path()) else {
        return (StatusCode::NOT_FOUND, "There is no such page. The board is at /\n")
            .into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The next release may be served at the same address.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents).into_response()
}

/// Opens a tab's socket, and serves it if there is a place for it.
pub(super) fn admit<Served: Future<Output = ()> + Send + 'static>(
    upgrade: WebSocketUpgrade,
    places: Arc<Semaphore>,
    serve_tab: impl FnOnce(WebSocket, OwnedSemaphorePermit) -> Served + Send + 'static,
) -> Response {
    // A message must be read to its end to get a refusal. One far past the limit ends the socket.
    let most = 2 * limits::MOST_MESSAGE_BYTES;
    upgrade.max_message_size(most).max_frame_size(most).on_upgrade(|socket| async move {
        // A page cannot read the status of a refused socket, so it is told on an open one.
        match places.try_acquire_owned() {
            Ok(place) => serve_tab(socket, place).await,
            Err(_) => tab::close_with(socket, Err(limits::too_many_tabs())).await,
        }
    })
}
