import { printable } from "../../domain/core/text.ts";
import { causeOf, Failure, hasCode } from "../failure.ts";

/** Writes a result to standard output, and waits until it is taken. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(`${text}\n`, (error) => {
      if (!error || hasCode(error, "EPIPE")) resolve();
      else reject(new Failure(`Cannot write to standard output: ${causeOf(error)}.`));
    });
  });
}

export function printJson(result: object): Promise<void> {
  return print(JSON.stringify(result, null, 2));
}

/** Writes a remark to standard error, so that it stays out of a piped result. */
export function tell(text: string): void {
  process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`);
}
