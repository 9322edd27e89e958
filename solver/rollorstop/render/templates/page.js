"use strict";
// This only keeps the score. Every decision and chance is looked up in the embedded tables.
const { rules, risks, turns, rows, calls } = JSON.parse(document.getElementById("game").textContent);
const OUT = 0;
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const listing = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");

// Each tap pushes a new state, so that undo is a pop. `finals` are by seat, and `scores` by player.
const states = [];
const newRound = { finals: [], total: 0, rolls: 0, dice: [], last: "", drawn: null };

const playerIn = (state, seat) => (seat + state.round) % state.players;
const nameIn = (state, seat) => `Player ${playerIn(state, seat) + 1}`;
const isOver = (state) => state.finals.length === state.players;
const bestOf = (state) => Math.max(OUT, ...state.finals);

function leadersOf(state) {
  return state.finals.flatMap((final, seat) => (final !== OUT && final === bestOf(state) ? [seat] : []));
}

function claimsOf(state) {
  if (state.drawn !== null) return [state.drawn];
  const { keeps, joins } = rules.ties;
  const [first, ...level] = leadersOf(state);
  const afterTie = (claims, seat) => [...(keeps ? claims : []), ...(joins ? [seat] : [])];
  return first === undefined ? [] : level.reduce(afterTie, [first]);
}

function awaitsDraw(state) {
  return isOver(state) && rules.scoring === "wins" && rules.ties.drawn && claimsOf(state).length > 1;
}

function scoresOf(state) {
  const scores = [...state.scores];
  const scorers = isOver(state) && !awaitsDraw(state) ? claimsOf(state) : [];
  state.finals.forEach((final, seat) => {
    scores[playerIn(state, seat)] += rules.scoring === "totals" ? final : Number(scorers.includes(seat));
  });
  return scores;
}

function callFor(state) {
  const leaders = Math.min(leadersOf(state).length, rules.ties.drawn ? Infinity : 1);
  const key = `${state.players - state.finals.length - 1} ${bestOf(state)} ${leaders}`;
  const byRolls = turns[state.target][rules.scoring === "totals" ? "0 0 0" : key];
  const row = rows[byRolls[Math.min(state.rolls, byRolls.length - 1)]];
  let pair = 0;
  while (row[pair + 2] <= state.total) pair += 2;
  const [stops, stop, roll, equal] = calls[row[pair + 1]];
  return { stops, stop, roll, equal };
}

function endTurn(state, final, how) {
  const last = `${nameIn(state, state.finals.length)} ${how}.`;
  return { ...state, ...newRound, finals: [...state.finals, final], last };
}

function afterDie(state, face) {
  const dice = [...state.dice, face];
  if (dice.length < rules.dice) return { ...state, dice };
  const total = dice.reduce((sum, each) => sum + each, state.total);
  if (total > state.target) return endTurn(state, OUT, `went out with ${total}`);
  const thrown = { ...state, total, rolls: state.rolls + 1, dice: [], last: `Threw ${dice.join(" + ")}.` };
  return callFor(thrown).roll === null ? endTurn(thrown, total, `ended on ${total} with the last throw`) : thrown;
}

function turnWords(state) {
  const call = callFor(state);
  const aim = rules.scoring === "wins" ? "to take the round" : "on average";
  const risk = risks[state.target - state.total];
  const owed = state.rolls ? "You owe another throw. " : "";
  const why = call.stop === null ? owed : call.equal ? "Both are exactly equal. " : "";
  return {
    turn: `${nameIn(state, state.finals.length)} has ${state.total}. ${bestOf(state) === OUT ? "No best yet" : `Best: ${bestOf(state)}`}.`,
    action: call.stops ? "STOP" : "ROLL",
    "stop-value": call.stop === null ? "" : `If you stop: ${call.stop} ${aim}`,
    "roll-value": `If you roll: ${call.roll} ${aim}`,
    note: why + (risk ? `Next throw: out ${risk}.` : "The next throw is safe."),
    prompt: rules.dice > 1 ? `Tap die ${state.dice.length + 1} of ${rules.dice}:` : "Tap what you threw:",
    next: state.total ? `I stop on ${state.total}` : "I stop",
  };
}

function endWords(state) {
  const names = listing(claimsOf(state).map((seat) => nameIn(state, seat)));
  const took = awaitsDraw(state) ? "tie" : claimsOf(state).length > 1 ? "take the round" : "takes the round";
  return {
    turn: bestOf(state) === OUT ? "Everyone went out." : `Best total: ${bestOf(state)}.`,
    action: names ? `${names} ${took}` : "Nobody takes the round",
    "stop-value": "",
    "roll-value": "",
    note: `${nameIn(state, 1)} starts the next round.`,
    prompt: awaitsDraw(state) ? "Draw lots, and tap who won:" : "The round is over.",
    next: "Next round",
  };
}

function element(tag, text, attributes = {}) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function scoreRow(state, scores, seat) {
  const playing = seat === state.finals.length;
  const final = state.finals[seat];
  const row = element("tr", "", playing ? { "aria-current": "true" } : {});
  row.append(
    element("th", nameIn(state, seat), { scope: "row" }),
    element("td", playing ? `playing, ${counted(state.rolls, "throw")}` : final === OUT ? "out" : (final ?? "")),
    element("td", scores[playerIn(state, seat)]),
  );
  return row;
}

function drawButton(state, seat) {
  const button = element("button", nameIn(state, seat), { type: "button" });
  button.addEventListener("click", () => {
    go({ ...state, drawn: seat });
    byId("next").focus();
  });
  return button;
}

function show() {
  const state = states.at(-1);
  const over = isOver(state);
  const words = { ...(over ? endWords(state) : turnWords(state)), last: state.last, round: `Round ${state.round + 1}` };
  for (const [id, text] of Object.entries(words)) byId(id).textContent = text;
  byId("call").className = over ? "" : words.action.toLowerCase();
  byId("target").value = state.target;
  byId("players").value = state.players;
  byId("faces").hidden = awaitsDraw(state);
  byId("draw").replaceChildren(...(awaitsDraw(state) ? claimsOf(state).map((seat) => drawButton(state, seat)) : []));
  const scores = scoresOf(state);
  byId("scores").replaceChildren(...scores.map((_, seat) => scoreRow(state, scores, seat)));

  // A button that is really disabled would drop the keyboard's focus.
  const mayGoOn = over ? !awaitsDraw(state) : callFor(state).stop !== null && !state.dice.length;
  for (const button of byId("faces").children) button.setAttribute("aria-disabled", over);
  byId("undo").setAttribute("aria-disabled", states.length === 1);
  byId("next").setAttribute("aria-disabled", !mayGoOn);
  byId("next").classList.toggle("advised", mayGoOn && words.action !== "ROLL");
}

function go(state) {
  states.push(state);
  show();
}

function onTap(button, act) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act(states.at(-1)));
}

function start() {
  const [target, players] = [byId("target"), byId("players")].map((select) => Number(select.value));
  go({ ...newRound, target, players, round: 0, scores: Array(players).fill(0) });
}

for (const button of byId("faces").children) {
  onTap(button, (state) => go(afterDie(state, Number(button.dataset.face))));
}
onTap(byId("next"), (state) => {
  if (isOver(state)) go({ ...state, ...newRound, round: state.round + 1, scores: scoresOf(state) });
  else go(endTurn(state, state.total, `stopped on ${state.total}`));
});
onTap(byId("undo"), () => {
  states.pop();
  show();
});
byId("target").addEventListener("change", start);
byId("players").addEventListener("change", start);
start();
byId("play").hidden = false;
