// Checks on arguments, before WebAssembly or JSON can coerce them.

import { ManasolveError } from "./error.js";

/** Longer text is refused before it is copied, since WebAssembly's memory never shrinks. */
const LONGEST_TEXT = 1 << 22;

export function invalid(field: string, expected: string, value: unknown): ManasolveError {
  const found =
    typeof value === "number" || typeof value === "bigint" || value === null
      ? String(value)
      : Object.prototype.toString.call(value).slice(8, -1);
  return new ManasolveError({
    code: "invalid_argument",
    message: `${field}: expected ${expected}, not ${found}`,
    field,
  });
}

export function text(value: unknown, field: string): string {
  if (typeof value !== "string") throw invalid(field, "a string", value);
  if (value.length <= LONGEST_TEXT) return value;
  throw new ManasolveError({
    code: "limit",
    message: `${field}: past the limit of ${String(LONGEST_TEXT)} characters`,
    field,
  });
}

export function whole(value: unknown, field: string): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw invalid(field, "a whole number from 0 to 4294967295", value);
}

/** 64 bits. A number past 2^53 is refused, since it may have been rounded already. */
export function seed(value: unknown, field: string): bigint {
  const exact = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof exact === "bigint" && BigInt.asUintN(64, exact) === exact) return exact;
  throw invalid(field, "a safe integer from 0, or a bigint from 0 to 2^64 - 1", value);
}

export function flag(value: unknown, field: string): boolean {
  if (typeof value === "boolean") return value;
  throw invalid(field, "true or false", value);
}

export function list<T>(value: readonly T[], field: string): readonly T[] {
  if (Array.isArray(value)) return value as readonly T[];
  throw invalid(field, "an array", value);
}

/** An object as it is written in braces. A `Map` or a `Date` would lose its contents as JSON. */
export function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function record<T extends object>(value: T, field: string): T {
  if (isRecord(value)) return value;
  throw invalid(field, "an object", value);
}

/** Refuses the fields that are left once the known ones have been taken. */
export function nothing(others: object): void {
  for (const [key, value] of Object.entries(others)) throw invalid(key, "nothing", value);
}

/** The keys and indices that lead to a value. */
type Path = (string | number)[];

function invalidAt(path: Path, expected: string, value: unknown): ManasolveError {
  const steps = path.map((step) => (typeof step === "number" ? `[${String(step)}]` : `.${step}`));
  return invalid(steps.join("").slice(1), expected, value);
}

/** Refuses what `JSON.stringify` would drop, change or choke on. Every number in a request is whole. */
function checkJson(value: unknown, path: Path): void {
  if (typeof value === "function" || typeof value === "symbol" || typeof value === "bigint") {
    throw invalidAt(path, "a JSON value", value);
  } else if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw invalidAt(path, "a whole number", value);
  } else if (typeof value !== "object" || value === null) {
    return;
  } else if (path.length > 16) {
    throw invalidAt(path, "a value without a cycle", value);
  } else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) checkChild(value[index], path, index);
  } else if (!isRecord(value)) {
    throw invalidAt(path, "an object", value);
  } else if (!("toJSON" in value)) {
    for (const key in value) checkChild((value as Record<string, unknown>)[key], path, key);
  }
}

function checkChild(value: unknown, path: Path, step: string | number): void {
  if (typeof value === "string") return;
  path.push(step);
  checkJson(value, path);
  path.pop();
}

export function json(value: object, field: string): string {
  checkJson(record(value, field), []);
  return text(JSON.stringify(value), field);
}
