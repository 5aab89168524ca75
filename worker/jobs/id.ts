/**
 * A job id is its ledger's name and then 128 random bits. The name comes from the idempotency key, so that a retry
 * reaches the same ledger. The ledger answers only to the whole id, so a key that can be guessed gives nothing away.
 */
const NAME_DIGITS = 24;
const JOB_ID = /^[\da-f]{56}$/;

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function digest(text: string): Promise<string> {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))));
}

export function ledgerName(id: string): string {
  return id.slice(0, NAME_DIGITS);
}

export async function newJobId(key: string = crypto.randomUUID()): Promise<string> {
  return ledgerName(await digest(key)) + hex(crypto.getRandomValues(new Uint8Array(16)));
}

export function isJobId(text: string): boolean {
  return JOB_ID.test(text);
}
