const PAGE_BYTES = 65_536;

/** A WebAssembly kernel. It keeps nothing from one use to the next, so each thread needs only one. */
export class Kernel<Functions> {
  #instance: WebAssembly.Instance | undefined;

  constructor(private readonly binary: Uint8Array<ArrayBuffer>) {}

  get functions(): Functions {
    this.#instance ??= new WebAssembly.Instance(new WebAssembly.Module(this.binary));
    return this.#instance.exports as Functions;
  }

  /** The memory, grown to at least this size. Growing it detaches earlier views. */
  reserve(bytes: number): ArrayBuffer {
    const { memory } = this.functions as { memory: WebAssembly.Memory };
    const missing = bytes - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
    return memory.buffer;
  }

  /** The memory from an address that the kernel exports, until the kernel next takes more. */
  doublesAt({ value }: Address): Float64Array {
    return new Float64Array(this.reserve(0), value >>> 0);
  }

  wordsAt({ value }: Address): Uint32Array {
    return new Uint32Array(this.reserve(0), value >>> 0);
  }
}

export interface Address {
  readonly value: number;
}
