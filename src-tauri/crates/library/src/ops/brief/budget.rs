//! The room in a brief. It is handed out in order of asking, with a note of who went without.

use inkline_prose::text::clip;

/// Characters of content in a compact brief. Labels and warnings take the reply to under 3,000.
const COMPACT_CHARS: usize = 2050;
/// What a line costs beyond its own characters.
const LINE_OVERHEAD: usize = 3;

pub struct Budget {
    left: usize,
    /// Every limit is given for a compact brief, and multiplied by this.
    pub scale: usize,
    pub omitted: Vec<String>,
}

impl Budget {
    pub fn new(full: bool) -> Budget {
        let scale = if full { 2 } else { 1 };
        Budget { left: COMPACT_CHARS * scale, scale, omitted: Vec::new() }
    }

    pub fn text(&mut self, text: &str, most: usize) -> String {
        let kept = clip(text, most * self.scale);
        self.left = self.left.saturating_sub(kept.chars().count());
        kept
    }

    pub fn list<T>(
        &mut self,
        what: &str,
        mut items: Vec<T>,
        most: usize,
        size: impl Fn(&T) -> usize,
    ) -> Vec<T> {
        let room = self.left.min(most * self.scale);
        let mut used = 0;
        let mut kept = 0;
        while kept < items.len() && used + size(&items[kept]) <= room {
            used += size(&items[kept]);
            kept += 1;
        }
        self.left -= used;
        if kept < items.len() {
            self.omitted.push(format!("{what} {} 条", items.len() - kept));
        }
        items.truncate(kept);
        items
    }

    pub fn lines(&mut self, what: &str, lines: Vec<String>, most: usize) -> Vec<String> {
        self.list(what, lines, most, |line| line.chars().count() + LINE_OVERHEAD)
    }
}
