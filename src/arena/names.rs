//! Keeps the entrants' names apart.

/// Adds a number to each name that an earlier entrant already has.
pub(crate) fn numbered(names: &[String]) -> Vec<String> {
    let mut taken: Vec<String> = Vec::new();
    for name in names {
        let mut unique = name.clone();
        let mut number = 1;
        while taken.contains(&unique) || (number > 1 && names.contains(&unique)) {
            number += 1;
            unique = format!("{name} {number}");
        }
        taken.push(unique);
    }
    taken
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_that_are_alike_are_numbered() {
        let names = ["A", "A", "A 2", "B", "A"].map(str::to_owned);
        assert_eq!(super::numbered(&names), ["A", "A 3", "A 2", "B", "A 4"]);
    }
}
