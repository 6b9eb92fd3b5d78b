export type { Input } from "./calls.js";
export { CARDS, rankAndSuit, sortCards } from "./cards.js";
export { withCards, withNumber } from "./choices.js";
export { Cardtable, type Chooser, isMyTurn, type Move, wasMoved } from "./client.js";
export { CardtableError } from "./errors.js";
export type { ClientOptions } from "./http.js";
export type * from "./schema.js";
export type { StreamOptions, WatchOptions } from "./watch.js";
export { applyEvent, applyEvents, type Slots, slotsOf } from "./zones.js";
export {
  checkEntropy,
  checkFirstDeal,
  commitmentOf,
  type Deal,
  type EntropyCheck,
  firstDeal,
  shuffle,
  shuffleKey,
  type Witness,
} from "./fairness.js";
