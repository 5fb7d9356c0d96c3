/**
 * The numbers of steps, and their arithmetic (docs/spec/steps.md#values, #operators).
 *
 * An integer is always a bigint, any other exact number a Rational, and a double a JavaScript number.
 */

import { Decimal } from "../decimal.mjs";
import { bitLength, floorDivide, magnitude, Rational } from "../rational.mjs";
import { Mistake, MOST_BITS, spend } from "./limits.mjs";

/** @import { Value } from "./values.mjs" */
/** @typedef {bigint | Rational} Exact */
/** @typedef {Exact | number} Numeric */
/** @typedef {(a: Value, b: Value) => Numeric} Operator */

const SHORT = 2 ** 128;
const BITS_PER_UNIT = 64;
/** Work on fractions is slower, since it looks for common factors. */
const FRACTION_BITS_PER_UNIT = 4;

/**
 * Give the bits of a long integer, and 0 for one that is too short to be worth counting.
 * @param {bigint} integer
 */
function longBits(integer) {
  if (Math.abs(Number(integer)) < SHORT) return 0;
  const bits = bitLength(magnitude(integer));
  if (bits > MOST_BITS) throw new Mistake("a number passes the limit of bits");
  return bits;
}

/**
 * Give a fraction in its one form.
 * @param {Rational} fraction
 */
export function toExact(fraction) {
  return fraction.denominator === 1n ? fraction.numerator : fraction;
}

/**
 * Check a result against the limits, and give it in its one form.
 * @param {Numeric} result
 * @returns {Numeric}
 */
export function kept(result) {
  if (typeof result === "number") return finite(result);
  const isInteger = typeof result === "bigint";
  spend((isInteger ? longBits(result) : longBits(result.numerator) + longBits(result.denominator)) / BITS_PER_UNIT);
  return isInteger ? result : toExact(result);
}

/** @param {number} double */
function finite(double) {
  if (!Number.isFinite(double)) throw new Mistake("a double is not finite");
  return double;
}

/** @param {Value} value */
export function isNumber(value) {
  const type = typeof value;
  return type === "bigint" || type === "number" || type === "boolean" || value instanceof Rational;
}

/**
 * @param {Value} value
 * @returns {Numeric}
 */
export function asNumber(value) {
  if (typeof value === "bigint" || typeof value === "number" || value instanceof Rational) return value;
  if (typeof value === "boolean") return BigInt(value);
  throw new Mistake("a number is needed");
}

/** @param {Value} value */
export function asExact(value) {
  const number = asNumber(value);
  if (typeof number === "number") throw new Mistake("an exact number is needed");
  return number;
}

/** @param {Value} value */
export function asInteger(value) {
  const number = asNumber(value);
  if (typeof number !== "bigint") throw new Mistake("an integer is needed");
  return number;
}

/**
 * Give an integer that must be in a range, as a JavaScript number.
 * @param {Value} value
 * @param {number} min
 * @param {number} max
 */
export function integerIn(value, min, max) {
  const integer = Number(asInteger(value));
  if (integer < min || integer > max) throw new Mistake(`an integer from ${min} to ${max} is needed`);
  return integer;
}

/**
 * Give the exact value of any number, and pay for working on it.
 * @param {Value} value
 */
export function toFraction(value) {
  const number = asNumber(value);
  const exact = typeof number === "number" ? Rational.fromDouble(number) : number;
  const fraction = typeof exact === "bigint" ? new Rational(exact, 1n) : exact;
  spend(1 + (longBits(fraction.numerator) + longBits(fraction.denominator)) / FRACTION_BITS_PER_UNIT);
  return fraction;
}

/** @param {Value} value */
export function toDouble(value) {
  const number = asNumber(value);
  return finite(number instanceof Rational ? toFraction(number).toDouble() : Number(number));
}

/**
 * Write a number with no trailing zeros in its fraction, and a double as the shortest decimal that reads back as it.
 * @param {Value} value
 */
export function toDecimal(value) {
  const number = asNumber(value);
  const decimal = typeof number === "number" ? Decimal.of(number) : Decimal.exactly(toFraction(number));
  if (!decimal) throw new Mistake("a number has no end as a decimal");
  spend(decimal.places);
  return decimal;
}

/**
 * Make an operator from what it does to two fractions, and optionally to two doubles and two integers.
 * @param {(a: Rational, b: Rational) => Rational} onFractions
 * @param {{onDoubles?: (a: number, b: number) => number, onIntegers?: (a: bigint, b: bigint) => bigint}} shortcuts
 * @returns {Operator}
 */
function arithmetic(onFractions, { onDoubles, onIntegers }) {
  onDoubles ??= (a, b) => onFractions(toFraction(a), toFraction(b)).toDouble();
  return (a, b) => {
    if (onIntegers && typeof a === "bigint" && typeof b === "bigint") return kept(onIntegers(a, b));
    if (typeof a === "number" || typeof b === "number") return kept(onDoubles(toDouble(a), toDouble(b)));
    return kept(onFractions(toFraction(a), toFraction(b)));
  };
}

/**
 * @param {Rational} a
 * @param {Rational} b
 */
function quotient(a, b) {
  return new Rational(floorDivide(a.numerator * b.denominator, a.denominator * b.numerator), 1n);
}

export const add = arithmetic((a, b) => a.plus(b), { onDoubles: (a, b) => a + b, onIntegers: (a, b) => a + b });
export const subtract = arithmetic((a, b) => a.minus(b), { onDoubles: (a, b) => a - b, onIntegers: (a, b) => a - b });
export const multiply = arithmetic((a, b) => a.times(b), { onDoubles: (a, b) => a * b, onIntegers: (a, b) => a * b });
export const divide = arithmetic((a, b) => a.over(b), { onDoubles: (a, b) => a / b });
export const divideDown = arithmetic(quotient, { onIntegers: floorDivide });
export const modulo = arithmetic((a, b) => a.minus(b.times(quotient(a, b))), {
  onIntegers: (a, b) => a - b * floorDivide(a, b),
});

export const power = arithmetic((base, { numerator: exponent, denominator }) => {
  if (denominator !== 1n) throw new Mistake("an exponent must be whole");
  const times = magnitude(exponent);
  // The exact power of a double may be far longer than any number that is kept, so only the work bounds it.
  const bitsEachTime = bitLength(magnitude(base.numerator) | base.denominator) - 1;
  spend(Number(BigInt(bitsEachTime) * times) / FRACTION_BITS_PER_UNIT);
  return (exponent < 0n ? Rational.ONE.over(base) : base).power(times);
}, {});

/** @param {Value} value */
export function negate(value) {
  return subtract(0n, value);
}

/**
 * Give a number below, at or above 0 as the first is below, at or above the second.
 * @param {Value} a
 * @param {Value} b
 */
export function compareNumbers(a, b) {
  if (typeof a === "bigint" && typeof b === "bigint") return a < b ? -1 : Number(a > b);
  if (typeof a === "number" || typeof b === "number") return toDouble(a) - toDouble(b);
  return toFraction(a).compare(toFraction(b));
}
