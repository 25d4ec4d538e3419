use super::*;

const TWO: &str = "CHESS match -engine cmd=a -engine cmd=b";

/// The translation of a line, in which a `~` stands for a space inside a word.
fn ours(line: &str) -> Result<String, String> {
    let words = translate(line.split(' ').map(|word| word.replace('~', " ").into()).collect())?;
    Ok(words.iter().map(|word| word.to_string_lossy().replace(' ', "~") + " ").collect())
}

#[track_caller]
fn assert_has(line: &str, parts: &[&str]) {
    let ours = ours(line).unwrap();
    for part in parts {
        match part.strip_prefix("no ") {
            Some(absent) => assert!(!ours.contains(absent), "'{absent}' in: {ours}"),
            None => assert!(ours.contains(&format!(" {part} ")), "no '{part}' in: {ours}"),
        }
    }
}

#[test]
fn our_own_lines_stay_as_they_are() {
    for line in ["CHESS", "CHESS play -x", "CHESS match hex --engine cmd=a --sprt elo0=-5 -h"] {
        assert_eq!(ours(line).unwrap().trim(), line);
    }
}

#[test]
fn rounds_games_and_repeats_count_as_they_do_there() {
    for (options, parts) in [
        ("-recover", &["--games=4", "--repeat=2", "--like=fastchess", "no --stop-on-crash"][..]),
        ("-rounds 10 -games 1", &["--games=10", "--repeat=1", "--trinomial", "--stop-on-crash"]),
        ("-games 50 -report penta=true", &["--games=100", "--repeat=2", "no --trinomial"]),
        ("-games 50 -repeat", &["--games=50", "--repeat=2", "--like=cutechess"]),
        (
            "-rounds 10 -pgnout a.pgn min",
            &["--games=10", "--repeat=1", "--pgnout=a.pgn", "--no-comments"],
        ),
        ("-rounds 10 --like cutechess", &["--games=10", "--like cutechess", "no --like="]),
        ("-engine cmd=c -games 4 -repeat", &["--games=4", "--repeat=2", "--own-openings"]),
        ("-engine cmd=c -games 4 -openings file=x policy=round", &["--repeat=4", "no --own-"]),
        ("-tournament gauntlet -seeds 2", &["--gauntlet", "--seeds=2"]),
    ] {
        assert_has(&format!("{TWO} {options}"), parts);
    }
    assert_has("bin/cutechess-cli -engine cmd=a -engine cmd=b", &["match", "--games=1"]);
    assert_has("CHESS -rounds 3 -engine cmd=a -engine cmd=b", &["match", "--games=6"]);
    assert_has("fastchess -v", &["--version"]);
}

#[test]
fn each_wins_over_an_engines_own_keys_and_limits_add_up() {
    assert_has(
        "CHESS match -engine cmd=x/a.exe nodes=5 tc=1 args=-u~'b~c' -engine cmd=a plies=3 \
         -each tc=inf/10s+0.1s timemargin=50",
        &[
            "--engine cmd=x/a.exe nodes=5 arg=-u arg=b~c tc=10+0.1 margin=50 name=a",
            "--engine cmd=a depth=3 tc=10+0.1 margin=50 name=a_2",
        ],
    );
    assert_has(
        "CHESS match -engine cmd=python~a.py ponder initstr=x\\ny -engine cmd=b tc=inf -each st=0.25",
        &["ponder=true init=x init=y movetime=250 cmd=python arg=a.py", "movetime=250 cmd=b"],
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (options, cause) in [
        ("-bookmode ram", "-bookmode: it is not supported"),
        ("-strict", "-strict: it is not supported"),
        ("-tournament knockout", "-tournament: it is not supported with 'knockout'"),
        ("-variant atomic", "'atomic'"),
        ("-each proto=xboard", "engine 1: 'proto=xboard' is not supported"),
        ("-each tc=hg60", "'tc=hg60' is not supported"),
        ("-each tc=1 st=1", "cannot be used together"),
        ("-pgnout file=a notation=lan", "-pgnout: 'notation=lan' is not supported"),
        ("-rounds many", "-rounds: 'many' is not a whole number"),
        ("-round 2", "-round: there is no such option; a similar one is -rounds"),
        ("-watch", "-watch: there is no such option; Matchbox's own have two dashes"),
        ("-variant", "-variant: it needs a value"),
        ("-rounds 0", "-rounds: it takes 1 or more"),
        ("-log engine=true", "-log: it needs file=NAME"),
        ("-config file=c.json", "--out DIR"),
        ("--engine cmd=c", "does not go with --engine"),
    ] {
        let error = ours(&format!("{TWO} {options}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
