const PAGE_BYTES = 65_536;

/** A WebAssembly kernel. It allocates nothing: its caller lays out the whole memory. */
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
}
