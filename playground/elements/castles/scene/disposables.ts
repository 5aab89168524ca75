interface Disposable {
  dispose(): void;
}

/** Remembers what holds memory on the graphics card, which the shared context would otherwise keep. */
export class Disposables {
  private readonly kept = new Set<Disposable>();

  keep<Kept extends Disposable>(resource: Kept): Kept {
    this.kept.add(resource);
    return resource;
  }

  drop(resource: Disposable | null | undefined): void {
    if (resource && this.kept.delete(resource)) resource.dispose();
  }

  empty(): void {
    for (const resource of this.kept) this.drop(resource);
  }
}
