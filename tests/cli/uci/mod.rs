//! Chess over UCI. cozy-chess judges every move and line that the engine prints.

mod books;
mod chances;
mod limits;
mod options;
mod positions;
mod scores;
mod steering;
mod tablebases;

use cozy_chess::util::parse_uci_move;
use cozy_chess::{Board, GameStatus};

use crate::support::{ERROR, Engine, after};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";

/// One scored `info` line.
#[derive(Debug)]
struct Info {
    depth: u32,
    rank: usize,
    score: String,
    nodes: u64,
    time: u64,
    line: Vec<String>,
}

/// The answer to one `go`.
#[derive(Debug)]
struct Search {
    best: String,
    infos: Vec<Info>,
    errors: Vec<String>,
}

impl Search {
    /// Reads an answer, and holds it to all that clients expect of any search.
    #[track_caller]
    fn checked(fen: &str, moves: &str, answer: &[String]) -> Self {
        let game = Referee::new(fen, moves);
        let (last, earlier) = answer.split_last().unwrap();
        let words: Vec<_> = last.split(' ').collect();
        match words[..] {
            ["bestmove", best] => game.check_line(&[best]),
            ["bestmove", best, "ponder", reply] => game.check_line(&[best, reply]),
            _ => panic!("{last}"),
        }
        assert!(earlier.iter().all(|line| line.starts_with("info ") && !line.ends_with(' ')));
        let infos = earlier
            .iter()
            .filter(|line| !line.starts_with("info string") && !line.contains(" currmove "));
        let infos: Vec<_> = infos.map(|line| Info::parse(line)).collect();
        infos.iter().for_each(|info| game.check_line(&info.line));
        let errors = after(ERROR, answer).into_iter().map(str::to_owned).collect();
        let search = Self { best: words[1].to_owned(), infos, errors };
        assert_eq!(search.last().line[0], search.best, "{answer:#?}");
        search
    }

    /// The last word on the best line.
    fn last(&self) -> &Info {
        self.infos.iter().rfind(|info| info.rank == 1).expect("a scored line comes first")
    }
}

impl Info {
    fn parse(text: &str) -> Self {
        let (fields, line) = text.split_once(" pv ").unwrap_or_else(|| panic!("{text}"));
        let words: Vec<_> = fields.split(' ').collect();
        let field = |name| &words[words.iter().position(|&word| word == name).unwrap() + 1..];
        Self {
            depth: field("depth")[0].parse().unwrap(),
            rank: field("multipv")[0].parse().unwrap(),
            score: field("score")[..2].join(" "),
            nodes: field("nodes")[0].parse().unwrap(),
            time: field("time")[0].parse().unwrap(),
            line: line.split(' ').map(str::to_owned).collect(),
        }
    }
}

/// The positions of a game so far.
#[derive(Clone)]
struct Referee(Vec<Board>);

impl Referee {
    fn new(fen: &str, moves: &str) -> Self {
        let mut game = Self(vec![fen.parse().unwrap()]);
        moves.split_whitespace().for_each(|text| game.play(text));
        game
    }

    #[track_caller]
    fn play(&mut self, text: &str) {
        let mut board = self.0.last().unwrap().clone();
        let played = parse_uci_move(&board, text).unwrap();
        assert!(board.try_play(played).is_ok(), "{text} is illegal in {board}");
        self.0.push(board);
    }

    fn is_over(&self) -> bool {
        let board = self.0.last().unwrap();
        board.status() != GameStatus::Ongoing
            || self.0.iter().filter(|earlier| earlier.same_position(board)).count() >= 3
    }

    /// A line is legal, and after its first move it stops where the game would.
    #[track_caller]
    fn check_line(&self, line: &[impl AsRef<str>]) {
        let mut game = self.clone();
        for (ply, text) in line.iter().map(AsRef::as_ref).enumerate() {
            assert!(ply == 0 || !game.is_over(), "{text} comes after the end of the game");
            game.play(text);
        }
    }
}

fn engine() -> Engine {
    let mut engine = Engine::start(&[]);
    engine.ask("uci", "uciok");
    engine
}

/// Sets an option, and returns what the engine says to that.
fn set(engine: &mut Engine, name: &str, value: &str) -> Vec<String> {
    let mut said = engine.ask(&format!("setoption name {name} value {value}\nisready"), "readyok");
    said.pop();
    said
}

#[track_caller]
fn search(engine: &mut Engine, fen: &str, moves: &str, limits: &str) -> Search {
    let answer = engine.ask(&format!("position fen {fen} moves {moves}\ngo {limits}"), "bestmove");
    Search::checked(fen, moves, &answer)
}

#[track_caller]
fn legal_moves(engine: &mut Engine, position: &str) -> Vec<String> {
    let answer = engine.ask(&format!("position {position}\nquery moves"), "response");
    assert_eq!(answer.len(), 1, "{answer:#?}");
    answer[0].split(' ').skip(1).map(str::to_owned).collect()
}
