/**
 * A part of a value that is stored once, under its own hash, however many values hold it.
 * It is read on first use and handed to many tasks, so it must never be changed.
 */
export class Shared<T> {
  readonly #load: () => T;

  /** Set when the part came from the cache, and so need not be stored again. */
  readonly hash: string | undefined;

  constructor(load: () => T, hash?: string) {
    this.#load = load;
    this.hash = hash;
  }

  get value(): T {
    return this.#load();
  }
}

export function shared<T>(value: T): Shared<T> {
  return new Shared(() => value);
}
