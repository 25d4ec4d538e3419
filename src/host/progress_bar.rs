//! The style of progress bars.

use indicatif::ProgressStyle;

/// On Windows the last column is never erased, so each line ends in a space.
pub(crate) fn bar_style(template: &str) -> ProgressStyle {
    let lines: Vec<_> = template.lines().map(|line| format!("{line} ")).collect();
    ProgressStyle::with_template(&lines.join("\n")).expect("a valid template")
}
