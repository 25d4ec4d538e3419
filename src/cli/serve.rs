//! `CHESS serve`: the board in the browser.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use anyhow::{Context, anyhow};
use clap::Args;

use crate::catalog;
use crate::web::{self, Games};

/// Fixed, so that a bookmark keeps working, and an open tab finds a restarted server.
const DEFAULT_PORT: u16 = 1962;

#[derive(Args)]
pub(super) struct Serve {
    /// The port to listen on, for this computer only; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub fn run(&self) -> anyhow::Result<()> {
        let listener = listen(self.port)?;
        let mut games = Games::default();
        catalog::for_each_game(&mut games);

        let address = listener.local_addr()?;
        writeln!(io::stdout(), "http://{address}/")?;
        if io::stderr().is_terminal() {
            writeln!(io::stderr(), "The board is at that address until you press Ctrl-C.")?;
        }
        if !self.no_open
            && let Err(advice) = open_browser(address)
        {
            writeln!(io::stderr(), "{advice}")?;
        }
        web::serve(listener, games).context("the server stopped")
    }
}

pub(super) fn listen(port: u16) -> anyhow::Result<TcpListener> {
    const ADVICE: &str = "Name another with --port N, or let --port 0 pick a free one";
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use. If that is another 'CHESS serve', its board is at \
             http://127.0.0.1:{port}/. {ADVICE}"
        ),
        _ => anyhow!("cannot listen on port {port}: {cause}. {ADVICE}"),
    })
}

/// An error says how else to reach the page.
pub(super) fn open_browser(address: SocketAddr) -> Result<(), String> {
    let (url, port) = (format!("http://{address}/"), address.port());
    if !has_display() {
        return Err(format!(
            "There is no display for a browser. From another computer, reach that address \
             through: ssh -L {port}:127.0.0.1:{port} HOST"
        ));
    }
    open::that_detached(&url)
        .map_err(|cause| format!("No browser could be started ({cause}). Open {url} in one."))
}

/// Without one, a browser for the terminal might be started, where nobody would see it.
fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "BROWSER"].into_iter().any(is_set)
}
