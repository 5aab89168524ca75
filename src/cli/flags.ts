/** Readers for flag values. Commander puts the flag and its value before each message. */
import { InvalidArgumentError } from "commander";
import { grouped } from "../domain/words.ts";

const WHOLE = /^(\d+|\d{1,3}([,_]\d{3})+|\d+(\.\d+)?e\d+)$/i;

/** Takes 1000000, 1,000,000, 1_000_000 and 1e6. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = WHOLE.test(text) ? Number(text.replace(/[,_]/g, "")) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${grouped(least)} to ${grouped(most)}.`);
  };
}
