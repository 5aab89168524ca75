/** An editor for formulas, with completion and a mark on the mistake. Only the pages of games with formulas load it. */
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  closeBrackets,
} from "@codemirror/autocomplete";
import { standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, MatchDecorator, placeholder, tooltips } from "@codemirror/view";
import { noChange } from "lit";
import { AsyncDirective, directive, type ElementPart } from "lit/async-directive.js";

export interface Code {
  readonly text: string;
  readonly label: string;
  readonly placeholder: string;
  readonly completions: readonly Completion[];
  /** What is wrong with it, which a screen reader is told too. */
  readonly error?: string;
  readonly mistake?: { readonly start: number; readonly end: number };
  set(text: string): void;
}

/** Signs as a design document prints them. */
const SIGNS: Readonly<Record<string, string>> = {
  "×": "*",
  "·": "*",
  "÷": "/",
  "−": "-",
  "–": "-",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "\u00a0": " ",
};

const plainSigns = EditorState.transactionFilter.of((typed) => {
  const changes: { from: number; to: number; insert: string }[] = [];
  typed.changes.iterChanges((_from, _to, from, to, text) => {
    const insert = text.toString().replace(/[^ -~]/g, (sign) => SIGNS[sign] ?? sign);
    if (insert !== text.toString()) changes.push({ from, to, insert });
  });
  return changes.length > 0 ? [typed, { changes, sequential: true }] : typed;
});

const TOKENS = new MatchDecorator({
  regexp: /(\/\/.*)|(\b(?:a|b|item)\.[\p{L}\p{N}_]+)|\b\d*d?\d+(?:\.\d+)?\b/gu,
  decoration: ([, comment, stat]) => Decoration.mark({ class: comment ? "comment" : stat ? "stat" : "number" }),
});

const colours = EditorView.decorations.of((view) => TOKENS.createDeco(view));

const THEME = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "7px 3px", caretColor: "currentColor" },
  ".cm-placeholder, .comment": { color: "var(--muted)" },
  ".stat": { fontWeight: "700" },
  ".number": { color: "var(--good)" },
  mark: {
    color: "inherit",
    background: "color-mix(in srgb, var(--bad) 22%, transparent)",
    textDecoration: "underline wavy var(--bad)",
  },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--edge)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
});

function looksOf({ text, label, error, mistake, placeholder: hint }: Code): Extension {
  // A formula that ends too soon is marked at its last character.
  const start = Math.min(mistake?.start ?? 0, text.length - 1);
  const end = Math.min(Math.max(mistake?.end ?? 0, start + 1), text.length);
  const marks = mistake && start >= 0 ? [Decoration.mark({ tagName: "mark" }).range(start, end)] : [];
  return [
    placeholder(hint),
    EditorView.outerDecorations.of(Decoration.set(marks)),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-invalid": String(error !== undefined),
      "aria-description": error ?? "",
    }),
  ];
}

/** The editor lives in its element's shadow root, where its styles need no `<style>` that a content policy would refuse. */
export const codeEditor = directive(
  class extends AsyncDirective {
    private view?: EditorView;
    private code!: Code;
    private readonly looks = new Compartment();

    render(_code: Code): typeof noChange {
      return noChange;
    }

    override update({ element }: ElementPart, [code]: [Code]): typeof noChange {
      const old = this.code;
      this.code = code;
      this.view ??= this.create(element.shadowRoot ?? element.attachShadow({ mode: "open" }));
      const { view } = this;
      const isOther = view.state.doc.toString() !== code.text;
      if (!isOther && old?.text === code.text && old.error === code.error && old.label === code.label) return noChange;
      const changes = isOther ? { from: 0, to: view.state.doc.length, insert: code.text } : undefined;
      // What comes from the page is neither mended as typing is, nor handed back.
      view.update([view.state.update({ changes, effects: this.looks.reconfigure(looksOf(code)), filter: false })]);
      return noChange;
    }

    protected override disconnected(): void {
      this.view?.destroy();
      this.view = undefined;
    }

    private create(root: ShadowRoot): EditorView {
      const complete = (context: CompletionContext) => {
        const word = context.matchBefore(/(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_.]*/u);
        return word || context.explicit ? { from: word?.from ?? context.pos, options: this.code.completions } : null;
      };
      return new EditorView({
        root,
        parent: root,
        extensions: [
          THEME,
          colours,
          autocompletion({ icons: false, override: [complete] }),
          tooltips({ position: "absolute" }),
          closeBrackets(),
          plainSigns,
          keymap.of([{ key: "Tab", run: acceptCompletion }, ...standardKeymap]),
          EditorView.lineWrapping,
          this.looks.of([]),
        ],
        // The page has the undo, so a change goes to it at once.
        dispatchTransactions: (transactions, view) => {
          view.update(transactions);
          if (transactions.some((each) => each.docChanged)) this.code.set(view.state.doc.toString());
        },
      });
    }
  },
);
