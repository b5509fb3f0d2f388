//! The six planning files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sheet {
    Bible,
    #[serde(rename = "characters-main")]
    MainCharacters,
    #[serde(rename = "characters-minor")]
    MinorCharacters,
    Outline,
    Hooks,
    Status,
}

impl Sheet {
    pub(crate) const ALL: [Sheet; 6] = [
        Sheet::Bible,
        Sheet::MainCharacters,
        Sheet::MinorCharacters,
        Sheet::Outline,
        Sheet::Hooks,
        Sheet::Status,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Sheet::Bible => "创作设定",
            Sheet::MainCharacters => "主要人物设定",
            Sheet::MinorCharacters => "次要人物设定",
            Sheet::Outline => "剧情大纲",
            Sheet::Hooks => "钩子记录",
            Sheet::Status => "创作状态卡",
        }
    }

    pub(crate) fn blank(self) -> String {
        let hint = match self {
            Sheet::Bible => "世界、主线和不能违背的事",
            Sheet::MainCharacters => "一行一人，如「- 名字：想要什么，怕什么」",
            Sheet::MinorCharacters => "一行一人，如「- 名字：在故事里做什么」",
            Sheet::Outline => "一行一章，如「- 4 这一章发生什么」",
            Sheet::Hooks => "一行一章，如「- 3 这一章停在哪里」",
            Sheet::Status => "写到了哪里，下一步做什么",
        };
        format!("# {}\n\n（{hint}）\n", self.title())
    }
}
