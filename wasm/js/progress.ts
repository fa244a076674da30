// Carries progress from WebAssembly to the listener of the run.

/** Is told the hands dealt so far, and in all. */
export type ProgressListener = (done: number, all: number) => void;

let run: { listener: ProgressListener | undefined; thrown: unknown[] } | undefined;

/** An exception must not unwind through WebAssembly, so the listener's first one waits for the job to end. */
export function withProgress<T>(listener: ProgressListener | undefined, job: () => T): T {
  const [outer, own] = [run, { listener, thrown: [] as unknown[] }];
  run = own;
  try {
    const result = job();
    if (own.thrown.length > 0) throw own.thrown[0];
    return result;
  } finally {
    run = outer;
  }
}

/** @internal The WebAssembly module calls this. */
export function reportProgress(done: number, all: number): void {
  const own = run;
  try {
    if (own?.thrown.length === 0) own.listener?.(done, all);
  } catch (error) {
    own?.thrown.push(error);
  }
}
