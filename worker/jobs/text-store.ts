/** A ledger's storage: named texts, each cut into rows that fit the platform's limit of 2 MB. */

const ROW_BYTES = 1_000_000;

type Name = "record" | "request" | "tally" | "result" | `journal ${number}`;

export class ChunkedTextStore {
  constructor(private readonly sql: SqlStorage) {}

  /** Asking for an unknown job must store nothing, so the table is made only with a job. */
  exists(): boolean {
    return this.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'texts'").toArray().length > 0;
  }

  create(): void {
    this.sql.exec("CREATE TABLE texts (name TEXT, part INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (name, part))");
  }

  /** Empty for a text that was never written. */
  read(name: Name): string {
    const rows = this.sql.exec<{ bytes: ArrayBuffer }>("SELECT bytes FROM texts WHERE name = ? ORDER BY part", name);
    const decoder = new TextDecoder();
    let text = "";
    for (const { bytes } of rows) text += decoder.decode(bytes, { stream: true });
    return text;
  }

  /** Returns the size in bytes. */
  write(name: Name, text: string): number {
    const bytes = new TextEncoder().encode(text);
    const parts = Math.ceil(bytes.length / ROW_BYTES);
    for (let part = 0; part < parts; part++) {
      this.sql.exec(
        "INSERT INTO texts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET bytes = excluded.bytes",
        name,
        part,
        bytes.subarray(part * ROW_BYTES, (part + 1) * ROW_BYTES),
      );
    }
    this.sql.exec("DELETE FROM texts WHERE name = ? AND part >= ?", name, parts);
    return bytes.length;
  }

  /** Once a job is done, nothing else is read again. */
  keepOnly(name: Name): void {
    this.sql.exec("DELETE FROM texts WHERE name != ?", name);
  }
}
