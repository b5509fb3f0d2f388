// Generated from src-tauri/src/commands.rs by `UPDATE_BINDINGS=1 cargo test`; do not edit.
import { invoke } from "@tauri-apps/api/core";

export type Actor = "model" | "author";
export type Anchor = { label: string, text: string, file: string, };
export type AnswerAside = { n: number, text: string, why: string, mayBeProse: boolean, };
export type AnswerPreview = {
/**
 * What saving would do, as a button says it. Absent if there is nothing to save.
 */
deed: string | null, notice: string | null,
/**
 * The message that asks for the rest, where the answer seems cut off.
 */
continuation: string | null, title: string | null, prose: string, wordCount: number,
/**
 * The old words and the new.
 */
rewrites: Array<[string, string]>,
/**
 * Records, or a second reader's findings.
 */
lines: Array<string>, leftOut: Array<AnswerAside>, unread: Array<Leftover>, };
export type Area = "chapters" | "scope" | "records" | "changes" | "settings" | "calls" | "sidecar" | "backup";
export type Arranged = {
/**
 * The book's name afterwards.
 */
book: string,
/**
 * What was done, in words.
 */
summary: string,
/**
 * The chapter acted on, or the new one.
 */
id: string | null, file: string | null, moved: Array<Moved>, trashId: string | null, };
export type Arrangement = { "kind": "insert", at: Position, title: string, content: string, } | { "kind": "move", chapter: string, to: Position, } | { "kind": "split", chapter: string, line: number, title: string | null, hash: string | null, } | { "kind": "merge", chapter: string, } | { "kind": "retitle", chapter: string, title: string, } | { "kind": "delete", chapter: string, } | { "kind": "volume", chapter: string, title: string, } | { "kind": "publish", chapter: string | null, } | { "kind": "unpublish", chapter: string, } | { "kind": "renameBook", title: string, };
export type BackupDestination = "usual" | { "chosen": string } | "off";
export type BackupRow = { path: string, library: string, isOfThisLibrary: boolean, madeAt: string,
/**
 * The longest first. For a project, its folders of text files.
 */
books: Array<string>, textBytes: number, };
export type BackupState = {
/**
 * Absent if the author has turned backups off.
 */
folder: string | null, isUsualFolder: boolean, lastMade: string | null,
/**
 * What went wrong at the last try, by whichever process.
 */
failure: string | null, };
export type Band = { mu: number, sigma: number, sigmaMeasured: number, sigmaUsed: number, sigmaClamped: boolean, low: number, high: number, recTol: number, };
export type BandStatus = "ok" | "warn" | "out";
export type BandVerdict = { metric: Metric, label: string, mu: number, value: number, devPct: number | null, sigma: number, tolerance: Tolerance, setByAuthor: boolean, status: BandStatus,
/**
 * `absolute` when the mean is zero, so that no percentage exists.
 */
basis: string | null, };
export type BandView = { metric: Metric, label: string, meaning: string,
/**
 * These two are absent while no chapter can be measured.
 */
band: Band | null, recommended: Tolerance | null, chosen: Tolerance | null,
/**
 * How many of the baseline's own chapters the tolerance would call out of band.
 */
flagged: number, };
export type BaselineView = { scope: Scope,
/**
 * What verdicts go by, in words, and which of this book's files that is.
 */
reference: string, referenceFiles: Array<string>, voiceNote: string | null, info: ScopeInfo, bands: Array<BandView>, anchors: Array<Anchor>, portrait: Array<string>, warnings: Array<string>, };
export type Basis = "author" | "people";
export type BookRow = { id: string, name: string,
/**
 * Where its chapters are, from the library's root.
 */
folder: string,
/**
 * Without front matter and extras.
 */
chapters: number,
/**
 * UTF-16 units of the whole files, as dsh-novel-writer counted.
 */
chars: number, wordCount: number, };
export type BookRules = { bannedPhrases: Array<string>, allowedPhrases: Array<string>, targetChars: number | null,
/**
 * What the author says of their own voice, for every brief.
 */
voiceNote: string,
/**
 * The length to which the author has raised a compact brief.
 */
briefChars?: number | null, dailyGoal?: number | null,
/**
 * The name that exports carry.
 */
author?: string | null, };
export type Calls = { total: number, ok: number, degraded: number, failed: number, };
export type ChangeFilter = {
/**
 * Any reference to a chapter.
 */
chapter: string | null, by: Maker | null, };
export type ChangePage = { total: number,
/**
 * How many of them wait for the author.
 */
unseen: number,
/**
 * The id of the first on the first page.
 */
newest: string | null, changes: Array<ListedChange>, };
export type ChapterRow = { id: string, file: string, number: number | null, title: string, volume: string | null, chars: number, wordCount: number, lines: number, updated: string, modelWritten: boolean, locked: boolean, published: boolean,
/**
 * How many conflict copies a sync client has left of it.
 */
copies: number | null,
/**
 * Why the file could not be read.
 */
problem: string | null, };
export type Check = { book: string, chapter: string | null, wordCount: number, drift: Drift, metric: MetricCheck, findings: Array<Finding>, fixAnchors: Array<Anchor>, advice: string, baselineScope: string, baselineMode: Mode, baselineFallback: Fallback | null, baselineChapterCount: number,
/**
 * How many of those chapters a model wrote, and what follows from it.
 */
baselineModelChapters: number, baselineNote: string | null, };
export type Checked = { item: string, state: string, note: string, };
export type Chosen = { name: string, aliasOf: string | null, };
export type ClientSetup = { name: string, installed: boolean, state: ClientState,
/**
 * Those that it is using. None for a client that installs from a link.
 */
files: Array<string>,
/**
 * To paste into a file, or into the client.
 */
snippet: string, beforehand: string | null, afterwards: string, skill: SkillSetup | null, };
export type ClientState = "absent" | "added" | "outdated" | "unknown";
export type Code = "invalid" | "not_found" | "exists" | "conflict" | "forbidden" | "needs_confirmation" | "damaged" | "unreadable" | "too_large" | "outside_root" | "busy" | "cancelled" | "io" | "internal";
export type Consent = {
/**
 * Changes in the source replace a chapter, or are merged into it, where that loses none of the book's own.
 */
revise: boolean,
/**
 * The files of placements that are to go ahead whatever the book has.
 */
overwrite: Array<string>, };
export type DayRow = { date: string,
/**
 * What the book grew by, or else 0.
 */
total: number, author: number, model: number,
/**
 * In another program, by whom is not known.
 */
elsewhere: number, };
export type Decision = "kept" | "undone";
export type Diagnosis = { days: number, report: string, root: RootReport, backup: BackupState, calls: Calls, issues: Array<Issue>, checklist: Array<Checked>, };
export type Doubt = "text_too_short" | "baseline_too_small" | "borderline";
export type Drift = { basis: Basis, threshold: number, summary: string,
/**
 * What the text was measured against, in words.
 */
reference: string,
/**
 * None for a text that is in style: they would only invite needless edits.
 */
reasons: Array<string>,
/**
 * The same reasons, each with its lines and a passage of the author's.
 */
habits: Array<Reason>, passages: Array<Passage>, verdict: Verdict,
/**
 * 0 is as like the baseline as its own chapters are. It is also 0 where nothing can be compared.
 */
score: number, unsureBecause: Doubt | null, };
export type DriftTimeline = {
/**
 * The number of the first drifted chapter.
 */
onset: number | null, basis: Basis, threshold: number, summary: string,
/**
 * What the scores are measured against, in words.
 */
reference: string, trends: Array<string>, timeline: Array<Scored>, };
export type Dropped = { isFolder: boolean, name: string, };
export type Errand = { "kind": "write", plan: string, } | { "kind": "revise", chapter: string, wishes: string,
/**
 * Records of this chapter that an earlier answer got wrong.
 */
rejected: Array<Leftover>, } | { "kind": "review", chapter: string, } | { "kind": "record" };
export type Example = { before: string,
/**
 * Empty where all of it went.
 */
after: string, };
export type ExportFormat = "txt" | "epub" | "docx";
export type ExportRequest = { format: ExportFormat,
/**
 * Names or ranges. None means the whole book.
 */
chapters: Array<string>,
/**
 * In place of the name that the book has stored.
 */
author: string | null, };
export type Exported = { path: string, chapterCount: number, wordCount: number, };
export type Failure = { code: Code, message: string, remedy: Remedy | null, };
export type Fallback = "selection_invalid" | "only_self";
export type Fate = "new" | "inserted" | "blocked" | "present" | "deleted" | "renumbered" | "conflict" | "changed" | "revised" | "mergeable" | "merged" | "contested" | "published" | "overlaps";
export type FileRow = { file: string, chapter: number | null, title: string, chars: number, placement: Placement | null, };
export type Finding = { id: string, key: string,
/**
 * 1 to 5. From 3 a finding is worth a revision.
 */
severity: number, title: string, detail: string,
/**
 * The first place, repeated here for callers that want only one.
 */
line: number | null, quote: string | null, places: Array<FindingPlace>, };
export type FindingPlace = { id: string, line: number,
/**
 * The author's own characters, all on one line, so that an exact search finds them.
 */
quote: string,
/**
 * The words at fault, where the quote has their sentence.
 */
phrase: string, };
export type FolderChoices = { book: string | null, ticked: Array<string>, unticked: Array<string>, consent: Consent, };
export type FolderPreview = { groups: Array<ImportGroup>,
/**
 * Manuscripts that are no chapters, and files that cannot be read.
 */
left: Array<LeftOut>, skipped: Array<string>, trashId: string | null, };
export type Found = {
/**
 * The words looked for, aliases included.
 */
terms: Array<string>, total: number,
/**
 * The hits are passages: no sentence has the words themselves, or there are several wordings.
 */
approximate: boolean, hits: Array<SearchHit>,
/**
 * The records that have the very words. Among passages, records are ranked with the rest.
 */
records: Array<SearchHit>, };
export type GoneRow = { id: string, file: string, leftAt: string,
/**
 * The latest version that Inkline has of it.
 */
revision: Revision, };
export type ImportGroup = { book: string, from: Origin,
/**
 * Other groups that may be the same book. They are never merged unasked.
 */
maybe: Array<string>, files: Array<FileRow>, };
export type Issue = { level: Level, title: string, detail: string, suggestion: string, repair: Repair | null, };
export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Kind = "tool_call" | "silent_skip" | "other";
export type LeftOut = { file: string, why: string, };
export type Leftover = { text: string, why: string, isRecord: boolean, };
export type Lesson = { kind: LessonKind,
/**
 * The words that go. It names the lesson, so one about endings has a word for those.
 */
phrase: string,
/**
 * What always took their place.
 */
instead: string | null, times: number,
/**
 * What a writer should do.
 */
text: string,
/**
 * The latest first.
 */
examples: Array<Example>, };
export type LessonKind = "struck" | "replaced" | "ending";
export type Level = "error" | "warn" | "info";
export type Lifecycle = { id: string, content: string, priority: string, keywords: Array<string>, firstChapter: number | null, lastChapter: number | null,
/**
 * Chapters since it was planted.
 */
distance: number | null, chapters: Array<number>, };
export type ListedChange = { unseen: boolean, id: string, by: Maker, at: string, summary: string,
/**
 * The name that a model's client gave.
 */
client: string | null,
/**
 * It has been taken back whole.
 */
undone: boolean, };
export type LocatedSlip = {
/**
 * The chapter's file, and its number. A text has neither.
 */
chapter: string | null, number: number | null,
/**
 * It lasts through edits elsewhere in the chapter.
 */
id: string, key: string, severity: number, title: string, detail: string, line: number,
/**
 * `found`, with the words round it.
 */
quote: string, found: string,
/**
 * What surely belongs in its place. A hint has none.
 */
fix: string | null, };
export type LoggedEvent = { ts: string, kind: Kind, tool: string | null, action: string | null, status: Outcome | null, code: Code | null, book: string | null, chapter: string | null,
/**
 * The MCP client's name.
 */
source: string | null, phase: string | null, ms: number | null, contentChars: number | null, };
export type Maker = "author" | "model" | "elsewhere";
export type Mark = "modelWritten" | "locked";
export type MarkedChange = { canUndo: boolean,
/**
 * The whole of a text that was only kept, and never was in the book.
 */
draft: string | null,
/**
 * How many hunks there are to show, and how many more are outside the chapter asked for.
 */
total: number, outside: number, hunks: Array<MarkedHunk>, unseen: boolean, id: string, by: Maker, at: string, summary: string,
/**
 * The name that a model's client gave.
 */
client: string | null,
/**
 * It has been taken back whole.
 */
undone: boolean, };
export type MarkedHunk = { n: number, subject: string,
/**
 * The id of the chapter that it is in, while the book has that.
 */
chapter: string | null, stretches: Array<Stretch>, decision: Decision | null, };
export type Metric = "complexity" | "modifierDensity" | "abstractDensity" | "actionDensity" | "hedgeDensity" | "gapIndex";
export type MetricCheck = { enabled: boolean, baseline: { [key in Metric]?: Band }, metrics: { [key in Metric]?: number }, verdicts: Array<BandVerdict>, outCount: number,
/**
 * Always empty: a metric whose mean is zero is judged too.
 */
skippedDims: Array<Metric>, summary: string,
/**
 * Why there are no verdicts.
 */
note: string | null, };
export type Mode = "custom" | "all";
export type Moved = { id: string, from: string | null, to: string | null, };
export type Opened = { text: string, hash: string, };
export type Origin = "forced" | "file" | "content" | "folder" | "unclassified";
export type Outcome = "ok" | "degraded" | "failed";
export type Overview = { name: string,
/**
 * Without front matter and extras.
 */
chapterCount: number, chapters: Array<ChapterRow>,
/**
 * One for each chapter; none for one too short to measure.
 */
metrics: Array<[number, number, number, number, number, number] | null>, rules: BookRules,
/**
 * What 撤销 would take back.
 */
lastAction: string | null, progress: Progress, };
export type Passage = { line: number, lineEnd: number,
/**
 * How it opens.
 */
quote: string, };
export type Pasteable = { title: string,
/**
 * The title alone, for a form that has a box of its own for the number.
 */
name: string, body: string,
/**
 * The heading of an earlier chapter with the same title.
 */
namesake: string | null, };
export type Pastes = {
/**
 * An answer, and those that go on from it.
 */
texts: Array<string>,
/**
 * The `n` of each left-out part that the author says is prose.
 */
restored: Array<number>, };
export type PieceKind = "front" | "chapter" | "extra";
export type PieceLine = { start: number, text: string, };
export type PieceRow = {
/**
 * Its byte offset in the decoded text, by which a correction names it.
 */
start: number, kind: PieceKind, number: number | null, heading: string, opening: string, chars: number,
/**
 * It probably holds headings that were missed.
 */
isOverlong: boolean,
/**
 * Absent without a book, and for a piece with nothing left to keep.
 */
placement: Placement | null, };
export type Placement = { file: string, fate: Fate, };
export type Position = "front" | { "before": string } | { "after": string };
export type Presence = { name: string, chapters: Array<number>, };
export type Preset = "all" | "writing" | "revising" | "auditing" | "setup";
export type Progress = {
/**
 * From a Monday to today.
 */
days: Array<DayRow>,
/**
 * Chapters with text that are not published.
 */
unpublished: number, };
export type Proofread = { wordCount: number,
/**
 * `findings` may list only some of them.
 */
total: number, findings: Array<LocatedSlip>,
/**
 * What was not checked, and why. The last says that most typos go unfound.
 */
notes: Array<string>, };
export type Purpose = "edit" | "arrangement" | "replacement" | "import" | "beginning" | "undo";
export type Query = { text: string,
/**
 * References and ranges. Empty means the whole book.
 */
chapters: Array<string>, order: SearchOrder, limit: number, };
export type Reason = {
/**
 * The habit and its figures.
 */
text: string,
/**
 * Where it is strongest, the strongest first, and how that line opens.
 */
lines: Array<number>, quote: string,
/**
 * A passage of the same kind by the author.
 */
example: Anchor | null, };
export type Remedy = { "kind": "list_chapters" } | { "kind": "read_again" } | { "kind": "quote_exactly" } | { "kind": "confirm" } | { "kind": "revise_instead" } | { "kind": "list_history" } | { "kind": "list_changes" } | { "kind": "list_rows" } | { "kind": "update_instead" } | { "kind": "list_trash" } | { "kind": "make_fix_plan" } | { "kind": "turn_checks_on" } | { "kind": "split_novel" } | { "kind": "import_folder" } | { "kind": "split_automatically" } | { "kind": "ask_progress" } | { "kind": "upgrade" } | { "kind": "ask_author", key: string, question: string, } | { "kind": "restore_as", name: string, };
export type Removal = { reason: string,
/**
 * The first of them, cut short.
 */
text: string, places: Array<RemovalPlace>, };
export type RemovalPlace = {
/**
 * Its byte offset in the decoded text, by which it is kept.
 */
id: number, line: number, before: string, text: string, after: string, kept: boolean, };
export type Repair = { file: string, label: string,
/**
 * When the version that it brings back was written.
 */
goodAt: string | null, };
export type Replaced = {
/**
 * Places in chapters, and how many chapters they are in.
 */
count: number, chapterCount: number,
/**
 * Places in cards, threads, summaries, word lists, planning files and the note on the voice.
 */
recordCount: number,
/**
 * Places in the author's own notes. If those were asked for, they are among the records'.
 */
noteCount: number,
/**
 * Places that stay because their chapters are locked, and the first of those chapters.
 */
lockedCount: number, locked: Array<string>,
/**
 * Where else the words stand and will stay, each in words.
 */
left: Array<string>,
/**
 * The first of the places.
 */
places: Array<ReplacedPlace>,
/**
 * It differs as soon as any place does.
 */
seal: string, };
export type ReplacedPlace = { id: string,
/**
 * A chapter's name, or a kind of record.
 */
source: string,
/**
 * The chapter's id. A record has neither this nor a line.
 */
chapter: string | null, line: number | null, before: string, after: string, };
export type Replacement = { find: string, replace: string,
/**
 * Names or ranges. With none it is the whole book, and its records too.
 */
chapters: Array<string>,
/**
 * The author's own notes in a project folder too.
 */
notes: boolean,
/**
 * Ids of places to leave as they are.
 */
unticked: Array<string>,
/**
 * The `seal` of the preview that those ids come from.
 */
seal: string | null, };
export type Restored = { restored: number,
/**
 * Files left in the trash because others now have their names.
 */
conflicts: Array<string>, };
export type Review = { check: Check,
/**
 * In reading order.
 */
marks: Array<Underline>,
/**
 * How many places the author has dismissed in this chapter.
 */
dismissed: number,
/**
 * The lines of the paragraphs that a model wrote.
 */
modelsLines: Array<number>,
/**
 * The lines that are all note.
 */
noteLines: Array<number>,
/**
 * The author has said where the body lies.
 */
isMarkedOut: boolean,
/**
 * The fix list, worded to paste to a model.
 */
request: string, warnings: Array<string>, };
export type Revised = { hash: string,
/**
 * The id under which the earlier version is kept; absent if nothing changed.
 */
revision: string | null, };
export type Revision = { id: string, hash: string,
/**
 * When it was put aside, or else saved.
 */
keptAt: string,
/**
 * Absent for a version written outside Inkline.
 */
by: Actor | null, wordCount: number, note: string, };
export type RootReport = { path: string, source: RootSource, looksLikeLibraryRoot: boolean, bookCount: number, chapterCount: number, chars: number, };
export type RootSource = "argument" | "server" | "panel" | "workingDirectory";
export type Scope = {
/**
 * `None` until the author chooses.
 */
mode: Mode | null,
/**
 * File names. Switching to another mode keeps them.
 */
chapters: Array<string>,
/**
 * While this is set, the verdict goes by that book's voice.
 */
fromBook: string | null, };
export type ScopeInfo = { baselineScope: string, baselineMode: Mode, baselineFallback: Fallback | null, baselineChapterCount: number,
/**
 * How many of those chapters a model wrote, and what follows from it.
 */
baselineModelChapters: number, baselineNote: string | null, };
export type Scored = { number: number, file: string, score: number, verdict: Verdict, inBaseline: boolean, modelWritten: boolean, };
export type SearchHit = {
/**
 * The file's name. For a record, that of the chapter it is about, if any.
 */
chapter: string, number: number | null,
/**
 * 0 for a record.
 */
line: number, lineEnd: number | null, sentence: string,
/**
 * Which record it is.
 */
source: string | null,
/**
 * The words that matched, as the text has them.
 */
matched?: Array<string>, };
export type SearchOrder = "relevance" | "earliest";
export type Sheet = "bible" | "characters-main" | "characters-minor" | "outline" | "hooks" | "status";
export type Shelf = { root: string, books: Array<string>, lastBook: string | null, };
export type ShownFact = { id: string, text: string, quote: string,
/**
 * The file's name.
 */
chapter: string, number: number | null, line: number, };
export type SidecarStatus = { pid: number, clients: Array<string>,
/**
 * False when the socket could not be opened, so that clients serve themselves.
 */
attachable: boolean, };
export type Sighted = { name: string, count: number,
/**
 * It is a name beyond much doubt. If it has an `alias_of`, it is that person's.
 */
isSure: boolean,
/**
 * The person, found or registered, whom it may be another name for.
 */
aliasOf: string | null, };
export type SkillSetup = { state: ClientState, hasHook: boolean, afterwards: string, };
export type SourceFile = { file: string,
/**
 * Absent for a chapter.
 */
why: string | null, };
export type SourceFolder = {
/**
 * From the library's root. Empty for the root itself.
 */
folder: string, files: number,
/**
 * The book that it is open as, or else why it is none.
 */
book: string | null, why: string | null, };
export type SourceNote = { file: string,
/**
 * What it is read as. Absent for a file that is not read.
 */
topic: string | null, };
export type SplitOptions = {
/**
 * Cut by length even if there are headings.
 */
byLength: boolean, minChars: number, maxChars: number,
/**
 * The author's corrections, as byte offsets: pieces to join to the one before, and lines to cut at.
 */
joins: Array<number>, cuts: Array<number>,
/**
 * A line that the author says is a heading, as all those like it are.
 */
like: string | null,
/**
 * Where each cut starts that the author wants left in.
 */
keep: Array<number>, };
export type SplitPreview = { encoding: string, byLength: boolean, hardWrapped: boolean,
/**
 * Numbered chapters only.
 */
chapterCount: number, missing: Array<number>, duplicates: Array<number>, pieces: Array<PieceRow>, removals: Array<Removal>, notes: Array<string>, };
export type Stale = { kind: StaleKind,
/**
 * The name of its row.
 */
id: string,
/**
 * The key of the chapter that it rests on, if it has one.
 */
chapter: string,
/**
 * The number of that chapter, if it is in the book.
 */
number: number | null, text: string, why: string, };
export type StaleKind = "fact" | "summary" | "thread" | "event" | "status";
export type StoryChart = {
/**
 * The numbers of the book's chapters.
 */
chapters: Array<number>, characters: Array<Presence>, threads: Array<Lifecycle>, };
export type Stretch = {
/**
 * `same`, `removed` or `added`.
 */
kind: string, text: string, };
export type Suggestion = { chapters: Array<string>,
/**
 * `1–10、12`
 */
ranges: string, why: string, };
export type Switch = "enabled" | "leanWorkflow" | "lockSwitches" | "allowPurge";
export type Switches = { tools: Array<ToolSwitch>, enabled: boolean, rawWriting: boolean, lockSwitches: boolean, allowPurge: boolean, };
export type Table = "characters" | "locations" | "items" | "timeline" | "worldview" | "threads" | "summaries" | "facts" | "terms" | "sharedTerms";
export type Taken = {
/**
 * The id of the chapter that it was about, if it was about one.
 */
chapter: string | null,
/**
 * The id of the change that revised it.
 */
change: string | null,
/**
 * What was done, a clause for each thing.
 */
deeds: Array<string>,
/**
 * What the plan had and the chapter lacks.
 */
unfulfilled: string | null, leftovers: Array<Leftover>,
/**
 * How many were recorded.
 */
facts: number, };
export type Tolerance = { low: number, high: number, };
export type ToolSwitch = { name: string, title: string, about: string, group: string, presets: Array<Preset>, enabled: boolean, alwaysOn: boolean, };
export type Trace = { id: string, words: Array<string>, chapters: number, };
export type TrashRow = { id: string, book: string,
/**
 * Its file, if the entry is one chapter and not the book.
 */
chapter: string | null, createdAt: string, files: number, bytes: number, restorable: boolean, };
export type Tried = {
/**
 * How many the server offers.
 */
tools: number,
/**
 * The command is from the client's configuration, and not merely the one that it would be handed.
 */
isItsOwn: boolean, };
export type Underline = { id: string, key: string, advice: string,
/**
 * What is wrong here, where the places of one finding differ in that.
 */
detail: string | null, line: number, from: number, to: number, };
export type Verdict = "in_style" | "drifted" | "unsure";

