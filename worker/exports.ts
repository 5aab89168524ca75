/** What a Worker exports. It is spelt without Cloudflare's types, so that a user's project needs none installed. */
export interface EvenmatchWorker {
  fetch(request: Request, env: object): Response | Promise<Response>;
  queue(batch: object, env: object): Promise<void>;
  /** The class of the Durable Objects that keep jobs. */
  readonly Ledger: new (
    state: never,
    env: never,
  ) => object;
}
