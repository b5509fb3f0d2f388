//! One long, continuous passage of the author's. A model that has read one matches the voice far better
//! than one that has read a description of it.

use super::nearest::Scene;
use super::{Pool, Source};
use crate::text::{Span, visible_chars};

/// The least is counted without whitespace and the most with it, so that either way of counting agrees.
const LEAST_CHARS: usize = 1200;
const MOST_CHARS: usize = 2000;
/// It ends with the first paragraph that brings it to this.
const ENOUGH_CHARS: usize = 1500;
/// Passages are tried from paragraphs at least this far apart.
const STRIDE_CHARS: usize = 200;

pub struct Exemplar {
    /// Exactly as it stands in the file.
    pub text: String,
    pub file: String,
}

struct Stretch<'p> {
    source: &'p Source<'p>,
    span: Span,
    /// Without whitespace.
    chars: usize,
}

impl Pool<'_> {
    /// The one nearest `scene`. Where no chapter has one long enough, the longest there is.
    pub fn exemplar(&self, scene: &str) -> Option<Exemplar> {
        let mut stretches: Vec<Stretch> = self.0.iter().flat_map(Source::stretches).collect();
        let longest = stretches.iter().map(|stretch| stretch.chars).max()?;
        stretches.retain(|stretch| stretch.chars >= longest.min(LEAST_CHARS));
        let texts: Vec<&str> =
            stretches.iter().map(|stretch| stretch.source.document.slice(&stretch.span)).collect();
        let scene = Scene::among(scene, &texts);
        let rated = texts.iter().map(|text| scene.likeness(text)).zip(&stretches);
        let (_, Stretch { source, span, .. }) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Exemplar { text: source.document.source_of(span).to_owned(), file: source.file.to_owned() })
    }
}

impl Source<'_> {
    fn stretches(&self) -> Vec<Stretch<'_>> {
        let mut stretches = Vec::new();
        let mut since_last = STRIDE_CHARS;
        for (at, paragraph) in self.document.paragraphs.iter().enumerate() {
            if !self.is_sound(paragraph) {
                since_last = STRIDE_CHARS;
                continue;
            }
            if since_last >= STRIDE_CHARS {
                stretches.extend(self.stretch_from(at));
                since_last = 0;
            }
            since_last += paragraph.chars;
        }
        stretches
    }

    /// Whole sentences from a paragraph's start, up to a faulty paragraph or until there is enough.
    fn stretch_from(&self, first: usize) -> Option<Stretch<'_>> {
        let document = &self.document;
        let start = document.paragraphs[first].span.start;
        let mut stretch = Stretch { source: self, span: start..start, chars: 0 };
        let mut with_whitespace = 0;
        'paragraphs: for paragraph in document.paragraphs[first..].iter().take_while(|p| self.is_sound(p)) {
            for sentence in &document.sentences[paragraph.sentences.clone()] {
                let added = document.source_of(&(stretch.span.end..sentence.span.end));
                with_whitespace += added.chars().count();
                if with_whitespace > MOST_CHARS {
                    break 'paragraphs;
                }
                stretch.span.end = sentence.span.end;
                stretch.chars += visible_chars(added);
            }
            if stretch.chars >= ENOUGH_CHARS {
                break;
            }
        }
        Some(stretch).filter(|stretch| stretch.chars > 0)
    }
}