export const api = {
  shelf: (): Promise<Shelf> => invoke("shelf", {  }),
  bookStates: (): Promise<Array<[BookRow, string]>> => invoke("book_states", {  }),
  chooseLibrary: (folder: string): Promise<string> => invoke("choose_library", { folder }),
  openSample: (): Promise<string> => invoke("open_sample", {  }),
  rememberBook: (book: string): Promise<null> => invoke("remember_book", { book }),
  createBook: (book: string, lender: string | null): Promise<string> => invoke("create_book", { book, lender }),
  deleteBook: (book: string): Promise<string> => invoke("delete_book", { book }),
  exportBook: (book: string, request: ExportRequest, path: string): Promise<Exported> => invoke("export_book", { book, request, path }),
  pasteable: (book: string, chapter: string, indents: boolean): Promise<Pasteable> => invoke("pasteable", { book, chapter, indents }),
  backupState: (): Promise<BackupState> => invoke("backup_state", {  }),
  backups: (): Promise<Array<BackupRow>> => invoke("backups", {  }),
  backUp: (): Promise<null> => invoke("back_up", {  }),
  chooseBackupDestination: (destination: BackupDestination): Promise<null> => invoke("choose_backup_destination", { destination }),
  restoreBackup: (archive: string, parent: string): Promise<string> => invoke("restore_backup", { archive, parent }),
  pickFolder: (title: string): Promise<string | null> => invoke("pick_folder", { title }),
  pickFile: (title: string, extensions: Array<string>): Promise<string | null> => invoke("pick_file", { title, extensions }),
  pickDestination: (title: string, name: string, extension: string): Promise<string | null> => invoke("pick_destination", { title, name, extension }),
  lastingWarnings: (book: string): Promise<Array<string>> => invoke("lasting_warnings", { book }),
  overview: (book: string): Promise<Overview> => invoke("overview", { book }),
  baseline: (book: string): Promise<BaselineView> => invoke("baseline", { book }),
  timeline: (book: string): Promise<DriftTimeline> => invoke("timeline", { book }),
  suggestion: (book: string): Promise<Suggestion> => invoke("suggestion", { book }),
  selectRange: (book: string, range: string): Promise<Array<string>> => invoke("select_range", { book, range }),
  setScope: (book: string, scope: Scope): Promise<null> => invoke("set_scope", { book, scope }),
  pasteVoice: (book: string, text: string): Promise<string> => invoke("paste_voice", { book, text }),
  setMark: (book: string, mark: Mark, chapter: string, on: boolean): Promise<null> => invoke("set_mark", { book, mark, chapter, on }),
  rules: (book: string): Promise<BookRules> => invoke("rules", { book }),
  setRules: (book: string, fields: { [key in string]: JsonValue }): Promise<null> => invoke("set_rules", { book, fields }),
  lessons: (book: string): Promise<Array<Lesson>> => invoke("lessons", { book }),
  dropLesson: (book: string, phrase: string, on: boolean): Promise<null> => invoke("drop_lesson", { book, phrase, on }),
  ruleLesson: (book: string, phrase: string): Promise<null> => invoke("rule_lesson", { book, phrase }),
  tolerance: (metric: Metric): Promise<Tolerance | null> => invoke("tolerance", { metric }),
  setTolerance: (metric: Metric, tolerance: Tolerance | null): Promise<null> => invoke("set_tolerance", { metric, tolerance }),
  createChapter: (book: string, title: string): Promise<string> => invoke("create_chapter", { book, title }),
  openChapter: (book: string, chapter: string): Promise<Opened> => invoke("open_chapter", { book, chapter }),
  reasons: (book: string, chapter: string): Promise<Array<string>> => invoke("reasons", { book, chapter }),
  reviewText: (book: string, text: string, chapter: string | null): Promise<Review> => invoke("review_text", { book, text, chapter }),
  setDismissed: (book: string, chapter: string, ids: Array<string>, on: boolean): Promise<null> => invoke("set_dismissed", { book, chapter, ids, on }),
  setBody: (book: string, chapter: string, text: string, body: [number, number] | null): Promise<null> => invoke("set_body", { book, chapter, text, body }),
  saveChapter: (book: string, chapter: string, draft: Opened, apart: boolean): Promise<Revised> => invoke("save_chapter", { book, chapter, draft, apart }),
  mergeTexts: (base: string, ours: string, theirs: string): Promise<[string, number]> => invoke("merge_texts", { base, ours, theirs }),
  renamedBook: (old: string): Promise<string | null> => invoke("renamed_book", { old }),
  wordCount: (text: string): Promise<number> => invoke("word_count", { text }),
  chapterNumber: (typed: string): Promise<number | null> => invoke("chapter_number", { typed }),
  keepDraft: (book: string, chapter: string, text: string): Promise<null> => invoke("keep_draft", { book, chapter, text }),
  arrange: (book: string, action: Arrangement): Promise<Arranged> => invoke("arrange", { book, action }),
  revisions: (book: string, chapter: string): Promise<Array<Revision>> => invoke("revisions", { book, chapter }),
  changesSince: (book: string, chapter: string, id: string): Promise<Array<Stretch>> => invoke("changes_since", { book, chapter, id }),
  discardCopy: (book: string, chapter: string, id: string): Promise<null> => invoke("discard_copy", { book, chapter, id }),
  goneChapters: (book: string): Promise<Array<GoneRow>> => invoke("gone_chapters", { book }),
  bringBack: (book: string, chapter: string, id: string): Promise<null> => invoke("bring_back", { book, chapter, id }),
  restoreRevision: (book: string, chapter: string, hash: string, id: string): Promise<Revised> => invoke("restore_revision", { book, chapter, hash, id }),
  changes: (book: string, filter: ChangeFilter, unseen: boolean, skipped: number, most: number): Promise<ChangePage> => invoke("changes", { book, filter, unseen, skipped, most }),
  showChange: (book: string, id: string, chapter: string | null, skipped: number, most: number): Promise<MarkedChange> => invoke("show_change", { book, id, chapter, skipped, most }),
  unseenCount: (book: string): Promise<number> => invoke("unseen_count", { book }),
  keepChange: (book: string, id: string, hunks: Array<number>): Promise<null> => invoke("keep_change", { book, id, hunks }),
  keepChanges: (book: string, filter: ChangeFilter, newest: string): Promise<null> => invoke("keep_changes", { book, filter, newest }),
  undoChange: (book: string, id: string, hunks: Array<number> | null): Promise<Arranged> => invoke("undo_change", { book, id, hunks }),
  undoLast: (book: string, purpose: Purpose): Promise<Arranged> => invoke("undo_last", { book, purpose }),
  lastStep: (book: string, purpose: Purpose): Promise<string | null> => invoke("last_step", { book, purpose }),
  returnTo: (book: string, id: string): Promise<Arranged> => invoke("return_to", { book, id }),
  previewReplacement: (book: string, request: Replacement): Promise<Replaced> => invoke("preview_replacement", { book, request }),
  replace: (book: string, request: Replacement): Promise<Replaced> => invoke("replace", { book, request }),
  proofread: (book: string, chapters: Array<string>): Promise<Proofread> => invoke("proofread", { book, chapters }),
  mend: (book: string, chapter: string, ids: Array<string>): Promise<null> => invoke("mend", { book, chapter, ids }),
  sensitiveWordCount: (): Promise<number> => invoke("sensitive_word_count", {  }),
  importSensitiveWords: (file: string | null): Promise<number> => invoke("import_sensitive_words", { file }),
  rows: (book: string, table: Table): Promise<Array<{ [key in string]: JsonValue }>> => invoke("rows", { book, table }),
  addRow: (book: string, table: Table, fields: { [key in string]: JsonValue }): Promise<{ [key in string]: JsonValue }> => invoke("add_row", { book, table, fields }),
  updateRow: (book: string, table: Table, key: string, fields: { [key in string]: JsonValue }): Promise<{ [key in string]: JsonValue }> => invoke("update_row", { book, table, key, fields }),
  deleteRow: (book: string, table: Table, key: string): Promise<{ [key in string]: JsonValue }> => invoke("delete_row", { book, table, key }),
  unregistered: (book: string, table: Table): Promise<Array<Sighted>> => invoke("unregistered", { book, table }),
  registerNames: (book: string, table: Table, chosen: Array<Chosen>): Promise<null> => invoke("register_names", { book, table, chosen }),
  factCounts: (book: string): Promise<{ [key in string]: number }> => invoke("fact_counts", { book }),
  cardFacts: (book: string, name: string): Promise<Array<ShownFact>> => invoke("card_facts", { book, name }),
  staleRecords: (book: string): Promise<Array<Stale>> => invoke("stale_records", { book }),
  requote: (book: string, id: string, chapter: string, quote: string): Promise<null> => invoke("requote", { book, id, chapter, quote }),
  statusCard: (book: string): Promise<Array<string>> => invoke("status_card", { book }),
  threadTraces: (book: string): Promise<Array<Trace>> => invoke("thread_traces", { book }),
  areTermsOn: (book: string, table: Table): Promise<boolean> => invoke("are_terms_on", { book, table }),
  switchTerms: (book: string, table: Table, on: boolean): Promise<null> => invoke("switch_terms", { book, table, on }),
  keepSheetDraft: (book: string, sheet: Sheet, text: string): Promise<null> => invoke("keep_sheet_draft", { book, sheet, text }),
  openSheet: (book: string, sheet: Sheet): Promise<Opened> => invoke("open_sheet", { book, sheet }),
  saveSheet: (book: string, sheet: Sheet, draft: Opened): Promise<Opened> => invoke("save_sheet", { book, sheet, draft }),
  storyChart: (book: string): Promise<StoryChart> => invoke("story_chart", { book }),
  search: (book: string, query: Query): Promise<Found> => invoke("search", { book, query }),
  nextBrief: (book: string, full: boolean): Promise<string> => invoke("next_brief", { book, full }),
  trash: (): Promise<Array<TrashRow>> => invoke("trash", {  }),
  restoreTrash: (id: string, name: string | null): Promise<Restored> => invoke("restore_trash", { id, name }),
  purgeTrash: (id: string): Promise<null> => invoke("purge_trash", { id }),
  messageToModel: (book: string, errand: Errand, first: boolean): Promise<string> => invoke("message_to_model", { book, errand, first }),
  previewAnswer: (book: string, errand: Errand, pastes: Pastes): Promise<AnswerPreview> => invoke("preview_answer", { book, errand, pastes }),
  takeAnswer: (book: string, errand: Errand, pastes: Pastes, confirmed: boolean): Promise<Taken> => invoke("take_answer", { book, errand, pastes, confirmed }),
  unrecorded: (book: string): Promise<Array<number>> => invoke("unrecorded", { book }),
  sourceFolders: (): Promise<Array<SourceFolder>> => invoke("source_folders", {  }),
  sourceFiles: (book: string): Promise<Array<SourceFile>> => invoke("source_files", { book }),
  sourceNotes: (book: string): Promise<Array<SourceNote>> => invoke("source_notes", { book }),
  takeNote: (book: string, file: string, on: boolean): Promise<null> => invoke("take_note", { book, file, on }),
  takeFolder: (folder: string, on: boolean): Promise<null> => invoke("take_folder", { folder, on }),
  takeFile: (book: string, file: string, on: boolean): Promise<null> => invoke("take_file", { book, file, on }),
  inspect: (path: string): Promise<Dropped> => invoke("inspect", { path }),
  previewNovel: (path: string, options: SplitOptions, book: string): Promise<SplitPreview> => invoke("preview_novel", { path, options, book }),
  pieceLines: (path: string, options: SplitOptions, start: number): Promise<Array<PieceLine>> => invoke("piece_lines", { path, options, start }),
  importNovel: (path: string, options: SplitOptions, book: string, consent: Consent): Promise<[string, Array<Placement>]> => invoke("import_novel", { path, options, book, consent }),
  importFolder: (src: string, choices: FolderChoices, apply: boolean): Promise<FolderPreview> => invoke("import_folder", { src, choices, apply }),
  switches: (): Promise<Switches> => invoke("switches", {  }),
  setTool: (name: string, on: boolean): Promise<null> => invoke("set_tool", { name, on }),
  setSwitch: (which: Switch, on: boolean): Promise<null> => invoke("set_switch", { which, on }),
  setRawWriting: (on: boolean): Promise<null> => invoke("set_raw_writing", { on }),
  applyPreset: (preset: Preset | null): Promise<null> => invoke("apply_preset", { preset }),
  resetSettings: (): Promise<null> => invoke("reset_settings", {  }),
  sidecar: (): Promise<SidecarStatus | null> => invoke("sidecar", {  }),
  recentCalls: (): Promise<Array<LoggedEvent>> => invoke("recent_calls", {  }),
  clientSetups: (): Promise<Array<ClientSetup>> => invoke("client_setups", {  }),
  addToClient: (name: string): Promise<Array<string>> => invoke("add_to_client", { name }),
  removeFromClient: (name: string): Promise<Array<string>> => invoke("remove_from_client", { name }),
  addSkill: (name: string): Promise<Array<string>> => invoke("add_skill", { name }),
  removeSkill: (name: string): Promise<Array<string>> => invoke("remove_skill", { name }),
  skillText: (): Promise<string> => invoke("skill_text", {  }),
  tryConnection: (name: string): Promise<Tried> => invoke("try_connection", { name }),
  diagnose: (): Promise<Diagnosis> => invoke("diagnose", {  }),
  repair: (file: string): Promise<null> => invoke("repair", { file }),
};
