import type { Resources } from "../workflow/resources.ts";

interface Claim {
  readonly cpus: number;
  readonly bytes: number;
  readonly admit: () => void;
}

/** The cores and memory of one machine, handed out in order so that no large task starves. */
export class Budget {
  readonly #line: Claim[] = [];
  #freeCpus: number;
  #freeBytes: number;

  constructor(
    private readonly cpus: number,
    private readonly bytes: number,
  ) {
    this.#freeCpus = cpus;
    this.#freeBytes = bytes;
  }

  /** Work that asks for more than there is gets all of it. */
  async within<T>(needs: Resources, work: () => Promise<T>): Promise<T> {
    const cpus = Math.min(needs.cpus, this.cpus);
    const bytes = Math.floor(Math.min(needs.bytes ?? 0, this.bytes));
    await new Promise<void>((admit) => {
      this.#line.push({ cpus, bytes, admit });
      this.#advance();
    });
    try {
      return await work();
    } finally {
      this.#freeCpus += cpus;
      this.#freeBytes += bytes;
      this.#advance();
    }
  }

  #advance(): void {
    for (let next = this.#line[0]; next; next = this.#line[0]) {
      if (next.cpus > this.#freeCpus || next.bytes > this.#freeBytes) return;
      this.#line.shift();
      this.#freeCpus -= next.cpus;
      this.#freeBytes -= next.bytes;
      next.admit();
    }
  }
}
