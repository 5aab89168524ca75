/** The values inside one record, each of which makes a column. */
import { exceeds, SHEET_LIMITS } from "./problems.ts";
import type { Path, Tree } from "./trees.ts";

export interface Leaf {
  readonly path: Path;
  readonly tree: Tree;
  /** The steps of its column's header, where those are not its path. */
  readonly label?: Path;
}

/** Attacks are listed under such a field, or keyed there by their names. */
const ATTACKS = /(?:^attack|attacks|actions|moves|weapons|abilities|skills)(?:_?list)?$/i;

/** In a header, the first of those that deals damage. A monster's first action is often to make two others. */
export const FIRST_ATTACK = "first";

/** A longer list inside an entry is no set of stats, and stays one cell. */
const MAX_SPREAD = 16;

const PAIR_NAME = /^_?(?:(?:stat|attribute)_?(?:type|name|id)?|name|key)$/i;
const PAIR_VALUE = /^_?(?:(?:base|stat)_?)?(?:value|amount)$|^base(?:_?stat)?$/i;

/** The stat that an object such as {"stat": "attack", "value": 5} names, and the key of its value. */
function pairIn({ fields = new Map() }: Tree, list: string): { stat: string; key: string } | undefined {
  const keys = [...fields.keys()];
  const isName = (key: string): boolean =>
    PAIR_NAME.test(key) || (/^(?:type|id)$/i.test(key) && /stat|attr|mod|bonus/i.test(list));
  const [name, key] = [fields.get(keys.find(isName) ?? "")?.value, keys.find((each) => PAIR_VALUE.test(each))];
  const stat = name?.value ?? name?.fields?.get("name")?.value.value;
  return key === undefined || stat === undefined || stat === null ? undefined : { stat: String(stat), key };
}

/** Nested objects give columns such as "stats.speed", and short lists columns such as "params.2". */
export function* leavesOf(tree: Tree, path: Path = [], label?: Path): Generator<Leaf> {
  const { fields, entries = [] } = tree;
  if (path.join(".").length > SHEET_LIMITS.headerLength) exceeds("A field's name has", "headerLength", "characters");
  const pairs = entries.map((entry) => pairIn(entry, path.slice(-2).join()));
  if (
    pairs.length > 0 &&
    !pairs.includes(undefined) &&
    new Set(pairs.map((pair) => pair?.stat)).size === pairs.length
  ) {
    for (const [at, { stat = "", key = "" } = {}] of pairs.entries())
      yield* leavesOf(entries[at].fields?.get(key)?.value as Tree, [...path, at, key], [...(label ?? path), stat]);
    return;
  }
  // Lists of objects within lists would multiply the columns, so only their first entries are spread.
  const depth = path.filter((step) => typeof step === "number").length;
  const spread = depth > 0 && entries[0]?.fields ? entries.slice(0, depth > 1 ? 0 : 2) : entries;
  const members = fields ? Array.from(fields, ([key, { value }]) => [key, value] as const) : [...spread.entries()];
  if (!fields?.size && (entries.length === 0 || entries.length > MAX_SPREAD)) {
    if (path.length > 0) yield { path, tree, label };
    return;
  }
  // Unity's references to other assets are no values, though a record may have a fileID of its own.
  if (path.length > 0 && fields?.has("fileID")) return;
  const leavesIn = ([key, value]: (typeof members)[number]) =>
    leavesOf(value, [...path, key], label && [...label, key]);
  const isDamage = (leaf: Leaf): boolean =>
    /damage|dmg/i.test(leaf.path.slice(path.length + 1).join()) && /^\W*[1-9]/.test(String(leaf.tree.value));
  const attacks = depth === 0 && ATTACKS.test(String(path.at(-1))) ? members : [];
  const attack = attacks.find((each) => anyOf(leavesIn(each), isDamage));
  // One fighter's attack may be a list of blows and another's a single one, and they must share their columns.
  const skipped = attack?.[1].entries ? 2 : 1;
  for (const leaf of attack ? leavesIn(attack) : []) {
    const steps = (leaf.label ?? leaf.path).map((step) => (step === "dmg" ? "damage" : step));
    if (skipped === 1 || steps[path.length + 1] === 0)
      yield { ...leaf, label: steps.toSpliced(path.length, skipped, FIRST_ATTACK) };
  }
  for (const member of members) yield* leavesIn(member);
}

/** Aliases of aliases have leaves without end, so no more are looked at than a sheet has columns. */
export function anyOf(leaves: Iterable<Leaf>, test: (leaf: Leaf) => boolean): boolean {
  let seen = 0;
  for (const leaf of leaves) if (test(leaf) || ++seen > SHEET_LIMITS.columns) return seen <= SHEET_LIMITS.columns;
  return false;
}

const HIT_POINTS = /^(?:\w*stats\.|attributes\.)?(?:(?:max|base|starting)_?)?(?:hp|health|hit_?points)$/i;

export const hasHitPoints = (tree: Tree): boolean =>
  anyOf(leavesOf(tree), ({ path }) => HIT_POINTS.test(path.join(".")));
