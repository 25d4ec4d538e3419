//! The one list of commands, and those that only tell about the engine.

use super::{Afterwards, Arguments, Engine, Reply};

type Handler = fn(&mut Engine, Arguments<'_>) -> Reply;

pub(super) struct Command {
    name: &'static str,
    pub run: Handler,
    /// Its entry in HexGui's Analyze window: the type of its answer, its label, its arguments.
    listing: Option<[&'static str; 3]>,
}

const fn plain(name: &'static str, run: Handler) -> Command {
    Command { name, run, listing: None }
}

const fn listed(name: &'static str, run: Handler, listing: [&'static str; 3]) -> Command {
    Command { name, run, listing: Some(listing) }
}

/// Those that start with `vc-`, `dfpn-` or `param_` have MoHex's names: HexGui's toolbar sends
/// them, and locks the board while they run.
const COMMANDS: &[Command] = &[
    plain("protocol_version", |_, arguments| fixed(arguments, "2")),
    plain("name", |_, arguments| fixed(arguments, "Matchbox")),
    plain("version", |_, arguments| fixed(arguments, env!("CARGO_PKG_VERSION"))),
    plain("known_command", known_command),
    plain("list_commands", list_commands),
    plain("hexgui-analyze_commands", analyze_commands),
    plain("gogui-interrupt", |_, arguments| fixed(arguments, "")),
    plain("matchbox-cause", |engine, arguments| fixed(arguments, &engine.last_refusal)),
    plain("quit", quit),
    plain("boardsize", Engine::set_size),
    plain("clear_board", Engine::clear_board),
    plain("komi", komi),
    plain("loadsgf", Engine::load),
    plain("play", Engine::play),
    plain("undo", Engine::undo),
    plain("genmove", Engine::generate_move),
    plain("reg_genmove", Engine::suggest_move),
    plain("time_settings", Engine::set_clocks),
    plain("time_left", Engine::correct_clock),
    plain("final_score", Engine::final_score),
    plain("all_legal_moves", Engine::empty_cells),
    plain("gogui-gfx-analyze", Engine::status_line),
    listed("matchbox-heat", Engine::heat_map, ["gfx", "Heat map", "%m"]),
    listed("matchbox-chances", Engine::chances, ["pspairs", "Winning chances", "%m"]),
    listed("matchbox-visits", Engine::visits, ["pspairs", "Visits", "%m"]),
    listed("matchbox-line", Engine::expected_line, ["var", "Expected line", "%m"]),
    listed("matchbox-explain", Engine::explain, ["string", "Explain this position", "%m"]),
    listed("matchbox-why", Engine::why, ["string", "Explain the last move", ""]),
    listed("matchbox-connections", Engine::connections, ["vc", "Connections", "%c"]),
    listed("matchbox-proof", Engine::proof, ["gfx", "Winning connection", "%m"]),
    listed("matchbox-candidates", Engine::candidates, ["plist", "Cells worth playing", "%m"]),
    listed("vc-build", Engine::inferior_cells, ["inferior", "Cells not worth playing", "%m"]),
    listed("dfpn-solve-state", Engine::winner, ["string", "Solve: the winner", "%m"]),
    listed(
        "dfpn-solver-find-winning",
        Engine::winning_moves,
        ["plist", "Solve: winning moves", "%m"],
    ),
    listed("showboard", Engine::show_board, ["string", "Show the board", ""]),
    listed("matchbox-link", Engine::link, ["string", "Link to HexWorld", ""]),
    listed("param_player", Engine::player_parameters, ["param", "Player settings", ""]),
    listed("param_game", Engine::game_parameters, ["param", "Game settings", ""]),
    listed("param_dfpn", Engine::solver_parameters, ["param", "Solver settings", ""]),
];

pub(super) fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name))
}

fn fixed(arguments: Arguments<'_>, answer: &str) -> Reply {
    arguments.end()?;
    Ok(answer.to_owned())
}

/// GTP requires it, though Hex has no score.
fn komi(_: &mut Engine, arguments: Arguments<'_>) -> Reply {
    arguments.last(|last| last.number::<f64>("a number"))?;
    Ok(String::new())
}

fn known_command(_: &mut Engine, arguments: Arguments<'_>) -> Reply {
    Ok(find(arguments.last(|last| last.word("a command's name"))?).is_some().to_string())
}

fn list_commands(_: &mut Engine, arguments: Arguments<'_>) -> Reply {
    fixed(arguments, &COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>().join("\n"))
}

fn analyze_commands(engine: &mut Engine, arguments: Arguments<'_>) -> Reply {
    arguments.end()?;
    engine.board.controller.is_hexgui = true;
    let line = |command: &Command| {
        let [kind, label, arguments] = command.listing?;
        Some(format!("{kind}/{label}/{} {arguments}\n", command.name))
    };
    Ok(COMMANDS.iter().filter_map(line).collect())
}

fn quit(engine: &mut Engine, _: Arguments<'_>) -> Reply {
    engine.afterwards = Afterwards::Quit;
    Ok(String::new())
}
