/** The notches of the speed slider: gentle at first, and then HashLife's leaps. */

/** Past 60 a second, each frame leaps a power of two. */
const LEAPS = [0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 24, 30, 40, 50, 64];
const SPEEDS = [1, 2, 4, 8, 15, 30, ...LEAPS.map((bits) => 60 * 2 ** bits)];

export const LAST_NOTCH = SPEEDS.length - 1;

export function speedAt(notch: number) {
  return SPEEDS[Math.min(notch, LAST_NOTCH)] ?? 1;
}

export function notchOf(speed: number) {
  return Math.max(
    0,
    SPEEDS.findLastIndex((notched) => notched <= speed),
  );
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function describeSpeed(speed: number) {
  if (speed < 1000) return `${speed}/s`;
  return `${speed < 1e15 ? COMPACT.format(speed) : speed.toExponential(0).replace("+", "")}/s`;
}
