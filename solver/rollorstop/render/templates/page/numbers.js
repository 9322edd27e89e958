// Numbers as the solver prints them: rounded half up, and never to a 0 or a 100% that is not one.

const HALF_UP = 1 + 1e-11; // a float may fall just short of an exact half

export function amount(value, digits) {
  const units = Math.round(value * HALF_UP * 10 ** digits);
  if (value === 0) return "0";
  return `${units ? "" : "<"}${(Math.max(units, 1) / 10 ** digits).toFixed(digits)}`;
}

function percent(chance) {
  if (chance === 1) return "100%";
  return chance > 0.99995 ? ">99.99%" : `${amount(100 * chance, 2)}%`;
}

/** A value of the round's own aim. Expected points are small, and get a digit more. */
export function aimText(match, value) {
  return match.isChance ? percent(value) : amount(value, match.byRound ? 3 : 2);
}
