//! With no heading, a blank line may begin the sideboard, or only space the list. The sizes tell which.

use super::{DeckError, Entry, Section, total};
use crate::cards::Catalog;

/// The sizes that decks are built to.
const SIZES: [u32; 5] = [40, 60, 80, 99, 100];
const SIDEBOARD: u32 = 15;

/// A blank line among the cards.
#[derive(Clone, Copy)]
struct Gap {
    /// The entry that follows it.
    at: usize,
    above: u32,
    below: u32,
}

pub(super) fn part_sideboard(entries: &mut [Entry], catalog: &Catalog) -> Result<(), DeckError> {
    let commanders = total(entries.iter().filter(|entry| entry.section == Section::Commander));
    let mut main: Vec<_> = entries.iter_mut().filter(|entry| entry.section == Section::Main).collect();
    let all = commanders.saturating_add(total(main.iter().map(|entry| &**entry)));
    let (mut gaps, mut above) = (Vec::new(), commanders);
    for (at, entry) in main.iter().enumerate() {
        gaps.extend((entry.follows_gap && at > 0).then_some(Gap { at, above, below: all - above }));
        above = above.saturating_add(entry.count);
    }
    let are_all = |part: &[&mut Entry], word| part.iter().all(|entry| entry.is(word, catalog));
    // Lands that stand apart from the spells are no sideboard, and no deck.
    let parts_by_type = |gap: &Gap| {
        let (above, below) = main.split_at(gap.at);
        are_all(above, "land")
            || !above.iter().any(|entry| entry.is("land", catalog))
                && below.iter().any(|entry| entry.is("land", catalog))
    };
    let is_small = |gap: &&Gap| gap.below <= SIDEBOARD && gap.below < gap.above;
    let is_commander =
        |gap: &&Gap| commanders == 0 && all == 100 && gap.below <= 2 && are_all(&main[gap.at..], "legendary");
    let found = match gaps[..] {
        _ if let Some(gap) = gaps.iter().find(is_commander) => Ok(gap),
        [only]
            if parts_by_type(&only)
                && !(is_small(&&only)
                    && SIZES.contains(&only.above)
                    && !are_all(&main[only.at..], "land")) =>
        {
            return Ok(());
        }
        // In Limited, the sideboard is the rest of the pool.
        [ref only] if SIZES.contains(&all) && only.above == SIZES[0] => Err(only),
        _ if SIZES.contains(&all) => return Ok(()),
        [ref only]
            if is_small(&only) && (only.above >= SIZES[0] || all < SIZES[0])
                || matches!(only.above, 40..=42 | 60) =>
        {
            Ok(only)
        }
        [ref only] if only.above >= SIZES[0] => Err(only),
        _ if let Some(gap) = gaps.iter().filter(is_small).find(|gap| SIZES.contains(&gap.above)) => Ok(gap),
        _ if let Some(gap) = gaps.iter().find(is_small) => Err(gap),
        _ => return Ok(()),
    };
    let doubt = "this could begin the sideboard or not: write `Sideboard` where that begins, or take the blank line out";
    let start = found.map_err(|gap| DeckError::new(main[gap.at].line, doubt))?.at;
    main[start..]
        .iter_mut()
        .for_each(|entry| (entry.section, entry.follows_gap) = (Section::Sideboard, false));
    Ok(())
}
