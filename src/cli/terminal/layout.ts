/** Text set out for a terminal. Widths are counted in cells, so that wide characters line up. */

import { styleText } from "node:util";
import stringWidth from "string-width";
import { pluralize, printable } from "../../domain/core/text.ts";
import { type Table, textColumns } from "../../formats/report/tables/columns.ts";

const WIDEST_PAGE = 100;
const NAME_WIDTHS = { most: 44, least: 10 };
const GAP = "  ";

type Style = "bold" | "dim" | "red" | "green" | "yellow";

export function styled(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Only a terminal has an edge, so a log keeps a sentence on one line. */
function pageWidth(stream: NodeJS.WriteStream): number {
  return stream.isTTY ? Math.min(WIDEST_PAGE, stream.columns || 80) : Number.POSITIVE_INFINITY;
}

export function paragraph(text: string, lead: string, stream: NodeJS.WriteStream = process.stdout): string {
  const width = pageWidth(stream);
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
function shortened(name: string, width: number): string {
  const text = printable(name);
  if (stringWidth(text) <= width) return text;
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const keeping = (count: number): string =>
    [...letters.slice(0, Math.ceil(count / 2)), "…", ...letters.slice(letters.length - (count >> 1))].join("");
  let kept = Math.min(width, letters.length);
  while (kept > 0 && stringWidth(keeping(kept)) > width) kept--;
  return keeping(kept);
}

function widest(texts: readonly string[]): number {
  return Math.max(...texts.map((text) => stringWidth(text)));
}

export const omission = (rows: number): string => `… ${pluralize(rows, "more row")}, in --csv, --html and --json`;

/** Past `most` rows, the middle ones are left out. */
export function textTable({ rows, ...described }: Table, most = 40): string {
  const hidden = Math.max(0, rows.length - most);
  const shown = rows.toSpliced(most >> 1, hidden);
  const filled = textColumns({ ...described, rows: shown })
    .filter(({ isDetail }) => !isDetail)
    .map(({ title, kind, cell }) => ({ kind, texts: [title, ...shown.map(cell)].map(printable) }));

  const widths = filled.map(({ kind, texts }) =>
    Math.min(widest(texts), kind === "names" ? NAME_WIDTHS.most : Infinity),
  );
  let excess = widths.reduce((sum, width) => sum + GAP.length + width, 0) - pageWidth(process.stdout);
  const padded = filled.map(({ kind, texts }, column) => {
    const cut = kind === "names" ? Math.max(0, Math.min(excess, widths[column] - NAME_WIDTHS.least)) : 0;
    excess -= cut;
    const width = widths[column] - cut;
    return texts.map((whole) => {
      const text = shortened(whole, width);
      const padding = " ".repeat(width - stringWidth(text));
      return kind === "figures" ? padding + text : text + padding;
    });
  });
  const lines = padded[0].map((_, line) => padded.map((texts) => texts[line]));
  const [head, ...body] = lines.map((cells) => GAP + cells.join(GAP).trimEnd());
  if (hidden > 0) body.splice(most >> 1, 0, remark(omission(hidden)));
  return [styled("dim", head), ...body].join("\n");
}

export function section(title: string, ...parts: readonly string[]): string {
  return [styled("bold", title), ...parts].join("\n");
}

export function remark(text: string): string {
  return styled("dim", paragraph(text, GAP));
}
