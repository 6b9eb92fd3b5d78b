// Finds the place on the screen for each move that the server offers. No game's rules are known here.
import type { Action, Card, LegalMove, Suit, View, Zone } from "@cardtable/client";

export interface Offer extends LegalMove {
  /** The server accepts it, and then punishes it. */
  foul: boolean;
  /** The zone that can be tapped as a whole to make it: the one that it names, or a shared one that it takes from. */
  pile?: string;
}

/** Something to tap: a card that shows, a position in a hidden hand, or with neither a whole pile. */
export interface Spot {
  zone: string;
  card?: Card;
  /** Tells twins apart in a hand from two packs. */
  copy?: number;
  position?: number;
}

/** What an action may have beside its verb. */
interface Parts {
  cards?: Card[];
  card?: Card;
  suit?: Suit;
  position?: number;
  zone?: string;
}

export function partsOf(action: Action | undefined): Parts {
  return Object.values(action ?? {})[0] ?? {};
}

export function cardsOf(action: Action | undefined): Card[] {
  const { card, cards = [] } = partsOf(action);
  return card ? [card] : cards;
}

/** The cards that a move has, or may be made with. */
function cardsFor({ action, cardChoice }: Offer): Card[] {
  return cardChoice?.cards ?? cardsOf(action);
}

/** The one unseen card that a move points at. A range of positions is entered as any other number is. */
function positionOf({ action, numberRange }: Offer): number | undefined {
  return numberRange ? undefined : partsOf(action).position;
}

export function offersIn(view: View): Offer[] {
  const hand = view.zones.find((zone) => zone.name === "hand" && zone.seat === view.seat)?.id ?? "";
  const offer = (move: LegalMove, foul: boolean) => {
    const needsCards = cardsOf(move.action).length > 0 || !!move.action?.play;
    const fromShared = !needsCards && view.zones.some(({ id, seat }) => id === move.from && seat === undefined);
    const pile = partsOf(move.action).zone ?? (fromShared ? move.from : undefined);
    return { ...move, foul, pile, from: move.from || (needsCards ? hand : "") };
  };
  return [...view.legalMoves.map((move) => offer(move, false)), ...view.fouls.map((move) => offer(move, true))];
}

export function sameSpot(a: Spot, b: Spot): boolean {
  return a.zone === b.zone && a.card === b.card && a.copy === b.copy && a.position === b.position;
}

/** The moves that a tap on this spot could mean. */
export function offersAt(offers: Offer[], spot: Spot): Offer[] {
  const wholePile = spot.card === undefined && spot.position === undefined;
  return offers.filter((offer) => {
    const { action, from, pile } = offer;
    const cards = cardsFor(offer);
    if (cards.length) return from === spot.zone && spot.card !== undefined && cards.includes(spot.card);
    if (positionOf(offer) !== undefined) return from === spot.zone && positionOf(offer) === spot.position;
    return wholePile ? pile === spot.zone : from === spot.zone && !!action?.play;
  });
}

/** Whether the player is to pick one of this zone's cards unseen. */
export function isPickable(offers: Offer[], zone: Zone): boolean {
  return offersAt(offers, { zone: zone.id, position: 0 }).length > 0;
}

/** Whether a call may go with the next card. By itself it is a foul until that card has been played. */
export function mayAnnounce(offers: Offer[]): boolean {
  return offers.some(({ action, foul }) => action?.play?.last && !foul);
}

/** The moves that no card or position stands for, so that they need a button. */
export function buttonOffers(offers: Offer[], zones: Zone[]): Offer[] {
  return offers.filter((offer) => {
    const { action, from } = offer;
    const named = partsOf(action).zone;
    const zone = zones.find(({ id }) => id === (named ?? from));
    if (named || positionOf(offer) !== undefined) return !zone;
    const cards = cardsOf(action);
    return !cards.length || !cards.every((card) => zone?.cards.includes(card));
  });
}

/** The moves that use all these cards, and perhaps more. */
export function offersWith(offers: Offer[], spots: Spot[]): Offer[] {
  const copies = (cards: (Card | undefined)[], card?: Card) => cards.filter((other) => other === card).length;
  const picked = spots.map((spot) => spot.card);
  return spots
    .reduce(offersAt, spots.length ? offers : [])
    .filter(({ cardChoice }) => !cardChoice || spots.length <= cardChoice.count)
    .filter((offer) => picked.every((card) => !card || copies(cardsFor(offer), card) >= copies(picked, card)));
}

/** Whether this text is the move, or could be one of its choices. */
export function standsFor({ text, numberRange, cardChoice }: LegalMove, wanted: string | undefined): boolean {
  return numberRange || cardChoice ? text.split(" ")[0] === wanted?.split(" ")[0] : text === wanted;
}

/** Of moves with the same cards, drops those that the player can't have meant: a needless foul, an unasked call. */
export function meant(offers: Offer[], announcing: boolean): Offer[] {
  const prefer = (list: Offer[], wanted: (offer: Offer) => boolean) => (list.some(wanted) ? list.filter(wanted) : list);
  const called = prefer(offers, ({ action }) => !!action?.play?.last === announcing);
  return prefer(called, ({ foul }) => !foul);
}
