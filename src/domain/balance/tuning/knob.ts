import type { Edit } from "./result.ts";

/** One value that a tuning may change. */
export interface Knob extends Pick<Edit, "kind" | "index" | "name" | "field" | "from"> {
  /** The word in `tuning.vary` that opens it. */
  readonly group: string;
  /** Its place in the request. */
  readonly path: readonly (string | number)[];
  /** The values that it can take, where it is not a number to be stepped. */
  readonly choices?: readonly Edit["to"][];
  /** The step that suits it, where its own value does not tell. */
  readonly step?: number;
}
