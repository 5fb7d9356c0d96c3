// What the source of a binding's `call` is run with, in Node and in a page.

/**
 * @param {any} holder
 * @param {string | number} key
 */
export function get(holder, key) {
  const value = typeof key === "number" && key < 0 ? holder.at(key) : holder[key];
  return typeof value === "function" && !isClass(value) ? value.bind(holder) : value;
}

/** @param {Function} target */
function isClass(target) {
  return Object.getOwnPropertyDescriptor(target, "prototype")?.writable === false && String(target).startsWith("class");
}

/**
 * Named arguments go last, as one object.
 * @param {any} target
 * @param {unknown[]} positional
 * @param {object} named
 */
export function call(target, positional, named) {
  const all = Object.keys(named).length ? [...positional, named] : positional;
  return isClass(target) ? new target(...all) : target(...all);
}

/**
 * Make a result plain JSON. A long BigInt, NaN and Infinity become text, which a field reads as it reads a number.
 * @param {any} value
 * @returns {unknown}
 */
export function plain(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Map) return plain(Object.fromEntries(value));
  if (value instanceof ArrayBuffer || value.constructor?.name === "Buffer") {
    return Array.from(new Uint8Array(value), (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  if (value[Symbol.iterator]) return Array.from(value, plain);
  if (typeof value.toJSON === "function") return plain(value.toJSON());
  return mapped(value, plain);
}

/**
 * @param {Record<string, unknown>} table
 * @param {(item: unknown) => unknown} change
 */
function mapped(table, change) {
  const copy = { ...table };
  for (const key of Object.keys(copy)) copy[key] = change(copy[key]);
  return copy;
}

/**
 * Undo the form in which bytes travel.
 * @param {any} value
 * @returns {unknown}
 */
export function revived(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(revived);
  if (!("$bytes" in value)) return mapped(value, revived);
  const bytes = (value.$bytes.match(/../g) ?? []).map((/** @type {string} */ pair) => parseInt(pair, 16));
  return (globalThis.Buffer ?? Uint8Array).from(bytes);
}
