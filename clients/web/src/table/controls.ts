import { type Card, type Game, rankAndSuit, type View, type Zone, withCards } from "@cardtable/client";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { cardCode } from "../i18n/cards";
import { cardsOf, mayAnnounce, meant, type Offer, offersAt, offersIn, offersWith, sameSpot, type Spot } from "./offers";
import type { Send, Wish } from "./sending";
import { latestPlays } from "./looks";

/** Turns taps and drags into moves. */
export interface Controls {
  game: Game;
  view: View;
  /** False for a spectator and in a replay. */
  active: boolean;
  offers: Offer[];
  selection: Spot[];
  /** The moves that the selection could still mean, for the player to choose from. */
  choices: Offer[];
  /** The next card goes with its announcement. */
  announcing: boolean;
  /** The text of the move that the server suggested. */
  hint?: string;
  /** The moves that are on their way to the server. */
  sending: Wish[];
  setAnnouncing(on: boolean): void;
  /** With `shortcut`, the likeliest of several destinations is taken without asking. */
  tap(spot: Spot, shortcut?: boolean): Promise<void> | void;
  drop(spot: Spot, zone: string): Promise<void> | void;
  choose(offer: Offer): Promise<void>;
  cancel(): void;
}

export const TableControls = createContext<Controls>(undefined!);

export function useControls(): Controls {
  return useContext(TableControls);
}

/** In a race any centre pile will do, and on a tableau a foundation is what one hopes for. */
function likeliest(offers: Offer[], race: boolean): Offer | undefined {
  if (race) return offers.find(({ action }) => action?.play) ?? offers[0];
  return offers.find(({ to }) => to.startsWith("foundation"));
}

/** A card with as many more of its rank as it takes to answer the set on the table. */
function setWith(card: Card, hand: Zone, view: View): Card[] {
  const trick = view.zones.find((zone) => zone.trick);
  const size = (trick && latestPlays(trick).at(-1)?.[1].length) ?? 1;
  const rank = rankAndSuit(card)?.rank;
  const others = hand.cards.filter((other, at) => at !== hand.cards.indexOf(card) && rankAndSuit(other)?.rank === rank);
  return [card, ...others].slice(0, size);
}

/** A move that the view does not offer, sent only to hear from the server what is wrong with it. */
function question(game: Game, view: View, spot: Spot, to?: string): string | undefined {
  if (spot.card === undefined) return undefined;
  const card = cardCode(spot.card);
  const [source, target] = [spot.zone, to].map((wanted) => view.zones.find(({ id }) => id === wanted));
  if (source?.name === "hand") {
    return `play ${game.look?.sortByRank ? setWith(spot.card, source, view).map(cardCode).join(" ") : card}`;
  }
  if (target?.name === "centre") return `play ${card} ${target.id}`;
  if (target) return `move ${card} ${target.name}`;
  return view.zones.some(({ id }) => id.startsWith("foundation")) ? `move ${card} foundation` : undefined;
}

/** Adds a card to a set, or starts another. Where only one set has the card, all of it is picked at once. */
function extend(offers: Offer[], selection: Spot[], spot: Spot): Spot[] {
  const others = selection.filter((picked) => !sameSpot(picked, spot));
  if (others.length < selection.length) return others;
  if (others.length && offersWith(offers, [...others, spot]).length) return [...others, spot];
  const [only, ...more] = offersAt(offers, spot);
  if (more.length || only?.cardChoice) return [spot];
  const cards = cardsOf(only?.action);
  return cards.map((card, index) => ({ zone: spot.zone, card, copy: index - cards.indexOf(card) }));
}

/** A card that is given away can't be had back, and the tap may have been meant to play it. */
function needsConfirming({ foul, numberRange, cardChoice, action }: Offer): boolean {
  return foul || !!(numberRange || cardChoice || action?.give);
}

export function useTableControls(game: Game, view: View, send?: Send, sending: Wish[] = [], hint?: string): Controls {
  const [picked, setPicked] = useState<Spot[]>([]);
  const [armed, setAnnouncing] = useState(false);
  const offers = send ? offersIn(view) : [];
  const announcing = armed && mayAnnounce(offers);
  const selection = offersWith(offers, picked).length ? picked : [];
  const complete = offersWith(offers, selection).filter(({ action }) => cardsOf(action).length <= selection.length);
  const pickedCards = selection.map(({ card }) => card!);
  const choices = meant(complete, announcing).map((offer) =>
    offer.cardChoice ? withCards(offer, pickedCards, game.customCards) : offer,
  );

  const choose = async (offer: Offer) => {
    setPicked([]);
    setAnnouncing(false);
    await send?.(offer);
  };
  const ask = (text: string | undefined) => {
    setPicked([]);
    return text ? send?.({ text }) : undefined;
  };
  const tap = (spot: Spot, shortcut = false) => {
    const [destination, ...rivals] = choices.filter(({ to }) => to === spot.zone);
    if (destination && !rivals.length && !destination.numberRange) return choose(destination);
    const here = offersAt(offers, spot);
    if (!here.length) return ask(question(game, view, spot));
    if (
      offers.some(({ action, from, cardChoice }) => from === spot.zone && (cardChoice || cardsOf(action).length > 1))
    ) {
      return setPicked(extend(offers, selection, spot));
    }
    const candidates = meant(here, announcing);
    const move = candidates.length === 1 ? candidates[0] : shortcut ? likeliest(candidates, game.race) : undefined;
    if (move && !needsConfirming(move)) return choose(move);
    setPicked(selection.some((old) => sameSpot(old, spot)) ? [] : [spot]);
  };
  const drop = (spot: Spot, zone: string) => {
    const [move, ...others] = meant(offersAt(offers, spot), announcing).filter(({ to }) => to === zone);
    if (!move) return ask(question(game, view, spot, zone));
    return others.length || needsConfirming(move) ? tap(spot) : choose(move);
  };
  const active = !!send && view.seat !== undefined && view.status === "STATUS_PLAYING";
  const cancel = () => setPicked([]);
  const state = { game, view, active, offers, selection, choices, announcing, hint, sending };
  return { ...state, setAnnouncing, tap, drop, choose, cancel };
}
