//! The date on a saved game.

use std::time::SystemTime;

/// A day of the calendar, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    pub year: u64,
    pub month: u64,
    pub day: u64,
}

impl Date {
    pub fn today() -> Self {
        Self::after_days(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400)
    }

    /// The date that many days after 1 January 1970.
    fn after_days(mut days: u64) -> Self {
        let (mut year, mut month) = (1970_u64, 1);
        loop {
            let is_leap =
                year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = match month {
                2 => 28 + u64::from(is_leap),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return Self { year, month, day: days + 1 };
            }
            days -= length;
            (year, month) = (year + month / 12, month % 12 + 1);
        }
    }

    /// Year, month and day, with `separator` between them.
    pub fn text(self, separator: char) -> String {
        format!("{}{separator}{:02}{separator}{:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_leap_years() {
        for (days, text) in [(0, "1970-01-01"), (11_016, "2000-02-29"), (47_541, "2100-03-01")] {
            assert_eq!(Date::after_days(days).text('-'), text);
        }
    }
}
