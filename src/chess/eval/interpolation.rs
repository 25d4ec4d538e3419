//! Small tables of integers, with linear interpolation between their rows.

use std::fmt;

use crate::storage::{ReadError, TextFile};
use crate::view::phrase;

/// Far more than any such table needs.
const MOST_ROWS: usize = 100;

/// Rows whose first numbers rise. There are at least two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InterpolatedTable<const COLUMNS: usize>(Vec<[i32; COLUMNS]>);

impl<const COLUMNS: usize> InterpolatedTable<COLUMNS> {
    /// `None` unless there are two rows or more, and their first numbers rise.
    pub fn new(rows: Vec<[i32; COLUMNS]>) -> Option<Self> {
        (rows.len() >= 2 && rows.is_sorted_by(|one, next| one[0] < next[0])).then_some(Self(rows))
    }

    /// Reads a row from each line. A `#` starts a comment.
    pub fn read(mut file: TextFile<'_>) -> Result<Self, ReadError> {
        let (mut rows, mut last_line) = (Vec::<[i32; COLUMNS]>::new(), 1);
        while let Some((number, line)) = file.next_line()? {
            last_line = number;
            let line = line.split('#').next().unwrap_or_default();
            if line.is_empty() {
                continue;
            }
            let numbers: Option<Vec<i32>> =
                line.split_whitespace().map(|word| word.parse().ok()).collect();
            let row: [i32; COLUMNS] = (numbers.and_then(|numbers| numbers.try_into().ok()))
                .ok_or_else(|| {
                    ReadError::at(
                        number,
                        phrase!("a row is {count} whole numbers", count = COLUMNS),
                    )
                })?;
            if rows.last().is_some_and(|last| last[0] >= row[0]) {
                return Err(ReadError::at(
                    number,
                    phrase!("the first column must rise from row to row"),
                ));
            }
            if rows.len() == MOST_ROWS {
                return Err(ReadError::at(
                    number,
                    phrase!("a table has at most {most} rows", most = MOST_ROWS),
                ));
            }
            rows.push(row);
        }
        Self::new(rows)
            .ok_or_else(|| ReadError::at(last_line, phrase!("a table needs at least two rows")))
    }

    /// Reads a table that is part of the program, and so is checked by its tests.
    pub fn built_in(text: &str) -> Self {
        TextFile::new(text.as_bytes(), "").and_then(Self::read).expect("built-in tables are sound")
    }

    pub fn rows(&self) -> &[[i32; COLUMNS]] {
        &self.0
    }

    /// The row interpolated at `key`, or beyond either end the row at that end. The arithmetic is
    /// in integers, so every machine agrees.
    pub fn at(&self, key: i32) -> [i32; COLUMNS] {
        let above = self.0.partition_point(|row| row[0] < key).clamp(1, self.0.len() - 1);
        let [low, high] = [above - 1, above].map(|index| self.0[index].map(i128::from));
        let along = i128::from(key).clamp(low[0], high[0]) - low[0];
        std::array::from_fn(|column| {
            (low[column] + (high[column] - low[column]) * along / (high[0] - low[0])) as i32
        })
    }
}

impl<const COLUMNS: usize> fmt::Display for InterpolatedTable<COLUMNS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| {
            row.iter().try_for_each(|number| write!(formatter, "{number:>14}"))?;
            writeln!(formatter)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<InterpolatedTable<2>, ReadError> {
        InterpolatedTable::read(TextFile::new(text.as_bytes(), "")?)
    }

    #[test]
    fn values_lie_on_the_lines_between_rows_and_stay_level_beyond_them() {
        let table =
            read("\u{feff}# A remark\r\n10 100 # and another\r\n\r\n20\t0\r\n40 10").unwrap();
        let values = [i32::MIN, 10, 13, 20, 30, 40, i32::MAX].map(|key| table.at(key)[1]);
        assert_eq!(values, [100, 100, 70, 0, 5, 10, 10]);
        assert_eq!(read(&table.to_string()).unwrap(), table);
    }

    #[test]
    fn a_bad_table_is_refused_with_its_line() {
        let long: String = (0..200).map(|key| format!("{key} 0\n")).collect();
        for (text, line, cause) in [
            ("1 2\n3", 2, "2 whole numbers"),
            ("1 2.5", 1, "2 whole numbers"),
            ("1 2\n\n1 3", 3, "must rise"),
            ("", 1, "two rows"),
            (&long, 101, "at most"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(&format!("line {line}")) && error.contains(cause), "{error}");
        }
    }
}
