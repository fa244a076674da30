// Results that WebAssembly reports piece by piece, which is faster than returning them.

import type { ActivationReply } from "../build/protocol.js";

let activations: ActivationReply[] = [];
let answers: boolean[] = [];
let error: unknown;

export function addActivation(source: number, ability: number, count: number, adds: string): void {
  const activation: ActivationReply = adds === "" ? { source, ability } : { source, ability, adds };
  if (count > 1) activation.count = count;
  activations.push(activation);
}

export function takeActivations(): ActivationReply[] {
  const taken = activations;
  activations = [];
  return taken;
}

export function addAnswer(answer: boolean): void {
  answers.push(answer);
}

export function takeAnswers(): boolean[] {
  const taken = answers;
  answers = [];
  return taken;
}

export function keepError(thrown: unknown): void {
  error = thrown;
  answers = [];
}

/** Reads what `code` in `board.rs` returns: a number, -1 for none, or -2 for the error that was kept. */
export function decode(code: number): number {
  if (code === -2) throw error;
  return code;
}
