//! Levels as people read and type them.

use crate::game::Level;
use crate::view::excerpt;

/// A number from here up is a rating, and not a place in the list.
const LOWEST_RATING: u32 = 100;

#[derive(Debug, thiserror::Error)]
#[error("there is no level '{wanted}'; the levels are {names}, or 1 to {count}")]
pub(crate) struct UnknownLevel {
    wanted: String,
    names: String,
    count: usize,
}

/// The level whose name alone starts so, the one at that place from 1, or the nearest to a rating.
pub(crate) fn find_level(levels: &[Level], wanted: &str) -> Result<Level, UnknownLevel> {
    let wanted = wanted.trim();
    let name = |level: &Level| level.name.to_string().to_lowercase();
    let found = match wanted.parse::<u32>() {
        Ok(rating @ LOWEST_RATING..) => (levels.iter())
            .filter_map(|level| Some((level.rating?.abs_diff(rating), level)))
            .min_by_key(|&(gap, _)| gap)
            .map(|(_, level)| level),
        Ok(place) => place.checked_sub(1).and_then(|index| levels.get(index as usize)),
        Err(_) => {
            let start = wanted.to_lowercase();
            let mut named = levels.iter().filter(|level| name(level).starts_with(&start));
            named.next().filter(|_| named.next().is_none())
        }
    };
    found.cloned().ok_or_else(|| UnknownLevel {
        wanted: excerpt(wanted),
        names: levels.iter().map(name).collect::<Vec<_>>().join(", "),
        count: levels.len(),
    })
}

pub(super) fn level_title(level: &Level) -> String {
    match level.rating {
        Some(rating) => format!("{} (about {rating} Elo)", level.name),
        None => level.name.to_string(),
    }
}

/// A numbered list, with a mark at the level in force.
pub(super) fn level_lines(levels: &[Level], chosen: Option<&Level>) -> Vec<String> {
    let line = |(level, place): (&Level, u32)| {
        let mark = if Some(level) == chosen { '>' } else { ' ' };
        format!("{mark}{place:>3}  {}", level_title(level))
    };
    levels.iter().zip(1..).map(line).collect()
}
