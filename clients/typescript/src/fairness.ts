// Checks a deal without trusting the server's code. Written from docs/fair-deals.md alone.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { CARDS, sortCards } from "./cards.js";
import type { Card, EntropyGiver, GameRecord, View } from "./schema.js";

const WORD_VALUES = 2 ** 32;
const WORD_BYTES = 4;
const PESTEN_PACK = [...CARDS.slice(0, CARDS.indexOf("CARD_JOKER")), "CARD_JOKER", "CARD_JOKER"] as Card[];

/** What a game deals from in its first round, and how many cards to each seat. */
export interface Deal {
  pack: Card[];
  handSize: number;
}

/** What a player kept from the start of the game. */
export interface Witness {
  /** From a view that the player saw before giving entropy. */
  commitment: string;
  /** Each piece that the player gave, in order. */
  entropy?: string | string[];
  /** The player's first view of the game in play, before any move. */
  firstView?: Pick<View, "zones"> & Partial<Pick<View, "seats">>;
}

/** What a record's entropy shows to someone who knows which of it they gave. */
export interface EntropyCheck {
  /** Why the record can't be trusted. */
  fault?: string;
  /** Indexes of the pieces that the caller did not vouch for. A server that wrote one could pick the deal. */
  unconfirmed: number[];
  /** Who gave the last piece, by the record's account. Absent without entropy, and in format 1. */
  lastWord?: EntropyGiver;
}

export function commitmentOf(seed: string): string {
  return bytesToHex(sha256(hexToBytes(seed)));
}

/** The key, in hex, from which all of a table's shuffles follow. */
export function shuffleKey(seed: string, entropy: string[]): string {
  const shares = entropy.map((text) => sha256(utf8ToBytes(text)));
  return bytesToHex(sha256(concatBytes(utf8ToBytes("cardtable deal"), hexToBytes(seed), ...shares)));
}

function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function* words(key: string, shuffleNumber: number): Generator<number, never> {
  for (let block = 0; ; block++) {
    const hash = sha256(concatBytes(hexToBytes(key), u32(shuffleNumber), u32(block)));
    const reader = new DataView(hash.buffer, hash.byteOffset);
    for (let offset = 0; offset < hash.length; offset += WORD_BYTES) yield reader.getUint32(offset);
  }
}

/** The table's shuffle with this number, applied to a sorted list. The last item is the top of the pile. */
export function shuffle<T>(sorted: readonly T[], key: string, shuffleNumber: number): T[] {
  const items = [...sorted];
  const stream = words(key, shuffleNumber);
  for (let count = items.length; count >= 2; count--) {
    let word = stream.next().value;
    while (word >= WORD_VALUES - (WORD_VALUES % count)) word = stream.next().value;
    [items[count - 1], items[word % count]] = [items[word % count]!, items[count - 1]!];
  }
  return items;
}

function pestenDeal({ game, options }: GameRecord): Deal {
  const { decks, handSize } = options?.pesten ?? {};
  if (!decks || !handSize) throw new TypeError(`Give the pack and the hand size of ${game}; only Pesten's are known.`);
  return { pack: Array<Card[]>(decks).fill(PESTEN_PACK).flat(), handSize };
}

/** Each seat's first hand, sorted, worked out from the record's seed and entropy. Hands go from the dealer's left. */
export function firstDeal(record: GameRecord, { pack, handSize }: Deal = pestenDeal(record)): Card[][] {
  if (record.practice?.hands.length || record.practice?.stock) throw new TypeError("The host arranged this deal.");
  const pile = shuffle(sortCards(pack), shuffleKey(record.seed, record.entropy), 0);
  const packets = record.seats.map(() => sortCards(pile.splice(-handSize)));
  const dealer = record.firstDealer ?? packets.length - 1;
  return packets.map((_, seat) => packets.at(seat - dealer - 1)!);
}

/** For each seat, whether a person sat there at the deal, before any substitute came. */
function peopleAtTheDeal({ seats, replaced }: GameRecord): boolean[] {
  return seats.map(({ bot }, seat) => {
    const first = replaced?.find((old) => old.seat === seat);
    return first ? Boolean(first.playerId) : !bot;
  });
}

/** Checks a record's entropy against the pieces that the caller gave, in order, as `cardtable verify` does. */
export function checkEntropy(record: GameRecord, given: string[]): EntropyCheck {
  const { entropy } = record;
  const named = [...new Set(given)];
  // Of two copies of a text, either may be another's.
  const own = named.map((text) => entropy.indexOf(text)).filter((at) => at === entropy.lastIndexOf(entropy[at]!));
  const unconfirmed = [...entropy.keys()].filter((index) => !own.includes(index));
  const givers = record.format === 1 ? undefined : (record.entropyGivers ?? []);
  const people = peopleAtTheDeal(record);

  function fault(): string | undefined {
    if (named.length && record.revealTime) return "The record is of a shared deal, which takes no entropy.";
    if (named.some((text) => !entropy.includes(text))) return "Your entropy was left out.";
    if (givers && givers.length !== entropy.length) return "The record does not say who gave each piece of entropy.";
    if (givers?.some(({ seat }) => seat !== undefined && !people[seat])) {
      return "Entropy came from a seat in which no person sat.";
    }
    if (!named.length) return;
    if (own.some((at, place) => place > 0 && at < own[place - 1]!)) return "Your entropy is in another order.";
    if (unconfirmed.length && people.filter(Boolean).length < 2) {
      return "No other person played, yet there is more entropy than yours.";
    }
    if (!givers) return;
    const who = givers.map(({ seat, host }) => seat ?? (host ? "host" : "nobody"));
    for (const index of unconfirmed.filter((index) => !named.includes(entropy[index]!))) {
      if (who[index] === "nobody") {
        if (index > (own.at(-1) ?? index)) return "Entropy came after yours from nobody at the table.";
      } else if (own.some((at) => who[at] === who[index])) return "Entropy that you did not give is in your name.";
    }
  }

  return { fault: fault(), unconfirmed, lastWord: givers?.at(-1) };
}

/**
 * The ways in which a record contradicts what the player kept. If there are none, the first deal follows from the
 * committed seed. The server could not pick it if the player gave entropy and `checkEntropy` leaves none unconfirmed.
 */
export function checkFirstDeal(record: GameRecord, witness: Witness, deal?: Deal): string[] {
  const hands = firstDeal(record, deal);
  const seen = witness.firstView?.zones.filter((zone) => zone.name === "hand" && zone.cards.length) ?? [];
  const faults = seen
    .filter((zone) => String(zone.cards) !== String(hands[zone.seat!]))
    .map((zone) => `Seat ${zone.seat} held other cards than the seed deals.`);
  const people = witness.firstView?.seats?.map(({ bot }) => !bot);
  if (people && String(people) !== String(peopleAtTheDeal(record))) {
    faults.unshift("The record has people or bots in other seats than you saw.");
  }
  const { fault } = checkEntropy(record, [witness.entropy || []].flat());
  if (fault) faults.unshift(fault);
  if (commitmentOf(record.seed) !== witness.commitment) faults.unshift("The seed does not match the commitment.");
  return faults;
}
