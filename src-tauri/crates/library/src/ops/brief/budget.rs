//! The room in a brief, shared so that no kind of record crowds out another.

use crate::limits::BRIEF_CHARS;

/// The rest of a reply is labels, notes and warnings.
const CONTENT_PERCENT: usize = 75;

/// Something that a brief shows as a line of its own.
pub trait Line {
    fn line(&self) -> String;
}

impl Line for String {
    fn line(&self) -> String {
        self.clone()
    }
}

/// A list of which the first items matter most.
pub trait Items {
    fn sizes(&self) -> Vec<usize>;
    /// Returns how many items that leaves out, whole or in part.
    fn keep(&mut self, count: usize) -> usize;
}

impl<T: Line> Items for Vec<T> {
    fn sizes(&self) -> Vec<usize> {
        self.iter().map(|item| item.line().chars().count() + 1).collect()
    }

    fn keep(&mut self, count: usize) -> usize {
        self.split_off(count).len()
    }
}

/// What a list is called, its weight against the others, and the list.
pub type Claim<'c> = (&'static str, usize, &'c mut dyn Items);

#[derive(Clone, Copy)]
pub struct Budget {
    /// Of the whole reply.
    chars: usize,
}

struct Share {
    weight: usize,
    sizes: Vec<usize>,
    kept: usize,
    used: usize,
}

impl Budget {
    /// `allowed` is what the author has raised a compact brief to.
    pub fn new(allowed: Option<usize>, full: bool) -> Budget {
        let compact = allowed.unwrap_or(0).clamp(*BRIEF_CHARS.start(), *BRIEF_CHARS.end());
        Budget { chars: if full { 2 * compact } else { compact } }
    }

    /// For lists that may take so many characters together.
    pub fn of_content(chars: usize) -> Budget {
        Budget { chars: chars * 100 / CONTENT_PERCENT }
    }

    /// A length that is given for the usual brief, grown with this one.
    pub fn scaled(self, chars: usize) -> usize {
        chars * self.chars / BRIEF_CHARS.start()
    }

    /// Cuts the lists to fit beside `spent` characters, and returns what was left out, in words.
    /// The next item always goes to the list that has had least for its weight.
    pub fn share(self, spent: usize, claims: &mut [Claim]) -> Vec<String> {
        let mut left = (self.chars * CONTENT_PERCENT / 100).saturating_sub(spent);
        let share =
            |(_, weight, items): &Claim| Share { weight: *weight, sizes: items.sizes(), kept: 0, used: 0 };
        let mut shares: Vec<Share> = claims.iter().map(share).collect();
        loop {
            let waiting = shares
                .iter_mut()
                .filter(|share| share.sizes.get(share.kept).is_some_and(|&size| size <= left));
            let Some(next) = waiting.min_by_key(|share| 100 * share.used / share.weight) else { break };
            left -= next.sizes[next.kept];
            next.used += next.sizes[next.kept];
            next.kept += 1;
        }
        let mut omitted = Vec::new();
        for ((what, _, items), Share { kept, .. }) in claims.iter_mut().zip(shares) {
            let cut = items.keep(kept);
            omitted.extend((cut > 0).then(|| format!("{what} {cut} 条")));
        }
        omitted
    }
}
