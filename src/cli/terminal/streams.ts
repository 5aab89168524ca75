import { fstatSync, writeFileSync } from "node:fs";
import { printable } from "../../domain/core/text.ts";
import { causeOf, Failure, hasCode } from "../failure.ts";

function writeOut(text: string): Promise<void> {
  const { stdout } = process;
  return new Promise((resolve, reject) => {
    // To a file, Node's own stream takes a short write, as on a full disk, for success.
    if (fstatSync(stdout.fd).isFile()) resolve(writeFileSync(stdout.fd, text));
    else stdout.write(text, (error) => (error ? reject(error) : resolve()));
  });
}

/** Writes a result to standard output, and waits until it is taken. */
export function print(text: string): Promise<void> {
  return writeOut(`${text}\n`).catch((error) => {
    if (!hasCode(error, "EPIPE")) throw new Failure(`Cannot write to standard output: ${causeOf(error)}.`);
  });
}

export function printJson(result: object): Promise<void> {
  return print(JSON.stringify(result, null, 2));
}

/** Writes a remark to standard error, so that it stays out of a piped result. */
export function tell(text: string): void {
  process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`);
}
