// The scoresheet as `rollorstop score` reads it.

import { finishedRounds, sum } from "./match.js";

/** A column for each player and a row for each finished round, with the throws as 5+3. */
export function csvOf(match, state) {
  const rows = finishedRounds(state).map(({ turns }, round) => {
    const byPlayer = [...turns].sort((one, other) => one.player - other.player);
    return [round + 1, ...byPlayer.map((turn) => turn.throws.map(sum).join("+"))];
  });
  const lines = [["round", ...match.names.map(textCell)], ...rows].map((cells) => `${cells.join(",")}\r\n`);
  return `\uFEFF${lines.join("")}`; // the mark tells a spreadsheet that this is UTF-8
}

/** An apostrophe keeps a spreadsheet from taking a name for a formula. */
function textCell(name) {
  const guarded = /^[=+\-@]/.test(name) ? `'${name}` : name;
  return /[",;|]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}
