//! What a note, or a part of one, is about.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Threads,
    /// What happened in chapters already written.
    Recap,
    Outline,
    /// How things stand after the latest chapter.
    State,
    Cast,
    World,
    General,
}

impl Topic {
    pub fn label(self) -> &'static str {
        match self {
            Topic::Threads => "伏笔",
            Topic::Recap => "前情摘要",
            Topic::Outline => "大纲",
            Topic::State => "现状",
            Topic::Cast => "人物",
            Topic::World => "世界设定",
            Topic::General => "设定和笔记",
        }
    }
}
