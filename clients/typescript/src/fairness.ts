// Checks a deal without trusting the server's code. Written from docs/fair-deals.md alone.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { CARDS, sortCards } from "./cards.js";
import type { Card, GameRecord, View } from "./schema.js";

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
  entropy?: string;
  /** The player's first view of the game in play, before any move. */
  firstView?: Pick<View, "zones">;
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

/** Each seat's first hand, sorted, worked out from the record's seed and entropy. The last seat deals. */
export function firstDeal(record: GameRecord, { pack, handSize }: Deal = pestenDeal(record)): Card[][] {
  if (record.practice?.hands.length || record.practice?.stock) throw new TypeError("The host arranged this deal.");
  const pile = shuffle(sortCards(pack), shuffleKey(record.seed, record.entropy), 0);
  return record.seats.map(() => sortCards(pile.splice(-handSize)));
}

/** The ways in which a record contradicts what the player kept. None means that the first deal was fair. */
export function checkFirstDeal(record: GameRecord, witness: Witness, deal?: Deal): string[] {
  const hands = firstDeal(record, deal);
  const seen = witness.firstView?.zones.filter((zone) => zone.name === "hand" && zone.cards.length) ?? [];
  const faults = seen
    .filter((zone) => String(zone.cards) !== String(hands[zone.seat!]))
    .map((zone) => `Seat ${zone.seat} held other cards than the seed deals.`);
  if (witness.entropy && !record.entropy.includes(witness.entropy)) faults.unshift("Your entropy was left out.");
  if (commitmentOf(record.seed) !== witness.commitment) faults.unshift("The seed does not match the commitment.");
  return faults;
}
