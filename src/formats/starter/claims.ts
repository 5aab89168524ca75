/** Which of a sheet's columns has each role. A header makes a claim, which its cells or its neighbours may undo. */
import { NOT_STATS } from "../../domain/formulas/names.ts";
import { amountsOf, holdsNumbers } from "../sheets/cells.ts";
import { columnNamed } from "../sheets/columns.ts";
import type { Source } from "../sheets/lists.ts";
import { filledUnder } from "../sheets/survey.ts";
import type { Column, SheetOptions } from "../sheets/types.ts";
import { keyOf, wordsOf } from "../sheets/vocabulary.ts";
import { CORE, FIRST, isVague, type Role, roleOf, rolesIn } from "./roles.ts";

export type Answers = NonNullable<SheetOptions["column"]>;

export interface Claim extends Column {
  /** The stat that the designer named it for. */
  readonly name?: string;
  readonly role?: Role;
  readonly cells: readonly string[];
}

interface Context {
  readonly areFighters: boolean;
  /** They pick their gear from a sheet. */
  readonly isGeared: boolean;
  /** The stats of earlier sheets. */
  readonly known: readonly { readonly role?: Role; readonly headers: readonly string[] }[];
}

/** The stats that the designer has given a column, with its header. */
export const namedIn = (answers: Answers): [string, string][] =>
  Object.entries(answers).filter(([name, header]) => header !== "" && !NOT_STATS.includes(name));

/** The role of the column's header, unless it is misleading here. `roles` are those of the whole sheet. */
function plainRole(
  { header, type, role, cells }: Claim,
  roles: readonly (Role | undefined)[],
  rows: number,
  { areFighters, isGeared, known }: Context,
): Role | undefined {
  // Beside a range of damage, a first attack's is the same blow told twice.
  if (role === "damage" && FIRST.test(header) && roles.includes("maxDamage")) return undefined;
  // What a few fighters have in a group of its own is a special power of theirs.
  if (areFighters && header.includes(".") && cells.length * 4 < rows) return undefined;
  // The gear that a fighter picks takes the place of what its record says that it holds.
  if (isGeared && /^(?:weapon|equip\w*)\./i.test(header)) return undefined;
  // A game spells a stat one way, and on gear "pv" is as often its protection.
  const lives = known.find((stat) => stat.role === "hp")?.headers[0] ?? "";
  if (!areFighters && keyOf(header) === "pv" && /hp|health/i.test(lives)) return undefined;
  // What is never above 0 is a fighter's penalty, and no blow.
  const amounts = areFighters && role !== "hp" && CORE.test(role ?? "") ? amountsOf(cells) : [];
  if (amounts.length > 0 && amounts.every((each) => each < 0)) return undefined;
  if (role !== "damage" || type !== "number" || !/dic?e$/i.test(header)) return role;
  // Plain numbers under "Damage dice" are the dice's count or their sides.
  if (roles.includes("sides")) return "count";
  return roles.includes("count") || /die$/i.test(header) ? "sides" : undefined;
}

/**
 * The plainest header has the role, and a maximum is the full value, though a group of them has caps. Of equals the
 * fuller wins, since a few special attacks are not the damage of all.
 */
const meritsOf = ({ header, name, role, cells }: Claim): number[] => [
  Number(name !== undefined),
  Number(holdsNumbers(cells)),
  (Number(/max[^.]*$/i.test(header)) - Number(/\bmax\./i.test(header))) / 2 - header.split(/\.(?!0\.)/).length,
  cells.filter((cell) => cell !== "0").length,
  2 * Number(keyOf(header).endsWith(`${role}`)) - wordsOf(header).length,
];

function bestFirst(claims: readonly Claim[]): Claim[] {
  const weighed = claims.map((claim) => ({ claim, merits: meritsOf(claim) }));
  weighed.sort((a, b) => b.merits.map((merit, at) => merit - a.merits[at]).find(Boolean) ?? 0);
  return weighed.map(({ claim }) => claim);
}

/** The columns that may make stats. Those that were named or have a role come first, in case there are too many. */
export function claimsIn(source: Source, answers: Answers, context: Context): Claim[] {
  const { headers, unused, body } = source.reading;
  const [roles, named] = [rolesIn(headers, context.areFighters), namedIn(answers)];
  // Either end of a range stands for it in an answer.
  const unbound = (header: string): string => keyOf(header).replace(/min|max/, "");
  const ends = headers.filter(
    (header) => answers.damage && /min|max/i.test(header) && unbound(header) === unbound(answers.damage),
  );
  const claims = unused.map((own): Claim => {
    const { column, header } = own;
    const claim = { ...own, role: roles[column], cells: filledUnder(source, column) };
    const end = ends.length === 2 && ends.includes(header) && (/max/i.test(header) ? "maxDamage" : "minDamage");
    const name = end || named.find(([, wanted]) => columnNamed(headers, wanted) === column)?.[0];
    if (name) return { ...claim, name, role: roleOf(name) };
    // What was answered for one sheet holds for the same header in the next.
    const earlier = context.known.find((stat) => stat.headers.includes(header) && !isVague(header));
    return { ...claim, role: plainRole(claim, roles, body.length, context) ?? earlier?.role };
  });
  const ranked = bestFirst(claims.filter(({ role }) => role));
  const leading = claims.filter((each) => each.name || each === ranked.find(({ role }) => role === each.role));
  return [...leading, ...claims.flatMap((each) => (leading.includes(each) ? [] : { ...each, role: undefined }))];
}
