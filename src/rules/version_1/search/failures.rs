//! The states from which a search has found no way.
//!
//! A state that is forgotten is searched again, and work decides where the search for less waste stops. So which
//! states push each other out is part of the result, and an exact set would not do.

const FAILURES_BEFORE_USE: usize = 32;
const MOST_WORDS: usize = 1 << 22;

/// All the keys of one search have the same length.
#[derive(Default)]
pub(super) struct Failures {
    places: Vec<Option<Vec<u32>>>,
    count: usize,
}

impl Failures {
    fn place(&self, key: &[u32]) -> usize {
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        (key.iter().fold(0, mix) >> 32) as usize % self.places.len()
    }

    pub(super) fn contains(&self, key: &[u32]) -> bool {
        !self.places.is_empty() && self.places[self.place(key)].as_deref() == Some(key)
    }

    pub(super) fn insert(&mut self, key: Vec<u32>) {
        self.count += 1;
        if self.count <= FAILURES_BEFORE_USE {
            return;
        }
        let places = self.places.len();
        let words_each = key.len() + 1;
        if self.count > places / 2 && places * words_each < MOST_WORDS / 4 {
            let more = (4 * places).max((MOST_WORDS / words_each).clamp(1, 256));
            let known = std::mem::replace(&mut self.places, vec![None; more]);
            known.into_iter().flatten().for_each(|key| self.write(key));
        }
        self.write(key);
    }

    fn write(&mut self, key: Vec<u32>) {
        let place = self.place(&key);
        self.places[place] = Some(key);
    }
}
