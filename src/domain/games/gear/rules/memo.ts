/** A map from positive 32-bit integers to numbers. A search keeps a million, and a `Map` would take three times the room. */
export class Memo {
  private keys = new Int32Array(64);
  private values = new Float64Array(64);
  private size = 0;

  /** `NaN` for a key that is not there. */
  get(key: number): number {
    const at = this.placeOf(key);
    return this.keys[at] === key ? this.values[at] : Number.NaN;
  }

  /** The key must be new. */
  add(key: number, value: number): void {
    if (++this.size > 0.75 * this.keys.length) this.grow();
    this.put(key, value);
  }

  /** Fibonacci hashing, with linear probing. */
  private placeOf(key: number): number {
    const { keys } = this;
    let at = Math.imul(key, 0x9e3779b1) >>> (Math.clz32(keys.length) + 1);
    while (keys[at] !== key && keys[at] !== 0) at = (at + 1) & (keys.length - 1);
    return at;
  }

  private put(key: number, value: number): void {
    const at = this.placeOf(key);
    this.keys[at] = key;
    this.values[at] = value;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Float64Array(2 * keys.length);
    for (let at = 0; at < keys.length; at++) if (keys[at] !== 0) this.put(keys[at], values[at]);
  }
}
