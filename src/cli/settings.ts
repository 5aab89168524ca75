/** `--set`: a value for any field of a request, by its path. */
import { quoted } from "../domain/core/text.ts";
import { UsageError } from "./failure.ts";

export interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
}

/** A value that is not JSON is text, so that it needs no quotes of its own. */
export function settingOf(assignment: string): Setting {
  const equals = assignment.indexOf("=");
  const [key, text] = [assignment.slice(0, equals).trim(), assignment.slice(equals + 1)];
  const path = key.startsWith("/") ? key.slice(1).split("/") : key.replace(/\[(\d+)\]/g, ".$1").split(".");
  try {
    return { path, value: JSON.parse(text) };
  } catch (error) {
    if (!/^\s*[[{]/.test(text)) return { path, value: text };
    throw new UsageError(`--set ${key}: The value is not valid JSON. ${(error as Error).message}.`);
  }
}

/** A copy with the value in place. An entry of a list is found by its index, its id or its name. */
export function withSetting(holder: unknown, { path, value }: Setting, depth = 0): unknown {
  if (depth === path.length) return value;
  const [key, place] = [path[depth], path.slice(0, depth).join(".")];
  const inside = (old: unknown): unknown => withSetting(old, { path, value }, depth + 1);
  if (Array.isArray(holder)) {
    const index = /^\d+$/.test(key)
      ? Number(key)
      : holder.findIndex((entry) => entry?.id === key || entry?.name === key);
    if (index < 0 || index > holder.length) throw new UsageError(`--set: ${place} has no entry ${quoted(key)}.`);
    return holder.toSpliced(index, 1, inside(holder[index]));
  }
  if (holder === undefined || holder === null)
    return /^\d+$/.test(key) ? withSetting([], { path, value }, depth) : { [key]: inside(undefined) };
  if (typeof holder !== "object")
    throw new UsageError(`--set: ${place} is a plain value, and has no field ${quoted(key)}.`);
  return { ...holder, [key]: inside(Object.getOwnPropertyDescriptor(holder, key)?.value) };
}
