//! The bar that a long run shows, where standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It clears itself when it is dropped.
pub(crate) fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_message(unit).with_finish(ProgressFinish::AndClear)
}
