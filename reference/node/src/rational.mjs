/** Exact fractions on BigInt. */

/** @import { Rounding } from "./types.mjs" */

const DOUBLE_BITS = 53;
const LEAST_EXPONENT = -1074;
export const EXACT_AS_DOUBLE = 1n << BigInt(DOUBLE_BITS);

/** @param {bigint} value */
export function magnitude(value) {
  return value < 0n ? -value : value;
}

/**
 * @param {bigint} a
 * @param {bigint} b
 */
function gcd(a, b) {
  if (a === 1n || b === 1n) return 1n;
  while (b >= EXACT_AS_DOUBLE || b < 0n) {
    const remainder = a % b;
    a = b;
    b = remainder;
  }
  if (b === 0n) return magnitude(a);
  // The rest fits in doubles, which are far faster.
  let x = Number(b), y = Math.abs(Number(a % b));
  while (y !== 0) {
    const remainder = x % y;
    x = y;
    y = remainder;
  }
  return BigInt(x);
}

/**
 * Divide by a common factor, which is most often 1.
 * @param {bigint} value
 * @param {bigint} factor
 */
function cancel(value, factor) {
  return factor === 1n ? value : value / factor;
}

/** @param {bigint} value 0 or more. */
export function bitLength(value) {
  const hex = value.toString(16);
  return 4 * (hex.length - 1) + parseInt(hex[0], 16).toString(2).length;
}

/**
 * Divide, and round down. BigInt's own division rounds towards 0.
 * @param {bigint} a
 * @param {bigint} b
 */
export function floorDivide(a, b) {
  const quotient = a / b;
  return a < 0n !== b < 0n && quotient * b !== a ? quotient - 1n : quotient;
}

/**
 * Whether each rounding goes up from `whole`, with `rest / divisor` left over.
 * @type {Record<Rounding, (whole: bigint, rest: bigint, divisor: bigint) => boolean>}
 */
export const ROUNDS_UP = {
  floor: () => false,
  ceiling: (_whole, rest) => rest > 0n,
  "half-up": (_whole, rest, divisor) => 2n * rest >= divisor,
  "half-even": (whole, rest, divisor) => 2n * rest > divisor || (2n * rest === divisor && whole % 2n !== 0n),
};

/**
 * @param {bigint} dividend
 * @param {bigint} divisor Above 0.
 * @param {Rounding} rounding
 */
export function roundedQuotient(dividend, divisor, rounding) {
  const whole = floorDivide(dividend, divisor);
  return ROUNDS_UP[rounding](whole, dividend - whole * divisor, divisor) ? whole + 1n : whole;
}

/**
 * An immutable fraction in lowest terms.
 *
 * Sums and products cancel before they multiply: on a long ladder, the gcd of two full products is very slow.
 */
export class Rational {
  static ZERO = new Rational(0n, 1n);
  static ONE = new Rational(1n, 1n);

  /**
   * Take terms that are already lowest, with a denominator above 0. For any others, use `Rational.of`.
   * @param {bigint} numerator
   * @param {bigint} denominator
   */
  constructor(numerator, denominator) {
    /** @readonly */
    this.numerator = numerator;
    /** @readonly */
    this.denominator = denominator;
  }

  /**
   * @param {bigint} numerator
   * @param {bigint} denominator Above 0.
   */
  static of(numerator, denominator = 1n) {
    const common = gcd(numerator, denominator);
    return new Rational(cancel(numerator, common), cancel(denominator, common));
  }

  /** @param {Rational[]} terms */
  static sum(terms) {
    return terms.reduce((total, term) => total.plus(term), Rational.ZERO);
  }

  /**
   * Give the exact value of a finite double.
   * @param {number} double
   */
  static fromDouble(double) {
    if (!Number.isFinite(double)) throw new RangeError(`${double} is not a finite number`);
    let doublings = 0;
    for (; !Number.isInteger(double); doublings++) double *= 2;
    return new Rational(BigInt(double), 1n << BigInt(doublings));
  }

  negated() {
    return new Rational(-this.numerator, this.denominator);
  }

  /** @param {Rational} other */
  plus(other) {
    const shared = gcd(this.denominator, other.denominator);
    const numerator = this.numerator * (other.denominator / shared) + other.numerator * (this.denominator / shared);
    const common = gcd(numerator, shared);
    return new Rational(numerator / common, (this.denominator / shared) * (other.denominator / common));
  }

  /** @param {Rational} other */
  minus(other) {
    return this.plus(other.negated());
  }

  /** @param {Rational} other */
  times(other) {
    const left = gcd(this.numerator, other.denominator);
    const right = gcd(other.numerator, this.denominator);
    return new Rational(
      cancel(this.numerator, left) * cancel(other.numerator, right),
      cancel(this.denominator, right) * cancel(other.denominator, left),
    );
  }

  /** @param {Rational} divisor */
  over({ numerator, denominator }) {
    if (numerator === 0n) throw new RangeError("Division by zero");
    return this.times(new Rational(numerator < 0n ? -denominator : denominator, magnitude(numerator)));
  }

  /** @param {number | bigint} exponent A whole number, 0 or more. */
  power(exponent) {
    return new Rational(this.numerator ** BigInt(exponent), this.denominator ** BigInt(exponent));
  }

  /** Give x × (1 − x), whose terms are lowest already. */
  timesComplement() {
    return new Rational(this.numerator * (this.denominator - this.numerator), this.denominator ** 2n);
  }

  /**
   * Give -1, 0 or 1 as this is below, at or above the other.
   * @param {Rational} other
   */
  compare(other) {
    return Math.sign(Number(this.numerator * other.denominator - other.numerator * this.denominator));
  }

  /** Give the nearest double, ties to even, or an infinity. */
  toDouble() {
    const size = magnitude(this.numerator);
    if (size < EXACT_AS_DOUBLE && this.denominator < EXACT_AS_DOUBLE) {
      return Number(this.numerator) / Number(this.denominator);
    }
    // Find the place of the double's last bit, and round once, to a whole number of those.
    let exponent = Math.max(bitLength(size) - bitLength(this.denominator) - DOUBLE_BITS, LEAST_EXPONENT);
    const scaled = size << BigInt(Math.max(-exponent, 0));
    let unit = this.denominator << BigInt(Math.max(exponent, 0));
    if (scaled >= unit * EXACT_AS_DOUBLE) {
      unit *= 2n;
      exponent++;
    }
    return Math.sign(Number(this.numerator)) * Number(roundedQuotient(scaled, unit, "half-even")) * 2 ** exponent;
  }

  toString() {
    return `${this.numerator}/${this.denominator}`;
  }

  toJSON() {
    return this.toString();
  }
}
