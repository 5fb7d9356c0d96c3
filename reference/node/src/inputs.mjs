/** Check what a request holds (docs/spec/stream.md#inputs). Each reader takes a value and the name to refuse it by. */

import { Decimal } from "./decimal.mjs";
import { InvalidInput } from "./errors.mjs";

/** @import { Fields } from "./types.mjs" */

const NONCE = /^\+?0*(\d{1,20})$/;
const NONCE_LIMIT = String(2n ** 64n);
const DECIMAL = /^\d{1,60}(?:\.\d{1,60})?$/;
const HEX_DIGITS = /^[0-9a-f]*$/i;
const LONE_SURROGATE = /\p{Surrogate}/u;
const MOST_PLACES = 18;

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function readObject(value, name) {
  if (!isObject(value)) throw new InvalidInput(`${name} must be an object`);
  return value;
}

/**
 * Give an input's params, all of which must have known names.
 * @param {Fields} input
 * @param {Set<string>} names
 */
export function readParams({ params: given = {} }, names) {
  const params = readObject(given, "params");
  const unknown = Object.keys(params).find((name) => !names.has(name));
  if (unknown !== undefined) throw new InvalidInput(`this scheme has no param ${JSON.stringify(unknown)}`);
  return params;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {unknown[]}
 */
export function readList(value, name) {
  if (!Array.isArray(value)) throw new InvalidInput(`${name} must be a list`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function readText(value, name) {
  // A lone surrogate has no UTF-8, and Node would hash U+FFFD in its place.
  if (typeof value !== "string" || LONE_SURROGATE.test(value)) throw new InvalidInput(`${name} must be text`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function readHex(value, name) {
  if (typeof value !== "string" || value.length % 2 !== 0 || !HEX_DIGITS.test(value)) {
    throw new InvalidInput(`${name} must be an even number of hex digits`);
  }
  return value;
}

/**
 * Give a nonce as a message spells it: with no sign and no padding.
 * @param {unknown} value
 */
export function readNonce(value) {
  const match = typeof value === "string" ? NONCE.exec(value) : null;
  if (!match || match[1].padStart(NONCE_LIMIT.length, "0") >= NONCE_LIMIT) {
    throw new InvalidInput("nonce must be a string of digits, from 0 to 2^64-1");
  }
  return match[1];
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} min
 * @param {number} max
 */
export function readInteger(value, name, min, max) {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < min || value > max) {
    throw new InvalidInput(`${name} must be an integer from ${min} to ${max}`);
  }
  return value;
}

/**
 * Read a number of decimal places.
 * @param {unknown} value
 * @param {string} name
 */
export function readPlaces(value, name) {
  return readInteger(value, name, 0, MOST_PLACES);
}

/**
 * Read one of the keys of `choices`.
 * @template {string} Choice
 * @param {unknown} value
 * @param {string} name
 * @param {Record<Choice, unknown>} choices
 */
export function readChoice(value, name, choices) {
  if (typeof value !== "string" || !Object.hasOwn(choices, value)) {
    throw new InvalidInput(`${name} must be one of ${Object.keys(choices).join(", ")}`);
  }
  return /** @type {Choice} */ (value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function readDecimal(value, name) {
  if (typeof value !== "string" || !DECIMAL.test(value)) {
    throw new InvalidInput(`${name} must be a decimal string, such as "1.50"`);
  }
  return Decimal.of(value);
}

/**
 * Read a decimal no finer than `places`, as a count of its smallest unit.
 * @param {unknown} value
 * @param {string} name
 * @param {number} places
 */
export function readUnits(value, name, places) {
  const units = readDecimal(value, name).unitsAt(places);
  if (units === null) throw new InvalidInput(`${name} is finer than ${places} decimal places`);
  return units;
}
