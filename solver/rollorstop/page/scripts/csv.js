// The scoresheet as `rollorstop score` reads it.

import { finishedRounds, sum } from "./match.js";

/** A title with the rules, a column for each player, and a row for each finished round, with the throws as 5+3. */
export function csvOf(match, state) {
  const hasDraws = match.byRound && match.ties.drawn;
  const rows = finishedRounds(state).map(({ turns, standing }, round) => {
    const byPlayer = [...turns].sort((one, other) => one.player - other.player);
    const winner = standing.takers.map((taker) => textCell(match.names[taker])).join();
    return [round + 1, ...byPlayer.map((turn) => turn.throws.map(sum).join("+")), ...(hasDraws ? [winner] : [])];
  });
  const length = match.rounds === Infinity ? `first_to=${match.firstTo}` : `rounds=${match.rounds}`;
  const title = `rollorstop scoresheet: ${match.stated} players=${match.players.length} ${length}`;
  const header = ["round", ...match.names.map(textCell), ...(hasDraws ? ["winner"] : [])];
  const lines = [[title], header, ...rows].map((cells) => `${cells.join(",")}\r\n`);
  return `\uFEFF${lines.join("")}`; // the mark tells a spreadsheet that this is UTF-8
}

/** An apostrophe keeps a spreadsheet from taking a name for a formula. */
function textCell(name) {
  const guarded = /^[=+\-@]/.test(name) ? `'${name}` : name;
  return /[",;|]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}
