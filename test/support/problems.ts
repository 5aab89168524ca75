import { InputError } from "../../src/index.ts";

export function problemsOf(play: () => unknown) {
  try {
    play();
  } catch (error) {
    if (error instanceof InputError) return error.errors;
    throw error;
  }
  return [];
}
