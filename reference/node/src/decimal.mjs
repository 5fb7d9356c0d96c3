/** Decimal numbers: how they are read, rounded and written. */

import { listOf } from "./lists.mjs";
import { bitLength, Rational, roundedQuotient } from "./rational.mjs";

/** @import { Constant, Rounding } from "./types.mjs" */

const NOTATION = /^(-?\d+)(?:\.(\d+))?(?:[eE]([+-]?\d{1,4}))?$/;

const SMALL_POWERS = listOf(64, (exponent) => 10n ** BigInt(exponent));

/** @param {number} exponent */
function powerOfTen(exponent) {
  return SMALL_POWERS[exponent] ?? 10n ** BigInt(exponent);
}

/** The immutable number `units` / 10^`places`. */
export class Decimal {
  static ZERO = new Decimal(0n, 2);

  /**
   * @param {bigint} units
   * @param {number} places 0 or more.
   */
  constructor(units, places) {
    /** @readonly */
    this.units = units;
    /** @readonly */
    this.places = places;
  }

  /**
   * Read a decimal, or give null. A number is read as the shortest decimal that names its double.
   * @param {string | number} written
   */
  static parse(written) {
    const match = NOTATION.exec(String(written));
    if (!match) return null;
    const [, whole, fraction = "", exponent = "0"] = match;
    return Decimal.scaled(BigInt(whole + fraction), fraction.length - Number(exponent));
  }

  /**
   * @param {bigint} units
   * @param {number} places Of any sign.
   */
  static scaled(units, places) {
    return places < 0 ? new Decimal(units * powerOfTen(-places), 0) : new Decimal(units, places);
  }

  /**
   * Read what is known to be a decimal.
   * @param {Constant} written
   */
  static of(written) {
    const decimal = Decimal.parse(written);
    if (!decimal) throw new RangeError(`${written} is not a decimal`);
    return decimal;
  }

  /**
   * @param {Rational} fraction
   * @param {number} places
   * @param {Rounding} rounding
   */
  static round({ numerator, denominator }, places, rounding) {
    return new Decimal(roundedQuotient(numerator * powerOfTen(places), denominator, rounding), places);
  }

  /**
   * Write a fraction with as few places as it needs, or give null if it has no end.
   * @param {Rational} fraction
   */
  static exactly({ numerator, denominator }) {
    if (denominator === 1n) return new Decimal(numerator, 0);
    const twos = bitLength(denominator & -denominator) - 1;
    let [rest, fives] = [denominator >> BigInt(twos), 0];
    for (; rest % 5n === 0n; fives++) rest /= 5n;
    const places = Math.max(twos, fives);
    return rest === 1n ? new Decimal((numerator * powerOfTen(places)) / denominator, places) : null;
  }

  /**
   * Count this in units of the given place, or give null if it is finer than that.
   * @param {number} places
   */
  unitsAt(places) {
    if (places >= this.places) return this.units * powerOfTen(places - this.places);
    const unit = powerOfTen(this.places - places);
    return this.units % unit === 0n ? this.units / unit : null;
  }

  /** Give the same number with at least two places, as multipliers are written. */
  padded() {
    return this.places >= 2 ? this : new Decimal(this.units * powerOfTen(2 - this.places), 2);
  }

  /** @param {Decimal} other */
  times(other) {
    return new Decimal(this.units * other.units, this.places + other.places);
  }

  /** @param {Decimal} other */
  equals(other) {
    return other.unitsAt(this.places) === this.units;
  }

  toRational() {
    return Rational.of(this.units, powerOfTen(this.places));
  }

  toJSON() {
    if (this.places === 0) return String(this.units);
    const sign = this.units < 0n ? "-" : "";
    const digits = String(sign ? -this.units : this.units).padStart(this.places + 1, "0");
    return `${sign}${digits.slice(0, -this.places)}.${digits.slice(-this.places)}`;
  }
}
