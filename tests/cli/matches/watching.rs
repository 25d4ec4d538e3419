//! `--watch`, apart from its page, which `tests/browser/server/watch.test.js` tries.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use super::{Hall, RANDOM_PLAYERS};
use crate::support::signal;

fn get(address: &str, headers: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET / HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn the_page_is_guarded_and_outlasts_an_sprt_until_ctrl_c() {
    let hall = Hall::new();
    let line = "tictactoe --engine player=minimax --engine player=random --depth 3 \
                --sprt elo1=200 --watch --no-open --json";
    let mut runner = hall.command(line);
    let mut runner = runner.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(runner.stderr.take().unwrap()).lines().map(Result::unwrap);
    let url = said.find_map(|line| line.strip_prefix("Watch at http://").map(str::to_owned));
    let address = url.as_ref().unwrap().trim_end_matches('/');

    let own = format!("Host: {address}\r\n");
    let page = get(address, &own);
    assert!(page.contains("watch/main.js") && page.contains("default-src 'self'"), "{page}");
    for headers in ["Host: example.org\r\n", &format!("{own}Origin: http://example.org\r\n")] {
        assert!(get(address, headers).starts_with("HTTP/1.1 403"));
    }

    // Only a machine too slow to finish while the browser is awaited would not say so.
    if said.any(|line| line.starts_with("The games stay at")) {
        hall.assert_remarks(&line.replace("--watch --no-open", ""), &["Complete, with"]);
        signal(&runner, "INT");
    }
    let output = runner.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stdout, hall.read("out/summary.json").as_bytes());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_match_goes_on_and_says_how_to_reach_it() {
    let hall = Hall::new();
    let mut runner = hall.command(&format!("hexapawn {RANDOM_PLAYERS} --wait 600000 --watch"));
    let mut runner =
        runner.env_clear().stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(runner.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.starts_with("There is no display") && line.contains("ssh -L")));
    signal(&runner, "INT");
    assert!(said.last().unwrap().contains("the same command continues"));
    assert_eq!(runner.wait().unwrap().code(), Some(1));
}

#[test]
fn a_port_in_use_stops_the_match_before_it_starts() {
    let (hall, taken) = (Hall::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    hall.assert_refused(&format!("{RANDOM_PLAYERS} --watch --port {port}"), 1, "is in use");
    assert!(!hall.path("out").exists());
}
