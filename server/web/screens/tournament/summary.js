// A tournament as one person sees it.

import { isSameName } from "../../names.js";
import { figure, t } from "../../text/text.js";

/** @param {Tournament} tournament @param {string} name */
export function rowOf(tournament, name) {
  return tournament.standings.find((row) => isSameName(row.name, name));
}

/** @param {Tournament} tournament */
export function thisRound(tournament) {
  return tournament.pairings.filter((pairing) => pairing.round === tournament.round);
}

/** @param {Tournament} tournament */
export function isInBreak(tournament) {
  return tournament.state === "running" && thisRound(tournament).every((pairing) => pairing.points);
}

/** Their last among `pairings`. @param {Pairing[]} pairings @param {string} name */
function pairingOf(pairings, name) {
  return pairings.filter((pairing) => pairing.players.some((player) => isSameName(player, name))).pop();
}

/** @param {Tournament} tournament @param {string} name */
function isKnockedOut(tournament, name) {
  const goingOn = tournament.bracket[tournament.round];
  const isPlaying = pairingOf(thisRound(tournament), name)?.points === null;
  return Boolean(goingOn && !isPlaying && !goingOn.some((line) => line && isSameName(line, name)));
}

/** Whether they have entered, and have neither withdrawn nor been knocked out. @param {Tournament} tournament @param {string} name */
export function holds(tournament, name) {
  return (
    tournament.state !== "finished" && rowOf(tournament, name)?.withdrawn === false && !isKnockedOut(tournament, name)
  );
}

/** Whether they may enter or come back, and have a round left to play. @param {Tournament} tournament @param {string} name */
export function mayEnter(tournament, name) {
  const { state, format, round, rounds } = tournament;
  const own = rowOf(tournament, name);
  const takesLateEntries = format === "swiss" || (format === "round_robin" && Boolean(own));
  return own?.withdrawn !== false && (state === "open" || (state === "running" && takesLateEntries && round < rounds));
}

/** How far it has got. @param {Tournament} tournament */
export function stageOf(tournament) {
  const { state, round, rounds } = tournament;
  if (state === "open") return t("takingEntries");
  if (state === "finished") return t(tournament.called_off ? "calledOff" : "over");
  return isInBreak(tournament) ? t("beforeRound", round + 1, rounds) : t("roundOf", round, rounds);
}

/** Where they stand and what comes next for them, or nothing if they have not entered. @param {Tournament} tournament @param {string} name */
export function newsFor(tournament, name) {
  const own = rowOf(tournament, name);
  const count = tournament.standings.length;
  if (tournament.called_off) return t("wasCalledOff");
  if (!own || tournament.round === 0) return own && tournament.state === "open" ? t("youAreIn") : "";
  if (tournament.state === "finished") return t("youFinished", own.rank, count);
  if (!holds(tournament, name)) return t("youAreOut");
  const place = tournament.format === "knockout" ? t("stillIn") : t("yourPlace", own.rank, count, figure(own.points));
  const [next, now] = [pairingOf(tournament.upcoming, name), pairingOf(thisRound(tournament), name)];
  const opponent = next?.players.find((player) => !isSameName(player, name));
  if (next) return `${place} ${opponent ? t("youMeet", opponent) : t("byeNext")}`;
  if (isInBreak(tournament) || now?.points === null) return place;
  return `${place} ${t(now?.match ? "othersPlaying" : "byeNow")}`;
}

/** Each result of an entrant, and the sums that their figures come from. @param {Tournament} tournament @param {Placing} own */
export function reasonsFor(tournament, own) {
  const results = tournament.pairings
    .filter((pairing) => pairing.players.includes(own.name))
    .map(({ round, players, points }) => {
      const seat = players.indexOf(own.name);
      const opponent = players[1 - seat];
      // A Swiss bye counts as an opponent with one's own points.
      const total = rowOf(tournament, opponent ?? own.name)?.points;
      return { round, opponent, total, taken: points?.[seat], given: points?.[1 - seat] ?? 0 };
    });
  const lines = results.map(({ round, opponent, total, taken, given }) => {
    if (!opponent) return t("resultBye", round);
    if (taken === undefined) return t("resultPlaying", round, opponent);
    const verb = taken > given ? "resultWon" : taken < given ? "resultLost" : taken ? "resultDrew" : "resultNone";
    return t(verb, round, opponent, total === undefined ? "?" : figure(total));
  });
  const counted = results.slice(0, own.wins + own.draws + own.losses + own.byes);
  /** @param {(taken: number) => number} weight @param {number} sum */
  const sumOf = (weight, sum) => {
    const terms = counted.map(({ total, taken = 0 }) => (total === undefined ? "?" : figure(total * weight(taken))));
    return terms.length > 1 ? `${terms.join(" + ")} = ${figure(sum)}` : figure(sum);
  };
  if (tournament.format === "swiss") lines.push(`Buchholz: ${sumOf(() => 1, own.buchholz)}`);
  if (tournament.format !== "knockout")
    lines.push(`Sonneborn-Berger: ${sumOf((taken) => taken, own.sonneborn_berger)}`);
  return lines;
}

/** How many rounds a tournament will have. @param {string} format @param {number} entrants @param {number} asked 0 if the host has not said. */
export function roundsFor(format, entrants, asked) {
  if (format === "round_robin") return entrants - 1 + (entrants % 2);
  return Math.min((format === "swiss" && asked) || Math.ceil(Math.log2(entrants)), entrants - 1);
}
