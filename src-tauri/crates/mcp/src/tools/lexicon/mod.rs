mod change;
mod show;

use inkline_library::records::kind::RecordKind;
use inkline_library::story::glossary::{self, Layer};
use inkline_library::story::glossary_audit::Audit;
use inkline_library::{Book, Object};

use super::prelude::*;
use inkline_library::open;

pub const TOOL: Tool = Tool {
    name: "novel_lexicon",
    title: "必用词表",
    about: "管理你要模型用的词，并核对正文用了没有",
    description: "作者要用的词，分本书和全局两层，会进入提要。audit 核对正文；scan 从正文找候选词。",
    group: Group::Story,
    presets: &[Setup],
    effect: Effect::Changes(|call| {
        call.has(|args: Arguments| {
            !matches!(args.action, Action::List | Action::Export | Action::Scan | Action::Audit)
        })
    }),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    List,
    Add,
    Update,
    Delete,
    Import,
    Scan,
    Audit,
    Export,
    Toggle,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scope {
    Book,
    Global,
    All,
}

impl OneOf for Action {}
impl OneOf for Scope {}

arguments! {
    struct Arguments {
        action: Action,
        book: Option<String>,
        scope: Option<Scope>,
        terms: Option<Vec<String>>,
        text: Option<String> => verbatim().about("一行一条：词|类别|场景|别用的词|备注"),
        term: Option<String>,
        _avoid: RowField<Vec<String>>,
        enabled: Option<bool>,
        chapter: Option<String> => reference().about("audit 用，all 为全书"),
        new_term: Option<String> => unlisted().about("update 时的新名字"),
        _kind: RowField<String> => unlisted().about("类别，如专名、称呼、口头禅"),
        _scene: RowField<String> => unlisted().about("用在什么场景；计划里提到它时排在前面"),
        _note: RowField<String> => unlisted(),
        _aliases: RowField<Vec<String>> => unlisted().about("也算数的写法"),
        _priority: RowField<String> => one_of(&["high", "normal"]).unlisted(),
        overwrite: Option<bool> => unlisted().about("add、import 默认 true；改名成已有的词时须为 true"),
        replace: Option<bool> => unlisted().about("import 前先清空这一层"),
        all: Option<bool> => unlisted().about("delete 清空这一层"),
        query: Option<String> => unlisted().about("list 只列含有它的词条"),
        limit: Option<i64> => unlisted().about("list 默认 200，scan 默认 60"),
        offset: Option<usize> => unlisted().about("跳过几条"),
        ..fields
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    action: Action,
    message: String,
    counts: Counts,
    files: ByLayer<Option<String>>,
    /// Of the one layer, or else of each.
    enabled: Option<bool>,
    layers: Option<ByLayer<bool>>,
    entries: Option<Vec<Object>>,
    next_offset: Option<usize>,
    added: Option<Vec<String>>,
    updated: Option<Vec<String>>,
    skipped: Option<Vec<String>>,
    removed: Option<Vec<String>>,
    candidates: Option<Vec<show::Candidate>>,
    lexicon_first: Option<bool>,
    audit: Option<Audit>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Counts {
    book: usize,
    global: usize,
    effective: usize,
}

#[derive(Default, Serialize, JsonSchema)]
struct ByLayer<T> {
    book: T,
    global: T,
}

/// A call, with the book and the scope that it means.
struct Request {
    args: Arguments,
    book: Book,
    scope: Scope,
}

impl Request {
    /// The one layer that a change goes to.
    fn table(&self) -> RecordKind {
        if self.scope == Scope::Global { RecordKind::SharedTerms } else { RecordKind::Terms }
    }

    /// The book's, then the global one.
    fn layers(&self) -> Result<[Layer; 2]> {
        let shared = Layer::read(&self.book, RecordKind::SharedTerms)?;
        let own = match self.args.book {
            Some(_) => Layer::read(&self.book, RecordKind::Terms)?,
            None => Layer { table: RecordKind::Terms, enabled: true, entries: Vec::new() },
        };
        Ok([own, shared])
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let scope = args.scope.unwrap_or(if args.action == Action::List { Scope::All } else { Scope::Book });
    let needs_no_book = match args.action {
        Action::Scan | Action::Audit => false,
        Action::List | Action::Export => scope != Scope::Book,
        _ => scope == Scope::Global,
    };
    let book = match &args.book {
        None if needs_no_book => open::all_books(&call.library),
        name => call.story_handle(need(name, "book")?)?,
    };
    let mut request = Request { args, book: open::look(&book)?, scope };
    let mut output = Output { action: request.args.action, ..Output::default() };
    let mut lines = match request.args.action {
        Action::List | Action::Export => show::list(&request, &mut output)?,
        Action::Scan => show::scan(&request, &mut output)?,
        Action::Audit => show::audit(&request, &mut output)?,
        _ => {
            let lines = change::apply(&request, &mut output)?;
            request.book = open::look(&book)?;
            lines
        }
    };
    describe_layers(&request, &mut output)?;
    lines.insert(0, output.message.clone());
    let rest = output.next_offset.map(|next| format!("后面的未列出，用 offset={next} 继续。"));
    Ok(Reply::new(&output, render::framed(request.book.shown_folder(), "novel-lexicon", &lines)).then(rest))
}

fn describe_layers(request: &Request, output: &mut Output) -> Result<()> {
    let layers = request.layers()?;
    let [own, shared] = &layers;
    let effective = glossary::merged(&layers).len();
    output.counts = Counts { book: own.entries.len(), global: shared.entries.len(), effective };
    let file = |table: RecordKind| table.path(&request.book).map(|path| path.display().to_string());
    let own_file = request.args.book.as_ref().map(|_| file(RecordKind::Terms)).transpose()?;
    output.files = ByLayer { book: own_file, global: Some(file(RecordKind::SharedTerms)?) };
    match request.scope {
        Scope::Book => output.enabled = Some(own.enabled),
        Scope::Global => output.enabled = Some(shared.enabled),
        Scope::All => output.layers = Some(ByLayer { book: own.enabled, global: shared.enabled }),
    }
    Ok(())
}
