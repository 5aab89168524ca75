/** Text set out for a terminal. Widths are counted in cells, so that wide characters line up. */
import { styleText } from "node:util";
import stringWidth from "string-width";
import { counted, printable } from "../../domain/words.ts";

const WIDEST_PAGE = 100;
const WIDEST_NAME = 32;
const GAP = "  ";

type Style = "bold" | "dim" | "red" | "green" | "yellow";

export function styled(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Wraps only on a terminal, so that a log keeps a sentence on one line. */
export function paragraph(text: string, lead: string, stream: NodeJS.WriteStream = process.stdout): string {
  const width = stream.isTTY ? Math.min(WIDEST_PAGE, stream.columns || 80) : Number.POSITIVE_INFINITY;
  const [first, ...words] = text.split(" ").map((word) => shortened(word, width - lead.length - 1));
  const lines = [lead + first];
  for (const word of words) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (stringWidth(longer) < width) lines[lines.length - 1] = longer;
    else lines.push(" ".repeat(lead.length) + word);
  }
  return lines.join("\n");
}

/** Cuts the middle out of a long name, since names that are alike tend to differ at an end. */
export function shortened(name: string, width = WIDEST_NAME): string {
  const text = printable(name);
  if (stringWidth(text) <= width) return text;
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const keeping = (count: number): string =>
    [...letters.slice(0, Math.ceil(count / 2)), "…", ...letters.slice(letters.length - (count >> 1))].join("");
  let kept = Math.min(width, letters.length);
  while (stringWidth(keeping(kept)) > width) kept--;
  return keeping(kept);
}

export interface Column<Row> {
  readonly title: string;
  /** Words go to the left, and figures to the right. */
  readonly isWords: boolean;
  cell(row: Row): string;
}

export function words<Row>(title: string, cell: (row: Row) => string): Column<Row> {
  return { title, isWords: true, cell };
}

export function figure<Row>(title: string, cell: (row: Row) => string): Column<Row> {
  return { title, isWords: false, cell };
}

/** Past `most` rows, the middle ones are left out. A column with nothing in it is left out too. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], most = 40): string {
  const hidden = Math.max(0, rows.length - most);
  const shown = rows.toSpliced(most >> 1, hidden);
  const padded = columns.flatMap(({ title, isWords, cell }) => {
    const texts = [title, ...shown.map(cell)].map(printable);
    if (texts.slice(1).every((text) => text === "")) return [];
    const width = Math.max(...texts.map((text) => stringWidth(text)));
    const padding = (text: string): string => " ".repeat(width - stringWidth(text));
    return [texts.map((text) => (isWords ? text + padding(text) : padding(text) + text))];
  });
  const [head, ...body] = padded[0].map(
    (_, line) =>
      GAP +
      padded
        .map((texts) => texts[line])
        .join(GAP)
        .trimEnd(),
  );
  const omission = `${GAP}… ${counted(hidden, "more row")}, which --csv, --html and --json have`;
  if (hidden > 0) body.splice(most >> 1, 0, styled("dim", omission));
  return [styled("dim", head), ...body].join("\n");
}

export function section(title: string, ...parts: readonly string[]): string {
  return [styled("bold", title), ...parts].join("\n");
}

export function remark(text: string): string {
  return styled("dim", paragraph(text, GAP));
}

export function findingsView(findings: readonly string[]): string {
  return section("Findings", ...findings.map((finding) => paragraph(finding, `${GAP}• `)));
}

export function page(sections: readonly (string | null)[]): string {
  return sections.filter((text) => text !== null).join("\n\n");
}
