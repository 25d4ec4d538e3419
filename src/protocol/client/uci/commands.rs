//! The text of `setoption` and `go`.

use std::fmt::Write;

use crate::game::{Limits, OptionKind, OptionSpec, OptionValue, Seat};
use crate::protocol::client::Protocol;
use crate::view::excerpt;

/// A mistyped option would otherwise go unnoticed, and spoil the whole match.
pub(super) fn set_option_line(
    declared: &[OptionSpec],
    name: &str,
    value: &str,
) -> Result<String, String> {
    let option = OptionSpec::find(declared, name).map_err(|_| {
        let names: Vec<String> = declared.iter().map(|option| excerpt(&option.name)).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("has no option '{}' (it has {names})", excerpt(name))
    })?;
    let value = match option.parse(value).map_err(|error| format!("says that {error}"))? {
        OptionValue::Pressed => return Ok(format!("setoption name {}", option.name)),
        OptionValue::Flag(flag) => flag.to_string(),
        OptionValue::Text(choice) if matches!(option.kind, OptionKind::Combo(..)) => choice,
        OptionValue::Number(_) | OptionValue::Text(_) => value.trim().to_owned(),
    };
    Ok(format!("setoption name {} value {value}", option.name))
}

pub(super) fn go_line(limits: &Limits, mover: Seat, protocol: Protocol) -> String {
    let mut line = "go".to_owned();
    let mut add = |prefix: &str, key: &str, value: Option<u128>| {
        if let Some(value) = value {
            // Writing to a string cannot fail.
            let _ = write!(line, " {prefix}{key} {value}");
        }
    };
    let prefixes = if protocol == Protocol::Uci { ["w", "b"] } else { ["p1", "p2"] };
    let own = limits.clocks[mover];
    // UGI needs both clocks, so an opponent that has none is given the mover's.
    let stand_in = own.filter(|_| protocol == Protocol::Ugi);
    let clocks = Seat::ALL.map(|seat| own.and(limits.clocks[seat]).or(stand_in));
    for (prefix, clock) in prefixes.into_iter().zip(clocks) {
        // Some engines take a time of 0 for no limit at all.
        add(prefix, "time", clock.map(|clock| clock.remaining.as_millis().max(1)));
    }
    for (prefix, clock) in prefixes.into_iter().zip(clocks) {
        add(prefix, "inc", clock.map(|clock| clock.increment.as_millis()));
    }
    if protocol == Protocol::Uci {
        add("", "movestogo", own.and_then(|clock| clock.moves_to_go).map(u128::from));
    }
    add("", "movetime", limits.move_time.map(|time| time.as_millis()));
    add("", "depth", limits.depth.map(u128::from));
    add("", "nodes", limits.nodes.map(u128::from));
    line
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::{BySeat, Clock};

    #[test]
    fn an_engine_hears_of_clocks_only_if_it_has_one() {
        let (remaining, increment) = (Duration::from_secs(2), Duration::from_millis(10));
        let first = Some(Clock { remaining, increment, moves_to_go: Some(7) });
        let mut limits = Limits { clocks: BySeat { first, second: first }, ..Limits::default() };
        assert_eq!(
            go_line(&limits, Seat::First, Protocol::Uci),
            "go wtime 2000 btime 2000 winc 10 binc 10 movestogo 7"
        );
        limits.clocks.second = None;
        assert_eq!(
            go_line(&limits, Seat::First, Protocol::Ugi),
            "go p1time 2000 p2time 2000 p1inc 10 p2inc 10"
        );
        limits.nodes = Some(5);
        assert_eq!(go_line(&limits, Seat::Second, Protocol::Uci), "go nodes 5");
    }
}
