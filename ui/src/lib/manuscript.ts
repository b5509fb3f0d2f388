import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { openSearchPanel } from "@codemirror/search";
import {
  Compartment,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from "@codemirror/view";
import type { Passage, Underline } from "./bindings";
import { finding } from "./finding";
import { placesOf } from "./highlight";

interface Options {
  label: string;
  hint: string;
  text: string;
  /** Words that a search found. They are highlighted. */
  found: string[];
  onchange: (text: string) => void;
  onpick: (id: string) => void;
}

export interface Marks {
  underlines: Underline[];
  /** Stretches that are not in the author's voice. They are shaded. */
  passages: Passage[];
  /** The paragraphs to show as a model's. */
  modelsLines: number[];
  /** The lines that are notes, and not for readers. */
  noteLines: number[];
}

const replaceMarks = StateEffect.define<DecorationSet>();

const markField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(replaceMarks))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

const lineStyles = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const styled = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { text, from } = doc.line(number);
    const style = text.startsWith("#")
      ? "heading"
      : text === "" && number > 1 && number < doc.lines && "blank";
    if (style) styled.push(Decoration.line({ class: style }).range(from));
    const hashes = /^#+ ?/.exec(text)?.[0].length;
    if (hashes) styled.push(Decoration.mark({ class: "hashes" }).range(from, from + hashes));
  }
  return Decoration.set(styled);
});

function highlighting(words: string[]): Extension {
  const mark = Decoration.mark({ tagName: "mark" });
  return EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(placesOf(words, doc.toString()).map(([from, to]) => mark.range(from, to))),
  );
}

/** The editor's line ends; the engine puts the file's own back when it saves. */
export function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** A chapter in CodeMirror, for reading or for editing. */
export class Manuscript {
  #view: EditorView;
  #mode = new Compartment();

  constructor(parent: HTMLElement, { label, hint, text, found, onchange, onpick }: Options) {
    const extensions = [
      this.#mode.of([]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      finding,
      placeholder(hint),
      markField,
      lineStyles,
      found.length ? highlighting(found) : [],
      EditorView.lineWrapping,
      EditorView.cspNonce.of(document.getElementById("first-style")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some((change) => !change.annotation(Transaction.remote));
        if (update.docChanged && isTyped) onchange(update.state.doc.toString());
      }),
      EditorView.domEventHandlers({
        click: ({ target }) => {
          const id = (target as Element).closest<HTMLElement>(".fault")?.dataset.id;
          if (id) onpick(id);
        },
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  /** Only what differs is replaced, so that the caret and the view stay where they are. */
  setText(text: string): void {
    const shown = this.#view.state.doc.toString();
    if (shown === text) return;
    const changes = diff(shown, text, { scanLimit: 5000 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    }));
    this.#view.dispatch({
      changes,
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  find(): void {
    openSearchPanel(this.#view);
  }

  cursorLine(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.from).number;
  }

  setEditable(editable: boolean): void {
    // Ctrl+Z ends with the editing: the text may since have been put back as it was.
    const mode = editable ? history() : [EditorView.editable.of(false), EditorState.readOnly.of(true)];
    this.#view.dispatch({ effects: this.#mode.reconfigure(mode) });
    if (!editable) return;
    // An author who has not placed the caret means to write on.
    const { doc, selection } = this.#view.state;
    if (selection.main.to === 0)
      this.#view.dispatch({ selection: { anchor: doc.length }, scrollIntoView: true });
    this.#view.focus();
  }

  mark({ underlines, passages, modelsLines, noteLines }: Marks, current?: string): void {
    const ranges = underlines.flatMap(({ id, line, from, to }) => {
      const [start, end] = [this.#offset(line, from), this.#offset(line, to)];
      const mark = Decoration.mark({
        class: id === current ? "fault current" : "fault",
        attributes: { "data-id": id },
      });
      return start < end ? [mark.range(start, end)] : [];
    });
    for (const { line, lineEnd } of passages) {
      for (let number = line; number <= lineEnd; number++)
        ranges.push(Decoration.line({ class: "stray" }).range(this.#offset(number, 0)));
    }
    for (const line of modelsLines)
      ranges.push(Decoration.line({ class: "models" }).range(this.#offset(line, 0)));
    noteLines.forEach((line, at) => {
      const look = noteLines[at - 1] === line - 1 ? "remark" : "remark first";
      ranges.push(Decoration.line({ class: look }).range(this.#offset(line, 0)));
    });
    this.#view.dispatch({ effects: replaceMarks.of(Decoration.set(ranges, true)) });
  }

  show(line: number, column: number): void {
    const anchor = this.#offset(line, column);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  destroy(): void {
    this.#view.destroy();
  }

  #offset(line: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column, to);
  }
}
