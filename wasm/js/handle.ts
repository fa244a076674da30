/// <reference lib="es2015" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

import { ManasolveError } from "./error.js";

type Release = (id: number) => void;

const FREED = -1;
const collected = new FinalizationRegistry<[Release, number]>(([release, id]) => {
  release(id);
});

/** An object whose data lives in WebAssembly's memory. */
export abstract class Handle implements Disposable {
  /** @internal */
  private readonly release: Release;
  /** @internal The id, without the check that it is live. */
  index: number;

  /** @internal */
  constructor(id: number, release: Release) {
    this.index = id;
    this.release = release;
    collected.register(this, [release, id], this);
  }

  /** @internal */
  get id(): number {
    if (this.index !== FREED) return this.index;
    throw new ManasolveError({ code: "disposed", message: "the object has been freed" });
  }

  /** @internal Finishes construction, and leaves nothing behind if that fails. */
  protected fill(job: () => void): void {
    try {
      job();
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /**
   * Releases the memory now. The garbage collector does so too, but not during a synchronous loop.
   * Calling it again does nothing.
   */
  free(): void {
    if (this.index === FREED) return;
    collected.unregister(this);
    this.release(this.index);
    this.index = FREED;
  }

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;
}

// Where the runtime lacks the symbol, compilers of `using` look for this one.
Object.defineProperty(
  Handle.prototype,
  (Symbol.dispose as symbol | undefined) ?? Symbol.for("Symbol.dispose"),
  {
    value(this: Handle): void {
      this.free();
    },
  },
);
