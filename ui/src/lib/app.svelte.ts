import { listen } from "@tauri-apps/api/event";
import type { Area } from "./bindings";
import type { View } from "./views";

export interface OpenChapter {
  /** Its id, or its file. */
  reference: string;
  line?: number;
  /** What a search found there. */
  found?: string[];
  /** The list of places that it was opened from. */
  from?: View;
  edits?: boolean;
}

/** Where the author is, and a counter for each area that rises when it changes on disk. */
class App {
  view: View = $state("overview");
  book: string | null = $state(null);
  chapter: OpenChapter | null = $state.raw(null);
  /** A file or folder that was dropped on the window or picked for import. */
  dropped: string | null = $state(null);
  versions: Record<Area, number> = $state({
    chapters: 0,
    scope: 0,
    records: 0,
    changes: 0,
    settings: 0,
    calls: 0,
    sidecar: 0,
    backup: 0,
  });

  go(view: View): void {
    this.view = view;
    this.chapter = null;
  }

  openBook(book: string, view: View = this.view): void {
    this.book = book;
    // It may be newer than the shelf that was last loaded.
    this.changed(["chapters"]);
    this.go(view);
  }

  openChapter(reference: string, how: Omit<OpenChapter, "reference"> = {}): void {
    this.view = "chapters";
    this.chapter = { reference, ...how };
  }

  changed(areas: Area[]): void {
    for (const area of areas) this.versions[area] += 1;
  }

  listen(): void {
    void listen<Area[]>("changed", (event) => this.changed(event.payload));
    void listen<{ paths: string[] }>("tauri://drag-drop", ({ payload }) => {
      this.dropped = payload.paths[0] ?? null;
      this.go("import");
    });
  }
}

export const app = new App();
