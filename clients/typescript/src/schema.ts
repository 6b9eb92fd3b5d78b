// Generated from proto/ by scripts/generate-types.js. Do not edit.

/** Seconds, such as "0.5s". */
export type Duration = `${number}s`;
/** A time in RFC 3339 form. */
export type Timestamp = string;
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A playing card, named by rank (T is the ten) and suit, or a Slabberjan piece. Hands are sorted by these numbers. Numbers 128 to 255 belong to plug-in games: JSON prints them as numbers, and GetGame names them. */
export type Card =
  | "CARD_UNSPECIFIED"
  | "CARD_2C"
  | "CARD_3C"
  | "CARD_4C"
  | "CARD_5C"
  | "CARD_6C"
  | "CARD_7C"
  | "CARD_8C"
  | "CARD_9C"
  | "CARD_TC"
  | "CARD_JC"
  | "CARD_QC"
  | "CARD_KC"
  | "CARD_AC"
  | "CARD_2D"
  | "CARD_3D"
  | "CARD_4D"
  | "CARD_5D"
  | "CARD_6D"
  | "CARD_7D"
  | "CARD_8D"
  | "CARD_9D"
  | "CARD_TD"
  | "CARD_JD"
  | "CARD_QD"
  | "CARD_KD"
  | "CARD_AD"
  | "CARD_2H"
  | "CARD_3H"
  | "CARD_4H"
  | "CARD_5H"
  | "CARD_6H"
  | "CARD_7H"
  | "CARD_8H"
  | "CARD_9H"
  | "CARD_TH"
  | "CARD_JH"
  | "CARD_QH"
  | "CARD_KH"
  | "CARD_AH"
  | "CARD_2S"
  | "CARD_3S"
  | "CARD_4S"
  | "CARD_5S"
  | "CARD_6S"
  | "CARD_7S"
  | "CARD_8S"
  | "CARD_9S"
  | "CARD_TS"
  | "CARD_JS"
  | "CARD_QS"
  | "CARD_KS"
  | "CARD_AS"
  | "CARD_JOKER"
  | "CARD_JAN_RIT"
  | "CARD_SMOEL"
  | "CARD_PISPOT"
  | "CARD_WITTEBROOD"
  | "CARD_PIECE_0"
  | "CARD_PIECE_1"
  | "CARD_PIECE_2"
  | "CARD_PIECE_3"
  | "CARD_PIECE_4"
  | "CARD_PIECE_5"
  | "CARD_PIECE_6"
  | "CARD_PIECE_7"
  | "CARD_PIECE_8"
  | "CARD_PIECE_9"
  | "CARD_PIECE_10"
  | "CARD_PIECE_11"
  | "CARD_PIECE_12"
  | "CARD_HERBERG"
  | "CARD_POESJE"
  | "CARD_VOGEL"
  | "CARD_KAP_AF"
  | number;

/** A suit. Unspecified means "no suit", such as a round without trump. */
export type Suit =
  | "SUIT_UNSPECIFIED"
  | "SUIT_CLUBS"
  | "SUIT_DIAMONDS"
  | "SUIT_HEARTS"
  | "SUIT_SPADES";

/** A move, in the one vocabulary that all games share. Each has a one-line text, shown here beside its verb. */
export interface Action {
  /** `play 7H`, `play JS hearts`, `play 5D last`, `play 5H 5S`, `play 2`, `play 7H pile-2 centre-1`, or a bare `play`. */
  play?: PlayAction;
  /** `draw`, or `draw 3` from a hidden hand. */
  draw?: DrawAction;
  /** `pass` */
  pass?: BareAction;
  /** `call last-card` */
  call?: KindAction;
  /** `catch 2` */
  catch?: CatchAction;
  /** `give 4C 6D` */
  give?: GiveAction;
  /** `toep` */
  toep?: BareAction;
  /** `stay` */
  stay?: BareAction;
  /** `fold` */
  fold?: BareAction;
  /** `blind-toep` */
  blindToep?: BareAction;
  /** `wash white`, `wash dirty` */
  wash?: KindAction;
  /** `check` */
  check?: BareAction;
  /** `claim toep`, `claim chance` */
  claim?: KindAction;
  /** `trump hearts`, `trump none` */
  trump?: TrumpAction;
  /** `double` */
  double?: BareAction;
  /** `bid 2` */
  bid?: BidAction;
  /** `move 9H column-3`, `move 7H pile-2 pile-3` */
  move?: MoveAction;
  /** `resign` */
  resign?: BareAction;
  /** `undo` */
  undo?: BareAction;
  /** `flip` */
  flip?: BareAction;
  /** `slap centre-0` */
  slap?: SlapAction;
  /** `take` */
  take?: BareAction;
  /** `swap` */
  swap?: BareAction;
  /** Any other move of a plug-in game. */
  custom?: CustomAction;
}

/** A verb that says it all. */
export interface BareAction {
}

/** Play cards, by name or unseen. */
export interface PlayAction {
  /** Empty when a card is played unseen. */
  cards: Card[];
  /** The suit that a jack names. */
  suit?: Suit;
  /** Announces that one card is left. */
  last: boolean;
  /** Which unseen card to play, from 0. */
  position?: number;
  /** Where the card lies, in games where that can be more than one place. */
  from: string;
  /** Where the card goes, in games where that can be more than one place. */
  to: string;
}

/** Draw from the stock, or from a hidden hand. */
export interface DrawAction {
  /** Which card of the hidden hand, from 0. */
  position?: number;
}

/** A call, a wash or a claim. */
export interface KindAction {
  /** The word after the verb: `last-card`, `white`, `dirty`, `toep` or `chance`. */
  kind: string;
}

/** Catch a seat that did not announce its last card. */
export interface CatchAction {
  seat?: number;
}

/** Hand cards to another seat, face down. */
export interface GiveAction {
  /** Empty in an event, for a viewer who may not see them. */
  cards: Card[];
}

/** Name trump. */
export interface TrumpAction {
  suit?: Suit;
  /** Play without trump. */
  none: boolean;
}

/** Predict a number of tricks. */
export interface BidAction {
  tricks?: number;
}

/** Move a card, with the cards on top of it, to another pile. */
export interface MoveAction {
  card: Card;
  /** May be left out where it is clear. */
  from: string;
  to: string;
}

/** Claim a centre pile. */
export interface SlapAction {
  zone: string;
}

/** A plug-in's move. Its text is these parts in this order. */
export interface CustomAction {
  verb: string;
  cards: Card[];
  suit?: Suit;
  number?: number;
  words: string[];
}

/** Whether somebody sits in a seat. */
export type SeatState =
  | "SEAT_STATE_UNSPECIFIED"
  | "SEAT_STATE_EMPTY"
  | "SEAT_STATE_TAKEN"
  | "SEAT_STATE_LEFT"
  | "SEAT_STATE_OUT";

/** Where a table is in its life. */
export type Status =
  | "STATUS_UNSPECIFIED"
  | "STATUS_WAITING"
  | "STATUS_PLAYING"
  | "STATUS_FINISHED";

/** One thing that happened, as the viewer saw it. The old zones plus the events give the new zones. */
export interface TableEvent {
  /** The version of the table that this event is part of. A compact update may leave it out, and `time` too. */
  version: number;
  moveMade?: MoveMade;
  cardsMoved?: CardsMoved;
  cardsShown?: CardsShown;
  cardsHidden?: CardsHidden;
  cardsShuffled?: CardsShuffled;
  factDeclared?: FactDeclared;
  trickWon?: TrickWon;
  roundScored?: RoundScored;
  seatChanged?: SeatChanged;
  tableChanged?: TableChanged;
  clockChanged?: ClockChanged;
  /** When a move was made or the table changed, by the server's clock, rounded down to a second. Other events have none, nor have those that release 0.1 stored. */
  time?: Timestamp;
  /** With `texts`: its line in a log. Absent if another event of the version says it all, as a move does of its cards. */
  sentence?: string;
  /** With `texts`: what the seat of a move or a fact would say aloud, if anything. */
  cry?: string;
}

/** A seat made a move. What it brought about follows in the same version. */
export interface MoveMade {
  seat?: number;
  /** Without its cards if the viewer did not see them, as in a bare `give`. Only its verb if it sealed a secret that the viewer does not see, as in a bare `bid`. */
  text: string;
  action?: Action;
  /** A bot chose the move: for its own seat, or for a person who had left or ran out of time. */
  byBot: boolean;
  /** The bot chose it because the seat's player ran out of time. */
  timedOut: boolean;
}

/** Cards went from one zone to another. */
export interface CardsMoved {
  from: string;
  to: string;
  count: number;
  /** All of them, bottom first as they land, or none if the viewer did not see them. */
  cards: Card[];
  /** Where the lowest of them lay, from the bottom. Absent for a fan, which has no order. */
  fromPosition?: number;
  /** Where the lowest of them lands. Absent for a fan. */
  toPosition?: number;
  /** The viewer does not see them where they land. */
  faceDown: boolean;
}

/** Cards came into the viewer's sight where they lie. */
export interface CardsShown {
  zone: string;
  cards: Card[];
  /** Where they lie, from the bottom. Empty for a fan, which is shown whole. */
  positions: number[];
  /** Only for a moment: the zone looks the same afterwards. */
  brief: boolean;
}

/** Cards went out of the viewer's sight where they lie. */
export interface CardsHidden {
  zone: string;
  /** Empty means the whole zone. */
  positions: number[];
}

/** A zone was shuffled. Unless it is a fan, its cards are now out of sight. */
export interface CardsShuffled {
  zone: string;
}

/** The rules told something to the viewer. Each game's page lists its facts, and the fields that they fill. */
export interface FactDeclared {
  /** Such as `trump`, `caught` or `lacks`. */
  name: string;
  seat?: number;
  otherSeat?: number;
  suit?: Suit;
  number?: number;
  cards: Card[];
  word: string;
  /** Further numbers, by name, such as a bid and the tricks that were taken. */
  numbers: { [key: string]: number };
}

/** A seat took a trick. */
export interface TrickWon {
  seat?: number;
  cards: Card[];
  /** Who played each card. */
  playedBy: number[];
}

/** A round ended: one line of the score sheet. */
export interface RoundScored {
  /** From 1. */
  round: number;
  /** What the round added to each seat's score. */
  points: number[];
  /** Each seat's score afterwards. */
  totals: number[];
  /** The seats that won the round, where the game has such a thing. */
  winners: number[];
}

/** Somebody sat down, took up their seat, left, is away or back, resigned or forfeited. */
export interface SeatChanged {
  seat?: number;
  state: SeatState;
  playerId: string;
  displayName: string;
  bot: boolean;
  /** As in `Seat`. */
  unconfirmed: boolean;
  away: boolean;
  /** The seat is out because its player resigned. */
  resigned: boolean;
}

/** The host paused or resumed the table, or changed its timer. */
export interface ClockChanged {
  paused?: boolean;
  /** "0s" means no limit. */
  turnTimeout?: Duration;
}

/** The table started, finished, or got a rematch. */
export interface TableChanged {
  status: Status;
  nextTableId: string;
}

/** What an operator did. */
export type AuditAction =
  | "AUDIT_ACTION_UNSPECIFIED"
  | "AUDIT_ACTION_BAN"
  | "AUDIT_ACTION_UNBAN"
  | "AUDIT_ACTION_SIGN_OUT"
  | "AUDIT_ACTION_END_TABLE"
  | "AUDIT_ACTION_CLEAR_SEAT"
  | "AUDIT_ACTION_EXPORT"
  | "AUDIT_ACTION_ERASE"
  | "AUDIT_ACTION_LINK"
  | "AUDIT_ACTION_SUBSTITUTE";

/** Asks for a page of tables, private ones too, newest first. A table must pass every filter. */
export interface SearchTablesRequest {
  /** Only tables that this player hosts or sits at: a guest's id, or a user's id, opaque id or subject. */
  playerId: string;
  /** Only tables of this game. */
  game: string;
  /** Only tables that have this label, as `KEY=VALUE`, or more slowly as `KEY`. */
  label: string;
  /** Only tables with this status. */
  status: Status;
  /** Only tables that have waited at least this long: for their start, or for a move. */
  waited?: Duration;
  pageToken: string;
  /** 50 if absent, at most 200. A page may have fewer, or none, also when it is not the last. */
  pageSize?: number;
}

/** Asks to ban a player. It replaces any ban that they have. */
export interface BanPlayerRequest {
  /** A guest's id, or a user's id, opaque id or subject. */
  playerId: string;
  /** A note for operators, of up to 200 characters. A player id in it is replaced by its hash. */
  reason: string;
  /** When the ban ends by itself. With neither this nor `duration`, it lasts until it is lifted. */
  endTime?: Timestamp;
  /** How long the ban lasts. Not together with `endTime`. */
  duration?: Duration;
  /** Makes a retry safe. Up to 128 characters. */
  requestId: string;
}

/** Asks to lift a ban. */
export interface UnbanPlayerRequest {
  /** As in `BanPlayerRequest`. */
  playerId: string;
  /** For the audit log, as in `BanPlayerRequest`. */
  reason: string;
  /** Makes a retry safe. Up to 128 characters. */
  requestId: string;
}

/** Asks to refuse the tokens that a player has now. */
export interface SignOutPlayerRequest {
  /** As in `BanPlayerRequest`. A guest can't sign in again. */
  playerId: string;
  /** For the audit log, as in `BanPlayerRequest`. */
  reason: string;
  /** Makes a retry safe. Up to 128 characters. */
  requestId: string;
}

/** Asks whether a player is banned or was signed out. */
export interface GetAccessRequest {
  /** As in `BanPlayerRequest`. */
  playerId: string;
}

/** What keeps a player out. */
export interface Access {
  playerId: string;
  /** What stands for the player in the audit log. */
  playerHash: string;
  /** Absent unless the player is banned now. */
  ban?: Ban;
  /** Sign-ins from before this time are refused. Absent if none are. */
  signOutTime?: Timestamp;
}

/** A ban that holds. */
export interface Ban {
  startTime?: Timestamp;
  /** Absent if it lasts until it is lifted. */
  endTime?: Timestamp;
  /** Empty once the player has been erased. */
  reason: string;
}

/** Asks for a page of the audit log. */
export interface ListAuditEntriesRequest {
  /** Only acts that concern this player, also after an erasure. As in `BanPlayerRequest`. */
  playerId: string;
  pageToken: string;
  /** 50 if absent, at most 200. */
  pageSize?: number;
}

/** A page of the audit log, newest first. */
export interface ListAuditEntriesResponse {
  entries: AuditEntry[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** One act in the audit log. */
export interface AuditEntry {
  time?: Timestamp;
  action: AuditAction;
  /** Which backend key was used: the first 8 hex digits of its SHA-256. */
  keyId: string;
  /** A keyed hash of the id of the player whom it concerns, if any. */
  playerHash: string;
  /** For an act at a table. */
  tableId: string;
  /** The seat that was cleared, or given to a substitute. */
  seat?: number;
  /** Empty once the player has been erased. */
  reason: string;
  /** For a ban that ends by itself. */
  endTime?: Timestamp;
}

/** What people may say at a table. */
export type Chat =
  | "CHAT_UNSPECIFIED"
  | "CHAT_EMOTES"
  | "CHAT_TEXT"
  | "CHAT_OFF";

/** A fixed phrase, which a client shows in its own language or as a picture. */
export type Emote =
  | "EMOTE_UNSPECIFIED"
  | "EMOTE_HELLO"
  | "EMOTE_GOOD_LUCK"
  | "EMOTE_WELL_PLAYED"
  | "EMOTE_THANKS"
  | "EMOTE_OOPS"
  | "EMOTE_WOW"
  | "EMOTE_LAUGH"
  | "EMOTE_THINKING"
  | "EMOTE_GOOD_GAME"
  | "EMOTE_BYE";

/** Something that was said at a table. It is no part of the table's history or record. */
export interface ChatMessage {
  /** The same in every view, so that a client can tell which messages are new. */
  id: string;
  /** Where the sender sat. Absent for a spectator, and for a host who does not sit. */
  seat?: number;
  playerId: string;
  displayName: string;
  emote?: Emote;
  /** Plain text on one line. Never show it as HTML or Markdown. */
  text?: string;
  time?: Timestamp;
}

/** The house rules of Chinees poepen. */
export interface ChineesPoepenOptions {
  /** The largest hand, if the pack has enough cards for it. */
  maxCards?: number;
  /** Leave out the middle round, which has no trump. */
  flemish?: boolean;
  /** For three seats: the lowest rank left in the pack. 11 is the jack and 14 the ace. */
  lowestRank?: number;
  /** Who leads a round's first trick. */
  firstLead?: ChineesPoepenOptionsFirstLead;
  /** Points for a right bid. */
  bidPoints?: number;
  /** Points for each trick of a right bid. */
  trickPoints?: number;
  /** Points lost for each trick that a bid is off. */
  missPenalty?: number;
}

/** Who leads a round's first trick. */
export type ChineesPoepenOptionsFirstLead =
  | "FIRST_LEAD_UNSPECIFIED"
  | "FIRST_LEAD_LEFT_OF_DEALER"
  | "FIRST_LEAD_HIGHEST_BIDDER";

/** What everyone at a table of Chinees poepen knows, beside the cards. */
export interface ChineesPoepenDetails {
  phase: ChineesPoepenDetailsPhase;
  /** How many rounds the game has. */
  rounds: number;
  /** Cards dealt to each seat this round. */
  handSize: number;
  /** Each seat sees every card but its own. */
  blind: boolean;
  /** This is the middle round, in which nobody names trump. */
  noTrumpRound: boolean;
  /** The bids so far, in the order of bidding. */
  bids: ChineesPoepenDetailsBid[];
  /** What the last bidder, who is being asked, may not bid. */
  forbiddenBid?: number;
  /** Once all have bid: the seat that bid most, and on a tie bid first. */
  highestBidder?: number;
  /** Unspecified until it is named, and in a round without trump. */
  trump: Suit;
  /** Unspecified between tricks. */
  suitLed: Suit;
  /** The seat that holds the trick so far. */
  winning?: number;
  /** Tricks that each seat has taken this round. */
  tricks: number[];
  /** The latest finished trick, which may be of the round before. */
  lastTrick?: TrickWon;
  /** How the latest finished round ended. */
  lastRound?: ChineesPoepenDetailsRoundEnd;
}

/** What the seat that is waited for is being asked. */
export type ChineesPoepenDetailsPhase =
  | "PHASE_UNSPECIFIED"
  | "PHASE_BID"
  | "PHASE_TRUMP"
  | "PHASE_PLAY";

/** A seat's prediction. */
export interface ChineesPoepenDetailsBid {
  seat?: number;
  tricks: number;
}

/** How a round ended. What it scored is in the view's `lastRound`. */
export interface ChineesPoepenDetailsRoundEnd {
  /** Unspecified for a round without trump. */
  trump: Suit;
  /** In the order of bidding. */
  bids: ChineesPoepenDetailsBid[];
  /** Tricks that each seat took. */
  tricks: number[];
}

/** The house rules of Manillen. */
export interface ManillenOptions {
  /** The first side with this many points wins. */
  target?: number;
  /** After this many rounds the higher score wins. */
  maxRounds?: number;
  /** A seat that can't follow must trump even its partner's winning card, unless that is a trump. */
  mustTrumpPartner?: boolean;
  /** A round without trump counts twice. */
  noTrumpDoubles?: boolean;
  /** The dealer's opponents may double a round, and then the dealer's side may double it again. */
  doubling?: boolean;
  /** The round after a 30–30 counts twice. */
  tieDoublesNext?: boolean;
}

/** What everyone at a table of Manillen knows, beside the cards. Team 0 is seats 0 and 2; team 1 is seats 1 and 3. */
export interface ManillenDetails {
  phase: ManillenDetailsPhase;
  /** Unspecified until it is named, and in a round without trump. */
  trump: Suit;
  /** How many times this round counts. */
  multiplier: number;
  /** The seats that doubled this round, in order. */
  doubledBy: number[];
  /** The card points that each team has taken this round. */
  cardPoints: number[];
  /** Unspecified between tricks. */
  suitLed: Suit;
  /** The seat that holds the trick so far. */
  winning?: number;
  /** Tricks that each seat has taken this round. */
  tricks: number[];
  /** The latest finished trick, which may be of the round before. */
  lastTrick?: TrickWon;
  /** How the latest finished round ended. */
  lastRound?: ManillenDetailsRoundEnd;
}

/** What the seat that is waited for is being asked. */
export type ManillenDetailsPhase =
  | "PHASE_UNSPECIFIED"
  | "PHASE_TRUMP"
  | "PHASE_DOUBLE"
  | "PHASE_PLAY";

/** How a round ended. What it scored is in the view's `lastRound`. */
export interface ManillenDetailsRoundEnd {
  /** Unspecified for a round without trump. */
  trump: Suit;
  /** Each team's card points. */
  cardPoints: number[];
  /** How many times the round counted. */
  multiplier: number;
}

/** The house rules of Patience. */
export interface PatienceOptions {
  /** Cards that a draw turns onto the waste: 1 or 3. */
  drawCount?: number;
  /** Trips through the stock, the first included. 0 means no limit. */
  maxPasses?: number;
  /** How points are counted. */
  scoring?: PatienceOptionsScoring;
  /** Moves may be taken back. The game then never ends as stuck. */
  allowUndo?: boolean;
  /** The game is lost after this many moves. An undo counts as one. */
  maxMoves?: number;
}

/** How points are counted. */
export type PatienceOptionsScoring =
  | "SCORING_UNSPECIFIED"
  | "SCORING_STANDARD"
  | "SCORING_VEGAS";

/** What the player of Patience knows, beside the cards. */
export interface PatienceDetails {
  /** Which trip through the stock this is, from 1. */
  passes: number;
  /** How often the waste may still be turned over. Absent if there is no limit. */
  passesLeft?: number;
  /** Moves so far, undos included. */
  movesMade: number;
  /** Moves that were taken back. */
  undos: number;
  /** Cards on the foundations. 52 wins. */
  cardsHome: number;
}

/** The house rules of Penyok. */
export interface PenyokOptions {
  /** Cards dealt to a hand, and drawn back up to. Four, or three where six seats would leave no trump card. */
  handSize?: number;
  /** Face-down cards in each seat's stump. */
  stumpSize?: number;
  /** Play with 52 cards instead of 36. The 2 to 5 are the lowest. */
  fullDeck?: boolean;
  /** Which end of the pile a penalty comes from. */
  takeFrom?: PenyokOptionsTakeFrom;
  /** A seat may take although it could beat. */
  takeAtWill?: boolean;
  /** For each rank, the cards to take for not beating it. */
  penalties?: PenyokOptionsPenalties;
  /** The stump is played one card at a time, unseen, instead of being picked up. */
  blindStump?: boolean;
  /** A round ends as soon as one seat is out. */
  stopAtFirstOut?: boolean;
  /** Rounds to play. The loser deals next, and the most round wins take the match. */
  rounds?: number;
  /** A round ends after this many turns, and the seats still in rank by fewest cards. */
  maxTurns?: number;
}

/** Which end of the pile a penalty comes from. */
export type PenyokOptionsTakeFrom =
  | "TAKE_FROM_UNSPECIFIED"
  | "TAKE_FROM_TOP"
  | "TAKE_FROM_BOTTOM";

/** For each rank, the cards to take for not beating it. */
export interface PenyokOptionsPenalties {
  /** A 2, in a pack of 52. */
  two?: number;
  /** A 3, in a pack of 52. */
  three?: number;
  /** A 4, in a pack of 52. */
  four?: number;
  /** A 5, in a pack of 52. */
  five?: number;
  /** A 6. */
  six?: number;
  /** A 7. */
  seven?: number;
  /** An 8. */
  eight?: number;
  /** A 9. */
  nine?: number;
  /** A 10. */
  ten?: number;
  /** A jack. */
  jack?: number;
  /** A queen. */
  queen?: number;
  /** A king. */
  king?: number;
  /** An ace. */
  ace?: number;
}

/** What everyone at a table of Penyok knows, beside the cards. */
export interface PenyokDetails {
  trump: Suit;
  /** The card that showed trump, also after it has been drawn. */
  trumpCard: Card;
  /** The card that the seat on turn must beat. Unspecified when it is to lay any card. */
  toBeat: Card;
  /** Cards that the seat on turn takes if it does not beat. */
  penalty: number;
  /** The seat on turn has only its stump, and plays from it unseen. */
  blind: boolean;
  /** Seats that have shed hand and stump in this round, first out first. */
  finished: number[];
  /** Turns until the round runs into `maxTurns`. */
  turnsLeft: number;
  /** The latest finished round. */
  lastEnding?: PenyokDetailsEnding;
}

/** How a round ended. */
export interface PenyokDetailsEnding {
  /** Each seat's place, from 1. Tied seats share one. */
  places: number[];
  /** The cards that each seat had left, stump included. */
  cardsLeft: number[];
  /** The loser, who deals next. */
  pen?: number;
  /** The card that was on top of the pile. */
  topCard: Card;
  /** The round ran into `maxTurns`. */
  outOfTurns: boolean;
}

/** The house rules of Pesten. */
export interface PestenOptions {
  /** Packs of 52 cards and two jokers. Two from six seats or with jumping in, else one. */
  decks?: number;
  /** Cards dealt to each seat. */
  handSize?: number;
  /** Rounds to play. Each scores the cards left in hand, and the lowest total wins. */
  rounds?: number;
  /** A round ends after this many moves, and the fewest cards win it. */
  maxMoves?: number;
  /** What a king does. */
  king?: PestenOptionsKing;
  /** What a 5 does. */
  five?: PestenOptionsFive;
  /** What a 10 does. */
  ten?: PestenOptionsTen;
  /** A stricter jack. */
  jack?: PestenOptionsJack;
  /** Any jack cancels a penalty and names a suit. */
  jackRescue?: boolean;
  /** A reversing card of any suit sends a penalty back. */
  aceBounce?: boolean;
  /** Only a 2 answers a joker, and a penalty that comes round to the first joker's player must be drawn. */
  pokerJoker?: boolean;
  /** Any seat may play the twin of the top card out of turn. Needs two packs. */
  jumpIn?: boolean;
  /** Drawing ends the turn. */
  noPlayAfterDraw?: boolean;
  /** Cards to draw for a foul, or for being caught. */
  penaltyCards?: number;
  /** A seat may draw although it holds a card that fits. */
  drawAtWill?: boolean;
  /** The table announces everyone's last card. */
  autoLastCard?: boolean;
}

/** What a king does. */
export type PestenOptionsKing =
  | "KING_UNSPECIFIED"
  | "KING_OFF"
  | "KING_AGAIN"
  | "KING_REVERSE";

/** What a 5 does. */
export type PestenOptionsFive =
  | "FIVE_UNSPECIFIED"
  | "FIVE_OFF"
  | "FIVE_AGAIN"
  | "FIVE_DEMAND_QUEEN";

/** What a 10 does. */
export type PestenOptionsTen =
  | "TEN_UNSPECIFIED"
  | "TEN_OFF"
  | "TEN_PASS_ONE"
  | "TEN_PASS_HAND"
  | "TEN_REVEAL";

/** How strict the table is about jacks. */
export type PestenOptionsJack =
  | "JACK_UNSPECIFIED"
  | "JACK_OFF"
  | "JACK_SAME_SUIT"
  | "JACK_SAME_SUIT_MUST_CHANGE";

/** What everyone at a table of Pesten knows, beside the cards. */
export interface PestenDetails {
  /** Cards that the seat on turn must draw unless it passes them on. */
  penalty: number;
  /** The suit to match: the top card's, or the one that a jack named. Unspecified on a joker. */
  suit: Suit;
  clockwise: boolean;
  /** The seat on turn has drawn, and may now play that card or pass. */
  drawn: boolean;
  /** The seat on turn must play a queen. */
  queenDemanded: boolean;
  /** Seats are choosing a card to pass on. */
  giving: boolean;
  /** Seats whose last card has been announced. */
  announced: number[];
  /** The seat that forgot to announce its last card, while it can be caught. */
  catchable?: number;
}

/** The house rules of Presidenten. */
export interface PresidentenOptions {
  /** Adds two jokers. A single one takes any trick. */
  jokers?: boolean;
  /** Rounds to play. With 0 the table plays on until its host ends it. */
  rounds?: number;
  /** Who leads the first trick from the second round on. */
  laterLead?: PresidentenOptionsLaterLead;
  /** Cards that the president and the strontje swap. */
  presidentSwap?: number;
  /** Cards that the vice-president and the slave swap, from four seats. */
  viceSwap?: number;
}

/** Who leads the first trick from the second round on. */
export type PresidentenOptionsLaterLead =
  | "LATER_LEAD_UNSPECIFIED"
  | "LATER_LEAD_STRONTJE"
  | "LATER_LEAD_PRESIDENT";

/** What everyone at a table of Presidenten knows, beside the cards. */
export interface PresidentenDetails {
  /** Each seat's title. In the first round all are citizens. */
  titles: PresidentenDetailsTitle[];
  /** Play starts when there are none left. */
  swaps: PresidentenDetailsSwap[];
  /** The set that holds the trick. Absent when a seat is to lead. */
  toBeat?: PresidentenDetailsSet;
  /** Seats that have passed, and so are out of this trick. */
  passed: number[];
  /** Seats that have shed their cards in this round, first out first. */
  finished: number[];
  /** The latest finished trick in the order of play, also if it ended a round. The last set took it. */
  lastTrick: PresidentenDetailsSet[];
  /** Every seat by its place in the latest finished round, the president first. */
  lastOrder: number[];
}

/** What a seat's place in the last round makes it. */
export type PresidentenDetailsTitle =
  | "TITLE_UNSPECIFIED"
  | "TITLE_PRESIDENT"
  | "TITLE_VICE_PRESIDENT"
  | "TITLE_CITIZEN"
  | "TITLE_SLAVE"
  | "TITLE_STRONTJE";

/** Cards that a seat played together. */
export interface PresidentenDetailsSet {
  seat?: number;
  cards: Card[];
  /** What they count as: `3` to `9`, `T`, `J`, `Q`, `K`, `A`, `2` or `JOKER`. */
  rank: string;
}

/** Cards that a seat has yet to give back. */
export interface PresidentenDetailsSwap {
  seat?: number;
  toSeat?: number;
  count: number;
}

/** The house rules of Slabberjan. */
export interface SlabberjanOptions {
  /** Cents that each seat stakes. */
  cents?: number;
  /** Pispot is lower than Smoel, instead of higher. */
  pispotBelowSmoel?: boolean;
  /** Asking the Vogel ends the round's swapping. */
  vogelEndsRound?: boolean;
  /** Asking the Vogel costs a cent. */
  vogelCosts?: boolean;
  /** Asking a Herberg costs a cent. */
  herbergCosts?: boolean;
  /** Every seat plays on credit after its last cent, not only the first to lose it. */
  creditForAll?: boolean;
  /** The game ends after this many rounds, void ones included, and the most cents win. */
  maxRounds?: number;
}

/** What everyone at a table of Slabberjan knows, beside the pieces. A seat's score is its cents. */
export interface SlabberjanDetails {
  /** Cents paid so far. With the seats' cents it adds up to all that was staked. */
  pot: number;
  /** Seats that play on without a cent. */
  onCredit: number[];
  /** What this round has cost so far. It is paid when the pieces are shown. */
  debts: SlabberjanDetailsDebt[];
  /** This round's swaps that stand, in order. */
  swaps: SlabberjanDetailsSwap[];
  /** The latest finished round. */
  lastEnding?: SlabberjanDetailsEnding;
  /** The 21 kinds of piece at this table, lowest first. The last four are the matadors. */
  order: Card[];
}

/** Why a seat owes a cent. */
export type SlabberjanDetailsCause =
  | "CAUSE_UNSPECIFIED"
  | "CAUSE_LOWEST"
  | "CAUSE_JAN_RIT"
  | "CAUSE_TAKEN_ALONG"
  | "CAUSE_KAP_AF"
  | "CAUSE_VOGEL"
  | "CAUSE_HERBERG";

/** What ended a round. */
export type SlabberjanDetailsClose =
  | "CLOSE_UNSPECIFIED"
  | "CLOSE_DEALER"
  | "CLOSE_KAP_AF"
  | "CLOSE_VOGEL"
  | "CLOSE_RIT_OVER_RIT";

/** One cent that a seat owes. */
export interface SlabberjanDetailsDebt {
  seat?: number;
  cause: SlabberjanDetailsCause;
}

/** Two seats that swapped their pieces. */
export interface SlabberjanDetailsSwap {
  seat?: number;
  otherSeat?: number;
}

/** How a round ended. */
export interface SlabberjanDetailsEnding {
  close: SlabberjanDetailsClose;
  /** Each seat's piece as it was shown; unspecified for a seat that was out. Empty after Rit over Rit. */
  pieces: Card[];
  /** The piece that the dealer put aside, if it drew. */
  putAside: Card;
  /** What was owed. `View.lastRound` has what was paid. */
  debts: SlabberjanDetailsDebt[];
  /** Nobody paid, and the same dealer deals again: after Rit over Rit, or because nobody would have been left. */
  voided: boolean;
  /** Seats that this round put out. */
  wentOut: number[];
  /** Cents that the last seat left took from the pot. */
  potWon: number;
}

/** The house rules of Toepen. */
export interface ToepenOptions {
  /** A seat that ends a round with this many points is out. */
  maxPoints?: number;
  /** Cards dealt to each seat. Washes and four of a kind need four. */
  handSize?: number;
  /** A seat that folds plays no more cards that round. The round then ends when all but one fold. */
  foldLeavesRound?: boolean;
  /** The round ends as soon as only one seat has not folded. Off, unless folded seats stop playing. */
  endWhenAllFold?: boolean;
  /** The seat with the most points may toep before anyone has seen a card. */
  blindToep?: boolean;
  /** The stake after a blind toep. */
  blindStake?: number;
  /** A seat may swap a hand of pictures, or one that it says is. Not advised from five seats. */
  wash?: boolean;
  /** Washing goes round until all pass, so a seat may wash more than once. Turns washes on. */
  washAgain?: boolean;
  /** Points for a false wash that is checked, or for checking a true one. */
  washPenalty?: number;
  /** While a seat is one point from going out, rounds start at a higher stake. */
  pelt?: boolean;
  /** The stake at which a round starts while a seat is on pelt. */
  peltStake?: number;
  /** Four of a rank win the round at once, and three may look for the fourth on top of the stock. */
  fourOfAKind?: boolean;
  /** Points for the other seats when four of a rank win. */
  claimPoints?: number;
  /** A rule against seats that nearly always fold. */
  antiLine?: ToepenOptionsAntiLine;
}

/** How the table discourages folding on every toep. */
export type ToepenOptionsAntiLine =
  | "ANTI_LINE_UNSPECIFIED"
  | "ANTI_LINE_OFF"
  | "ANTI_LINE_TWO_FOLDS"
  | "ANTI_LINE_THIRD_FOLD_COSTS";

/** What everyone at a table of Toepen knows, beside the cards. */
export interface ToepenDetails {
  phase: ToepenDetailsPhase;
  /** What losing the round costs now. */
  stake: number;
  /** The seat that raised last, and so may not raise next. */
  raiser?: number;
  /** What a fold would cost the seat that is asked to stay or fold. */
  foldCost?: number;
  /** The seats that have yet to answer, in order. */
  toAnswer: number[];
  /** The seat that plays the next card, once all have answered. */
  turn?: number;
  folds: ToepenDetailsFold[];
  /** The seats that began this round on pelt. */
  onPelt: number[];
  /** The seat whose wash may be checked. */
  washer?: number;
  /** What that seat called it: `white` or `dirty`. */
  wash: string;
  /** The seats that have said `claim toep` or `claim chance` this round. */
  claimants: number[];
  /** The seats that were put out for a false `claim chance`. */
  disqualified: number[];
  /** For each seat, the folds that `antiLine` holds against it. */
  foldsCounted: number[];
  /** Unspecified between tricks. */
  suitLed: Suit;
  /** Tricks that each seat has taken this round. */
  tricks: number[];
  /** The latest finished trick, which may be of the round before. It has no seat if nobody took it. */
  lastTrick?: TrickWon;
  /** How the latest finished round ended. */
  lastRound?: ToepenDetailsRoundEnd;
}

/** What the seat that is waited for is being asked. */
export type ToepenDetailsPhase =
  | "PHASE_UNSPECIFIED"
  | "PHASE_BLIND_OFFER"
  | "PHASE_BLIND_ANSWER"
  | "PHASE_PELT"
  | "PHASE_WASH"
  | "PHASE_CHECK"
  | "PHASE_CLAIM"
  | "PHASE_PLAY"
  | "PHASE_ANSWER";

/** What decided a round. */
export type ToepenDetailsEnding =
  | "ENDING_UNSPECIFIED"
  | "ENDING_LAST_TRICK"
  | "ENDING_NO_WINNER"
  | "ENDING_ALL_FOLDED"
  | "ENDING_CLAIM";

/** A seat that folded this round. */
export interface ToepenDetailsFold {
  seat?: number;
  /** What it pays when the round ends. */
  cost: number;
  /** It folded on a blind toep, and does not see its cards. */
  blind: boolean;
}

/** The hand of a seat that made a claim, as shown at the end of the round. */
export interface ToepenDetailsShownHand {
  seat?: number;
  cards: Card[];
}

/** How a round ended. The points are in the view's `lastRound`. */
export interface ToepenDetailsRoundEnd {
  ending: ToepenDetailsEnding;
  winner?: number;
  /** What each seat paid that neither won nor folded. */
  stake: number;
  claims: ToepenDetailsShownHand[];
}

/** The house rules of Zenuwen. */
export interface ZenuwenOptions {
  /** Packs of 52 cards. Two from four seats, else one. */
  decks?: number;
  /** Piles that each seat lays out: the first of one card, the second of two, and so on. */
  piles?: number;
  /** After this many rounds the seat with the fewest cards wins. */
  maxRounds?: number;
  /** Cards that were over after the deal go to the first seat that wins a round, instead of staying aside. */
  spareToWinner?: boolean;
}

/** What everyone at a table of Zenuwen knows, beside the cards. */
export interface ZenuwenDetails {
  stage: ZenuwenDetailsStage;
  /** The seats that have said `flip` since a card last moved. */
  ready: number[];
  /** The seat that cleared its piles, while the slaps last. */
  clearedBy?: number;
  /** This round's slaps so far, the quickest first. */
  slaps: ZenuwenDetailsSlap[];
  /** Who got which pile when the latest round ended. Empty if it ended without slaps. */
  lastSlaps: ZenuwenDetailsSlap[];
  /** The seats that began this round without a stock, and so win the game by winning it. */
  canWin: number[];
  /** The cards that each seat has in its piles and its stock. */
  cardsLeft: number[];
}

/** How far a round is. */
export type ZenuwenDetailsStage =
  | "STAGE_UNSPECIFIED"
  | "STAGE_STARTING"
  | "STAGE_PLAYING"
  | "STAGE_SLAPPING";

/** A centre pile that a seat has claimed. */
export interface ZenuwenDetailsSlap {
  seat?: number;
  /** The id of the pile, such as `centre-0`. */
  zone: string;
  /** The cards in it. */
  count: number;
}

/** The house rules of Zwartepieten. */
export interface ZwartepietenOptions {
  /** Play with 51 cards, from the 2 up, instead of 31. */
  fullDeck?: boolean;
}

/** What everyone at a table of Zwartepieten knows, beside the cards. */
export interface ZwartepietenDetails {
  /** The seat that must draw. Absent once the game is over. */
  drawer?: number;
  /** The seat that it draws from. Absent once the game is over. */
  drawsFrom?: number;
  /** The seats that have no cards left, in the order in which they went out. */
  safe: number[];
  /** The seat that was left with the jack of spades. */
  loser?: number;
}

/** How a game's table is laid out. */
export type TableShape =
  | "TABLE_SHAPE_UNSPECIFIED"
  | "TABLE_SHAPE_ROUND"
  | "TABLE_SHAPE_TABLEAU"
  | "TABLE_SHAPE_FACING";

/** The kind of value that an option takes. */
export type OptionType =
  | "OPTION_TYPE_UNSPECIFIED"
  | "OPTION_TYPE_BOOL"
  | "OPTION_TYPE_INT"
  | "OPTION_TYPE_CHOICE"
  | "OPTION_TYPE_GROUP";

/** A table's house rules, keyed by the game's id. An option that is absent keeps the preset's value, or the default. */
export interface GameOptions {
  pesten?: PestenOptions;
  toepen?: ToepenOptions;
  manillen?: ManillenOptions;
  "chinees-poepen"?: ChineesPoepenOptions;
  presidenten?: PresidentenOptions;
  zwartepieten?: ZwartepietenOptions;
  patience?: PatienceOptions;
  zenuwen?: ZenuwenOptions;
  penyok?: PenyokOptions;
  slabberjan?: SlabberjanOptions;
  /** A plug-in's options, by name. */
  custom?: { [key: string]: Json };
}

/** What everyone at the table knows, beside the cards, keyed by the game's id. */
export interface GameDetails {
  pesten?: PestenDetails;
  toepen?: ToepenDetails;
  manillen?: ManillenDetails;
  "chinees-poepen"?: ChineesPoepenDetails;
  presidenten?: PresidentenDetails;
  zwartepieten?: ZwartepietenDetails;
  patience?: PatienceDetails;
  zenuwen?: ZenuwenDetails;
  penyok?: PenyokDetails;
  slabberjan?: SlabberjanDetails;
  /** A plug-in's details. */
  custom?: { [key: string]: Json };
}

/** A game that the service knows. With `texts`, its name, summary and descriptions are in the caller's language. */
export interface Game {
  id: string;
  name: string;
  /** Other names that it answers to. */
  aliases: string[];
  /** What the game is about, in a line. */
  summary: string;
  minSeats: number;
  maxSeats: number;
  /** The number of seats when CreateTable names none. */
  defaultSeats: number;
  lowerScoreWins: boolean;
  /** There are no turns, so send moves without `expectedVersion`. */
  race: boolean;
  options: OptionInfo[];
  presets: Preset[];
  /** An example of each form of move. */
  moves: string[];
  /** The names of a plug-in's own cards. */
  customCards: CardName[];
  /** Rises when a change of the rules would make an old record replay differently. */
  rulesVersion: number;
  /** The key of this game in `options` and `details`: its id, or `custom` for a plug-in. */
  optionsKey: string;
  /** It has ratings and a leaderboard. */
  rated: boolean;
  /** The ranks as they are written in moves, lowest first: `23456789TJQKA`. */
  ranks: string;
  /** The same for trumps, if they rank otherwise. */
  trumpRanks: string;
  look?: Look;
  /** With `texts`: the usual rules, enough to play from. Paragraphs are parted by an empty line. */
  howToPlay?: string;
  /** With `texts`: what each card of the game is called. */
  cards: CardLabel[];
}

/** Hints for drawing a game. None bears on what may be played. */
export interface Look {
  shape: TableShape;
  /** The names of zones that would only clutter the table. */
  unseenZones: string[];
  /** Sort a hand by rank first, since suits matter little. */
  sortByRank: boolean;
  /** The game has pieces instead of cards. Its details list them in `order`, lowest first. */
  pieces: boolean;
  /** The score is money. */
  coins: boolean;
  /** The dealer has no part in play, and needs no mark. */
  noDealer: boolean;
  /** Three cards that the game is known by, for its place in a list of games. */
  emblem: Card[];
}

/** What a card is called. */
export interface CardLabel {
  card: Card;
  /** As it is written: `Q♥`, or in Dutch `V♥`. */
  label: string;
  /** As it is said: "queen of hearts". */
  name: string;
}

/** One house rule, with all that a form needs to offer it. */
export interface OptionInfo {
  /** As it is written in JSON. */
  name: string;
  type: OptionType;
  description: string;
  /** Null if it depends on the seats or on other options; the description says how. */
  defaultValue?: Json;
  min?: number;
  max?: number;
  choices: OptionChoice[];
  parts: OptionInfo[];
  /** With `texts`: its name in a form. */
  label?: string;
  /** A number is `min` plus a multiple of this. */
  step?: number;
}

/** One value of an option. */
export interface OptionChoice {
  /** As it is written in JSON. */
  value: string;
  description: string;
  /** With `texts`: its name in a form. */
  label?: string;
}

/** A usual way to play, as a named set of options. */
export interface Preset {
  id: string;
  description: string;
  options?: GameOptions;
  /** With `texts`: its name in a form. */
  label?: string;
}

/** The name of a plug-in's card in move text. */
export interface CardName {
  card: Card;
  name: string;
}

/** What the viewer is to the table. */
export type Role =
  | "ROLE_UNSPECIFIED"
  | "ROLE_PLAYER"
  | "ROLE_SPECTATOR";

/** Where a table came from. */
export type Origin =
  | "ORIGIN_UNSPECIFIED"
  | "ORIGIN_BACKEND"
  | "ORIGIN_PLAYER"
  | "ORIGIN_MATCH"
  | "ORIGIN_REMATCH";

/** When play starts. */
export type StartMode =
  | "START_MODE_UNSPECIFIED"
  | "START_MODE_AUTO"
  | "START_MODE_HOST";

/** What happens to a person who runs out of time. */
export type OnTimeout =
  | "ON_TIMEOUT_UNSPECIFIED"
  | "ON_TIMEOUT_BOT"
  | "ON_TIMEOUT_FORFEIT";

/** How well a bot plays. Bots know only what their seat has seen. */
export type BotLevel =
  | "BOT_LEVEL_UNSPECIFIED"
  | "BOT_LEVEL_EASY"
  | "BOT_LEVEL_NORMAL"
  | "BOT_LEVEL_STRONG";

/** How to draw a zone. */
export type Layout =
  | "LAYOUT_UNSPECIFIED"
  | "LAYOUT_FAN"
  | "LAYOUT_STACK"
  | "LAYOUT_ROW"
  | "LAYOUT_COLUMN";

/** Why a table finished. */
export type EndReason =
  | "END_REASON_UNSPECIFIED"
  | "END_REASON_COMPLETED"
  | "END_REASON_STALEMATE"
  | "END_REASON_LIMIT_REACHED"
  | "END_REASON_RESIGNED"
  | "END_REASON_FORFEIT"
  | "END_REASON_ENDED_BY_HOST"
  | "END_REASON_RULES_FAILED"
  | "END_REASON_ABANDONED";

/** A table as one viewer may see it. The same shape for every game, and the reply to nearly everything. */
export interface View {
  /** Unguessable. Whoever has it may watch, unless its deal is sealed. */
  tableId: string;
  game: string;
  /** From 1; rises by one with each change. */
  version: number;
  /** Random hex text, new with each change. After a failover it tells two states with one version apart. */
  stamp: string;
  status: Status;
  role: Role;
  /** The viewer's seat. Absent for a spectator. */
  seat?: number;
  seats: Seat[];
  /** The seats that play is waiting for. Each has a move that is not optional. */
  waitingFor: number[];
  /** Changes when the viewer's seat is asked something new. Send it with a move, so that a late answer is refused. */
  prompt: number;
  zones: Zone[];
  /** Every move that the viewer may make, those that are not optional first. */
  legalMoves: LegalMove[];
  /** Moves that are accepted and then punished, such as a false call. */
  fouls: LegalMove[];
  details?: GameDetails;
  /** What happened since `after`, since the stream's last view, or through this move. */
  events: TableEvent[];
  /** Present once the table is finished. */
  result?: Result;
  hostId: string;
  /** Every option, as resolved from the defaults, the preset and the request. */
  options?: GameOptions;
  /** When the first of the people in `waitingFor` runs out of time. Absent if nobody is on the clock. */
  deadline?: Timestamp;
  /** The server's clock, to compare `deadline` with. */
  serverTime?: Timestamp;
  /** SHA-256 of the secret seed, in hex. Fixed when the table is made. */
  commitment: string;
  /** `events` does not continue from what the client last saw, so draw the table anew: a failover rolled the table back, or the client was more than 1,000 versions behind. */
  reset: boolean;
  /** The deal was arranged by the host. */
  practice: boolean;
  /** Lets a friend sit at a table that is not public. Only the host and the players see it. */
  inviteCode: string;
  public: boolean;
  hints: boolean;
  startMode: StartMode;
  preset: string;
  /** Only the host, the players and a backend see them. */
  labels: { [key: string]: string };
  turnTimeout?: Duration;
  onTimeout: OnTimeout;
  botDelay?: Duration;
  /** The table of the rematch, once somebody asked for one. Spectators of a private table don't get it. For a rated seeker who was moved away from this table, the one at which they now sit. */
  nextTableId: string;
  /** SHA-256 of the record, in hex, once the table is finished. Keep it to check the record with. */
  digest: string;
  /** The round in play, from 1. 0 before the start. */
  round: number;
  dealer?: number;
  /** How the latest finished round was scored. Earlier ones are in the events. */
  lastRound?: RoundScored;
  /** Nothing changed: a WatchTable stream repeats its last view, without events, to show that it is alive. */
  heartbeat: boolean;
  /** The version of the game's rules that the table was made under, and keeps. */
  rulesVersion: number;
  /** The server no longer has those rules or options. The view has no zones, details or moves, and the table can only be ended. */
  rulesChanged: boolean;
  /** The secrets that are not cards, such as sealed bids. Only those that are sealed now are here. */
  secrets: Secret[];
  /** The host has paused the table. No clock runs, and nobody is waited for or may move. */
  paused: boolean;
  /** The table that this one is a rematch of. Spectators of a private table don't get it. */
  rematchOf: string;
  origin: Origin;
  /** A bot plays for a person who is absent. See `Seat.away`. */
  mindsAbsence: boolean;
  /** Only the backend may ask for a rematch. */
  noRematch: boolean;
  /** The result will change ratings. It turns false if a bot is given a seat of its own, or a substitute comes after the first move. */
  rated: boolean;
  /** What people may say here. */
  chat: Chat;
  /** The latest 20 messages that the viewer may read, oldest first. The table's people and its spectators talk apart. */
  messages: ChatMessage[];
  /** Changes with `seats[].connected` and `messages`, which don't raise `version`. Pass it to a stream or a long poll to hear of those changes too. It is `none` if this view tells of neither, as the reply to a move may not. */
  cursor: string;
  /** With `texts`: what is asked of the viewer and why a choice is missing, whom play waits for, or how it ended. */
  headline?: string;
  /** With `texts`: what to keep in sight, such as the trump, the stake or a bid. */
  badges: Badge[];
  /** Only on a `compact` stream, where it rises by one with each message. A message with no `tableId` is an update: it has only what differs from the view whose `sequence` is one less, and as JSON it prints no defaults. */
  sequence?: number;
  /** Only in a compact update: the JSON names of the fields that have become empty, false, zero or absent. */
  cleared: string[];
  /** Only in a compact update: the milliseconds to add to `serverTime`. */
  elapsed?: number;
  /** Present if the deal is shared with other tables, and sealed until this time. Such a table ignores `entropy`. */
  revealTime?: Timestamp;
}

/** A few words on the table or on one seat. */
export interface Badge {
  text: string;
  /** Absent for the table's own. */
  seat?: number;
  /** The suit that the text names, for a front end that draws one. */
  suit?: Suit;
  /** It bears on the next move, so make it stand out. */
  urgent: boolean;
}

/** A place at the table. Seats are numbered from 0, clockwise. */
export interface Seat {
  /** Empty for a bot or a free seat. Other people see a signed-in user under an opaque id, which begins with `player:`. */
  playerId: string;
  displayName: string;
  bot: boolean;
  /** The game's own running score: points, or cents. */
  score: number;
  state: SeatState;
  /** Absent in games without teams. */
  team?: number;
  botLevel?: BotLevel;
  /** Another player gave this person the seat, and they have not yet moved there, or called JoinTable or Rematch. */
  unconfirmed: boolean;
  /** This person kept running out of time, or was disconnected. A bot plays until they move or call JoinTable. */
  away: boolean;
  /** A bot has made a move for this person, who had left, was away or ran out of time. */
  botPlayed: boolean;
  /** This person has a stream or a long poll of the table open, or their own stream. Set only in a `View`. */
  connected: boolean;
}

/** A place where cards lie. */
export interface Zone {
  /** The name, followed by the seat if it has one: `stock`, `hand-0`. */
  id: string;
  /** Every game calls a seat's hand `hand`. */
  name: string;
  seat?: number;
  layout: Layout;
  count: number;
  /** The cards that the viewer sees now, bottom first. */
  cards: Card[];
  /** Where those cards lie, from the bottom. Empty if they are simply the top ones. */
  positions: number[];
  /** In a trick, who played each card. */
  playedBy: number[];
  /** Everyone sees this zone. */
  open: boolean;
  /** In a squared-up open pile, how many cards show at the top. 0 means that no card is covered. */
  showsTop: number;
  /** This zone is a trick, so a card that lands here is played by the seat that it comes from. */
  trick: boolean;
  /** With `texts`: its name, without that of its seat. */
  label?: string;
}

/** A secret that is not a card. It has one of `number`, `suit` and `word` if the viewer knows it, and otherwise none. */
export interface Secret {
  /** Such as `bid`. */
  name: string;
  seat?: number;
  number?: number;
  suit?: Suit;
  word?: string;
}

/** A move that the viewer may make now. Send back its `text` or its `action`. A move with very many choices is listed once, with `numberRange` or `cardChoice`. Its `text` and `action` are then the first choice. For another, put another number or other cards in their place. */
export interface LegalMove {
  text: string;
  action?: Action;
  /** Play goes on without it. */
  optional: boolean;
  /** The id of the zone that it takes cards from, if any. */
  from: string;
  /** The id of the zone that it puts cards in or points at, if any. */
  to: string;
  /** Present if the move may have any of these numbers. */
  numberRange?: NumberRange;
  /** Present if the move may have any choice of these cards. */
  cardChoice?: CardChoice;
  /** With `texts`: the words for its button. */
  label?: string;
}

/** The numbers `min`, `min` + `step`, and so on up to `max`, which is one of them. */
export interface NumberRange {
  min: number;
  max: number;
  /** At least 1. */
  step: number;
}

/** Any `count` of these cards, in any order. */
export interface CardChoice {
  /** A card that may be chosen twice stands here twice. */
  cards: Card[];
  count: number;
}

/** How a table finished. */
export interface Result {
  winners: number[];
  /** Best first. Tied seats share a rank. */
  ranking: Standing[];
  reason: EndReason;
  /** What else bears on the result, such as `undo` in Patience. In any game, `unconfirmed` and `bot-played` say that a seat has `unconfirmed` or `botPlayed`, and `substituted` that one changed hands during play. */
  notes: string[];
}

/** One seat's place in a result. */
export interface Standing {
  seat?: number;
  playerId: string;
  /** From 1. */
  rank: number;
  score: number;
}

/** Asks for a profile. */
export interface GetPlayerRequest {
  /** `me`, or a player's id as the caller sees it. A backend may also give a user's subject. */
  playerId: string;
}

/** Names the guest whom the calling user takes over. Give one of the two fields. */
export interface LinkGuestRequest {
  /** The guest's own token, which must still be valid. It stops working. */
  guestToken: string;
  /** For a backend that acts for the user, when the guest's token is lost. */
  guestId: string;
}

/** A player's name and totals. */
export interface Profile {
  playerId: string;
  /** As at their last finished table. Players see their own present name. */
  displayName: string;
  /** One for each game that they have played. */
  games: GameTotals[];
}

/** What a player has done in one game. */
export interface GameTotals {
  game: string;
  /** Finished tables, rated or not. */
  played: number;
  won: number;
  /** Absent before the first rated game. */
  rating?: Rating;
}

/** How strong a player is in one game. */
export interface Rating {
  /** It starts from 1,000. A win never lowers it. */
  value: number;
  /** It rests on fewer than 20 games. */
  provisional: boolean;
  /** The rated games that it rests on. */
  games: number;
}

/** Asks for a page of a player's results. */
export interface ListResultsRequest {
  /** `me`, or for a backend any player. */
  playerId: string;
  pageToken: string;
  /** 20 if absent, at most 100. */
  pageSize?: number;
}

/** A page of results, newest first. */
export interface ListResultsResponse {
  results: PlayerResult[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** How one table ended for one player. It outlives the table. */
export interface PlayerResult {
  tableId: string;
  game: string;
  endTime?: Timestamp;
  reason: EndReason;
  /** The deal was arranged. */
  practice: boolean;
  /** The player's own seat. The next three fields repeat what `seats` says of it. */
  seat?: number;
  rank: number;
  score: number;
  won: boolean;
  /** Everyone at the table, by seat. */
  seats: ResultSeat[];
  /** The player's rating after the game. Absent if the table was not rated. */
  rating?: Rating;
  ratingChange: number;
}

/** How one seat finished. */
export interface ResultSeat {
  /** Empty, like the name, for a bot and for a person who is not known or may not be shown. */
  playerId: string;
  displayName: string;
  /** Absent for a person. */
  botLevel?: BotLevel;
  team?: number;
  /** From 1. Tied seats share a rank. At a rated table, those who left are last. */
  rank: number;
  score: number;
  won: boolean;
  /** The person left, was away or forfeited while the game needed them, and had not come back by the end. */
  left: boolean;
}

/** Asks for a page of a leaderboard. */
export interface GetLeaderboardRequest {
  /** Its id or an alias, in any letter case. */
  game: string;
  /** `me` or a player's id: the page has them in its middle, or is empty if they have no rating. Not with `pageToken`. */
  around: string;
  pageToken: string;
  /** 20 if absent, at most 100. */
  pageSize?: number;
}

/** A page of a leaderboard, best first. */
export interface Leaderboard {
  entries: LeaderboardEntry[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** One player on a leaderboard. */
export interface LeaderboardEntry {
  /** From 1. Equal ratings share a rank. */
  rank: number;
  playerId: string;
  displayName: string;
  rating?: Rating;
}

/** A finished game, with all that is needed to replay it offline. */
export interface GameRecord {
  /** The version of this format: 2, or 1 for a table that finished before that existed. Format 1 ends at `labels`, but for `erased`. */
  format: number;
  tableId: string;
  game: string;
  rulesVersion: number;
  options?: GameOptions;
  /** The 256-bit seed, in hex. */
  seed: string;
  /** SHA-256 of the seed, as every view showed it. */
  commitment: string;
  /** What players added to the shuffle, in the order in which it came. */
  entropy: string[];
  /** Present if the deal was arranged. */
  practice?: Practice;
  seats: Seat[];
  moves: RecordedMove[];
  /** Seats that forfeited or resigned, in order. */
  forfeits: number[];
  result?: Result;
  /** As the finished view showed it. */
  digest: string;
  labels: { [key: string]: string };
  /** Who gave each piece of `entropy`. */
  entropyGivers: EntropyGiver[];
  /** For each seat, how the digest covers its id and its name. */
  seals: SeatSeals[];
  /** Whether the seats were drawn from the seed and the entropy. */
  shuffleSeats: boolean;
  /** Who dealt first, unless the game's rules draw for that. The last seat if absent. */
  firstDealer?: number;
  /** The seats in `forfeits` that ran out of time together with the one before them, and so share its place. */
  tiedForfeits: number[];
  /** A seat that has `botPlayed` could not win at this table. */
  forbidsHelp: boolean;
  /** Only in format 1, whose digest covers ids and names as they stand: one was erased or replaced, so the digest can no longer be checked. */
  erased: boolean;
  /** For each label, how the digest covers its value. */
  labelSeals: { [key: string]: Seal };
  /** When the cards were first dealt, and when the game ended. Both are like a move's `time`. */
  startTime?: Timestamp;
  endTime?: Timestamp;
  /** Present if the deal was sealed until this time. Such records with one `seed` had the same cards in every round. */
  revealTime?: Timestamp;
  /** Those whose seat the backend gave to a substitute during play, by seat and then in order. `seats` has the last. */
  replaced: Replaced[];
}

/** A person or a bot who held a seat until a substitute took it. */
export interface Replaced {
  seat?: number;
  /** Empty for a bot. */
  playerId: string;
  displayName: string;
  botLevel?: BotLevel;
  /** How many of the record's `moves` had been made by then. The seat's moves from this index on are the substitute's. */
  untilMove?: number;
  time?: Timestamp;
  seals?: SeatSeals;
}

/** Who gave a piece of entropy. With neither field, someone who left before the deal. */
export interface EntropyGiver {
  /** Where that person sat when the cards were dealt. */
  seat?: number;
  /** The host, who had no seat. */
  host?: boolean;
}

/** The seals on one seat of a record. */
export interface SeatSeals {
  playerId?: Seal;
  displayName?: Seal;
}

/** The digest covers a salted hash of a text, so that the text can be taken out of the record. */
export interface Seal {
  /** The text is the real one, and this is its salt. */
  salt?: string;
  /** The text was withheld or erased, and this is its salted hash, in hex. */
  hash?: string;
}

/** One move of a record. */
export interface RecordedMove {
  seat?: number;
  text: string;
  byBot: boolean;
  /** By the server's clock, rounded down to a second. Absent if release 0.1 took the move. */
  time?: Timestamp;
}

/** An arranged first deal, for tests and tutorials. Each part may be left out. */
export interface Practice {
  /** Any text. The same text gives the same shuffles. */
  seed: string;
  /** Each seat's whole first hand, of any size, such as "7H 2S". Seats past the end of the list are dealt as usual. */
  hands: string[];
  /** The next cards off the pack after the hands, top first. The remaining cards follow, shuffled. */
  stock: string;
  /** The table begins after these moves, up to 1,000. They are not among its record's `moves`. Only `seat` and `text` count, and `seat` may be left out where play waits for one seat. */
  moves: RecordedMove[];
}

/** Asks for a page of all that is stored about a player. */
export interface ExportPlayerRequest {
  /** `me`, or for a backend any player. */
  playerId: string;
  pageToken: string;
}

/** A page of an export: the profile, results, audit entries and then tables. Join the pages' lists to get the whole. */
export interface PlayerExport {
  /** On the first page only, like `desertions`, `access` and `guestIds`. */
  profile?: Profile;
  /** When the rated games ended that the player left. */
  desertions: Timestamp[];
  results: PlayerResult[];
  tables: ExportedTable[];
  /** Empty on the last page. Any page may have empty lists. */
  nextPageToken: string;
  access?: Access;
  /** What a backend did about the player. */
  auditEntries: AuditEntry[];
  /** The guests whom a user has taken over. */
  guestIds: string[];
}

/** What one table holds of a player. It has nothing of anyone else. */
export interface ExportedTable {
  tableId: string;
  game: string;
  status: Status;
  createTime?: Timestamp;
  /** Absent if they have no seat there now. */
  seat?: number;
  host: boolean;
  /** The host cleared their seat, and they may not come back. */
  removed: boolean;
  /** Each name under which they have sat there. */
  displayNames: string[];
  /** What they added to the shuffle. */
  entropy: string[];
  /** All if they are the host, and else those whose value is their id. */
  labels: { [key: string]: string };
  /** What they said, as far as it is still kept. */
  messages: ChatMessage[];
  /** Until when they were connected, if that is still known. */
  lastSeenTime?: Timestamp;
  /** Their seat's moves while they held it, once the game is over. A very long game continues on the next page. */
  moves: RecordedMove[];
}

/** Asks to erase a player. It can't be undone. */
export interface ErasePlayerRequest {
  /** `me`, or for a backend any player. */
  playerId: string;
}

/** The erasure has begun, and will be completed whatever fails. */
export interface ErasePlayerResponse {
  /** It is complete. False if it goes on in the background, as for a player with very many tables. */
  done: boolean;
}

/** What a notice tells. */
export type NoticeKind =
  | "NOTICE_KIND_UNSPECIFIED"
  | "NOTICE_KIND_STARTED"
  | "NOTICE_KIND_YOUR_TURN"
  | "NOTICE_KIND_FINISHED"
  | "NOTICE_KIND_REMATCH"
  | "NOTICE_KIND_HEARTBEAT";

/** Asks for a new guest. */
export interface CreatePlayerRequest {
  /** Up to 64 characters. "Guest" if absent. */
  displayName: string;
}

/** Asks for a fresh guest token, while the present one is valid. */
export interface RenewTokenRequest {
  /** A new name for tables to come. Absent keeps the name. */
  displayName: string;
}

/** A guest and their credential. */
export interface Player {
  playerId: string;
  /** Send it as `Authorization: Bearer TOKEN`. */
  token: string;
  displayName: string;
  expireTime?: Timestamp;
}

/** Asks for a stream ticket. */
export interface CreateTicketRequest {
}

/** Stands in for the token when a stream is opened. An open stream outlives it. */
export interface Ticket {
  ticket: string;
  expireTime?: Timestamp;
}

/** Asks for all games. */
export interface ListGamesRequest {
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** All games. */
export interface ListGamesResponse {
  games: Game[];
}

/** Asks for one game. */
export interface GetGameRequest {
  /** Its id or an alias, in any letter case. */
  game: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Describes a new table. The short form is a game, `seats` and `bots`; the long form has a `seatPlan`. */
export interface CreateTableRequest {
  /** Its id or an alias, in any letter case. */
  game: string;
  /** Absent means as many as the plan or the practice hands have, or the game's usual number. */
  seats?: number;
  /** How many of the last seats are bots. The caller takes seat 0, unless all are. */
  bots?: number;
  /** Who sits where, one entry for each seat. The host need not sit. */
  seatPlan: PlannedSeat[];
  startMode: StartMode;
  /** Overrides the game's defaults. */
  preset: string;
  /** Overrides the preset. */
  options?: GameOptions;
  botLevel: BotLevel;
  /** How long a bot takes over a move: 1 s if absent, at once if "0s", at most 60 s. */
  botDelay?: Duration;
  /** How long a person may take over a move, up to 7 days. If absent or "0s": no limit, or 60 s at a public table. */
  turnTimeout?: Duration;
  onTimeout: OnTimeout;
  /** Listed, and open to anyone without an invite code. */
  public: boolean;
  /** Allows GetHint. If absent, allowed when one person plays. */
  hints?: boolean;
  /** Draws lots for the seats when play starts. */
  shuffleSeats: boolean;
  /** The caller's own notes, shown in views, notices and webhooks. Up to 32; keys up to 64 characters, values up to 256, and 10,240 bytes in all. */
  labels: { [key: string]: string };
  /** Makes a retry return the same table, for a day. Up to 128 characters. */
  requestId: string;
  /** Arranges the deal. Such a table is never public. */
  practice?: Practice;
  /** As at every public table, a bot plays for a person who runs out of time three times running, or is disconnected for 40 s while play waits for them. Not with `ON_TIMEOUT_FORFEIT`, where the clock alone decides. */
  mindsAbsence: boolean;
  /** Only the backend may ask for a rematch. */
  noRematch: boolean;
  /** For a backend: the result changes ratings. Not with bots, hints or `practice`. */
  rated: boolean;
  /** For a backend: the same cards as at other tables, sealed for a time. Not with `public`, `hints` or `practice`. */
  deal?: Deal;
  /** What people may say. Emotes if absent. */
  chat: Chat;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** A deal that tables share. Until `revealTime` they have no records, spectators or rematches, and a player gets only one of them. */
export interface Deal {
  /** Up to 256 characters. Tables with one key get the same cards. It is neither stored nor shown. */
  key: string;
  /** Within 366 days, and the same for all tables with this key. */
  revealTime?: Timestamp;
}

/** One seat of a plan: a player, a bot, or with neither a free seat. */
export interface PlannedSeat {
  /** A guest's id, or an app user's id or subject. */
  playerId: string;
  /** The name to show for that player. If another player typed it, their own replaces it when they take up the seat. */
  displayName: string;
  botLevel?: BotLevel;
}

/** Asks for a page of tables. */
export interface ListTablesRequest {
  /** Only tables of this game. */
  game: string;
  /** The tables that the caller hosts or sits at, newest first, instead of the public ones. */
  mine: boolean;
  pageToken: string;
  /** 50 if absent, at most 200. A page may have fewer, also when it is not the last. */
  pageSize?: number;
  /** Only tables with this status. Public tables are listed while they wait, so any other needs `mine`. */
  status: Status;
  /** Only tables where play waits for the caller. Implies `mine`. */
  myTurn: boolean;
  /** Only tables that have this label, as `KEY` or `KEY=VALUE`, and whose labels the caller may see. */
  label: string;
}

/** A page of tables. */
export interface ListTablesResponse {
  tables: TableSummary[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** A table in a list. */
export interface TableSummary {
  tableId: string;
  game: string;
  status: Status;
  version: number;
  seats: Seat[];
  freeSeats: number;
  /** Play is waiting for the caller. */
  myTurn: boolean;
  hostId: string;
  preset: string;
  options?: GameOptions;
  public: boolean;
  labels: { [key: string]: string };
  createTime?: Timestamp;
  result?: Result;
  /** As in `View`: the table can't be played or replayed. */
  rulesChanged: boolean;
  /** The seats that play is waiting for. */
  waitingFor: number[];
  /** When the first of the people in `waitingFor` runs out of time. Absent if nobody is on the clock. */
  deadline?: Timestamp;
  /** Absent before the first move. */
  lastMoveTime?: Timestamp;
  /** How long a person may take over a move. Absent if there is no limit. */
  turnTimeout?: Duration;
}

/** Describes the game that the caller wants to play with strangers. */
export interface FindTableRequest {
  game: string;
  preset: string;
  /** The game's usual number if absent. */
  seats?: number;
  /** Bots fill the free seats after this long, at most an hour or seven times `turnTimeout`. Absent means never. */
  fillWithBotsAfter?: Duration;
  /** Makes a retry return the same table. */
  requestId: string;
  /** The pace: how long a person may take over a move, up to 7 days. Seekers meet only those who want the same. If absent: 60 s, or at a public table from CreateTable anything from 10 s to 10 minutes. */
  turnTimeout?: Duration;
  /** Meet only seekers who send the same text, of up to 128 characters. Their tables are not listed. */
  pool: string;
  /** A game that counts for ratings, among people of about the caller's rating. While it waits, the caller may be moved to the table that its `nextTableId` then names. Not together with `fillWithBotsAfter`. */
  rated: boolean;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for a seat. */
export interface JoinTableRequest {
  tableId: string;
  /** Needed unless the table is public, or the caller hosts it or is in its plan. Letter case does not matter. */
  inviteCode: string;
  /** The first free one if absent. */
  seat?: number;
  /** Any text up to 128 characters, mixed into the shuffle. Read `commitment` first. Only before the start. */
  entropy: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to leave or clear a seat. */
export interface LeaveTableRequest {
  tableId: string;
  /** The caller's own if absent. */
  seat?: number;
  /** Makes a retry safe, as with a move. Without it, a retry clears the seat again, whoever sits there by then. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to give a seat to another person, or to a bot. */
export interface SubstituteRequest {
  tableId: string;
  seat?: number;
  /** A guest's id, or an app user's id or subject. */
  playerId: string;
  /** The name to show for that player. Their own if absent, once they act. */
  displayName: string;
  /** Instead of `playerId`. */
  botLevel?: BotLevel;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to start play. */
export interface StartTableRequest {
  tableId: string;
  /** Any text up to 128 characters, mixed into the shuffle. Read `commitment` first. */
  entropy: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to end a table where it stands. */
export interface EndTableRequest {
  tableId: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to pause a table. */
export interface PauseTableRequest {
  tableId: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks to resume a table. */
export interface ResumeTableRequest {
  tableId: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Gives up the caller's game. */
export interface ResignRequest {
  tableId: string;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for another turn timeout. */
export interface SetTimerRequest {
  tableId: string;
  /** Up to 7 days; "0s" means no limit. With `ON_TIMEOUT_FORFEIT` only a backend may shorten it. */
  turnTimeout?: Duration;
  /** Makes a retry safe, as with a move. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for a rematch of a finished table. */
export interface RematchRequest {
  tableId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** An emote or a line of text. */
export interface SendMessageRequest {
  tableId: string;
  emote?: Emote;
  /** Up to 200 characters, at a table whose `chat` allows text. Control and direction characters are removed. */
  text?: string;
  /** Makes a retry safe. Up to 128 characters. */
  requestId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for a view. */
export interface GetViewRequest {
  tableId: string;
  /** A long poll: answers as soon as the table is past this version, with the events since. If the time runs out, it answers with the same view. */
  after?: number;
  /** How many seconds a long poll waits: 25 if absent, at most 60. */
  wait?: number;
  /** The view as it was at this version, with that version's events. Not together with `after`. */
  at?: number;
  /** The stamp of the view at `after`, so that a rollback is noticed. */
  stamp: string;
  /** With `after`: also answers as soon as presence or messages differ from the view with this cursor. */
  cursor: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** A move, as text or as an action. */
export interface MakeMoveRequest {
  tableId: string;
  /** Such as `play TH`. Letter case and spaces don't matter, and `10h` or `10♥` mean the same. */
  text?: string;
  action?: Action;
  /** Makes a retry safe: the move is applied once, on any node, until an hour after the end. Up to 128 characters. */
  requestId: string;
  /** Refuses the move if the table is at another version. */
  expectedVersion?: number;
  /** Refuses the move if the seat has been asked something new since the view with this prompt. */
  prompt?: number;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for a stream of views. */
export interface WatchTableRequest {
  tableId: string;
  /** The first view brings the events since this version. */
  after?: number;
  /** The stamp of the view at `after`, so that a rollback is noticed. */
  stamp: string;
  /** Any view's cursor, or `none`: also sends a view, of the same version, when presence or messages change. */
  cursor: string;
  /** After the first view, sends the events and only what else changed. See `View.sequence`. */
  compact: boolean;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** Asks for a stream of notices. */
export interface WatchPlayerRequest {
  /** The last notice's cursor, to resume: the stream also tells of the tables that have finished since. */
  cursor: string;
}

/** News of one of a player's tables. */
export interface Notice {
  kind: NoticeKind;
  tableId: string;
  game: string;
  version: number;
  playerId: string;
  /** Absent for a host who does not sit. */
  seat?: number;
  labels: { [key: string]: string };
  deadline?: Timestamp;
  result?: Result;
  nextTableId: string;
  /** Where to resume the stream after this notice. Over REST it is the event's id. */
  cursor: string;
}

/** Asks for a page of history. */
export interface ListEventsRequest {
  tableId: string;
  /** Only events after this version. */
  after?: number;
  pageToken: string;
  /** How many versions a page covers: 200 if absent, at most 1,000. A page also ends at about 1 MiB. */
  pageSize?: number;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** A page of history. */
export interface ListEventsResponse {
  events: TableEvent[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** Asks for a record. */
export interface GetRecordRequest {
  tableId: string;
}

/** Asks for a hint. */
export interface GetHintRequest {
  tableId: string;
  /** Adds words for people, in the caller's language. */
  texts: boolean;
}

/** The move that a strong bot would make, knowing what the caller knows. */
export interface Hint {
  text: string;
  action?: Action;
  /** With `texts`: as in `LegalMove`. */
  label?: string;
}

/** Why a call failed. Over REST it is the reply's `error`. */
export interface ErrorBody {
  /** The HTTP status. */
  code: number;
  /** The name of the gRPC code, such as `FAILED_PRECONDITION`. */
  status: string;
  /** Stable, such as `MUST_FOLLOW_SUIT`. The manual lists them all. */
  reason: string;
  /** For people, in the language that was asked for. */
  message: string;
  /** The values behind the message, as codes. `retry_after` is in seconds. */
  metadata: { [key: string]: string };
}

/** For each message in a View: the defaults that a compact update leaves out, and the types of its parts. */
export const SHAPES: { [message: string]: { defaults: object; parts: { [field: string]: string } } } = {
  "View": {"defaults":{"tableId":"","game":"","version":0,"stamp":"","status":"STATUS_UNSPECIFIED","role":"ROLE_UNSPECIFIED","seats":[],"waitingFor":[],"prompt":0,"zones":[],"legalMoves":[],"fouls":[],"events":[],"hostId":"","commitment":"","reset":false,"practice":false,"inviteCode":"","public":false,"hints":false,"startMode":"START_MODE_UNSPECIFIED","preset":"","labels":{},"onTimeout":"ON_TIMEOUT_UNSPECIFIED","nextTableId":"","digest":"","round":0,"heartbeat":false,"rulesVersion":0,"rulesChanged":false,"secrets":[],"paused":false,"rematchOf":"","origin":"ORIGIN_UNSPECIFIED","mindsAbsence":false,"noRematch":false,"rated":false,"chat":"CHAT_UNSPECIFIED","messages":[],"cursor":"","badges":[],"cleared":[]},"parts":{"seats":"Seat","zones":"Zone","legalMoves":"LegalMove","fouls":"LegalMove","details":"GameDetails","events":"Event","result":"Result","options":"GameOptions","lastRound":"RoundScored","secrets":"Secret","messages":"ChatMessage","badges":"Badge"}},
  "Seat": {"defaults":{"playerId":"","displayName":"","bot":false,"score":0,"state":"SEAT_STATE_UNSPECIFIED","unconfirmed":false,"away":false,"botPlayed":false,"connected":false},"parts":{}},
  "Zone": {"defaults":{"id":"","name":"","layout":"LAYOUT_UNSPECIFIED","count":0,"cards":[],"positions":[],"playedBy":[],"open":false,"showsTop":0,"trick":false},"parts":{}},
  "LegalMove": {"defaults":{"text":"","optional":false,"from":"","to":""},"parts":{"action":"Action","numberRange":"NumberRange","cardChoice":"CardChoice"}},
  "GameDetails": {"defaults":{},"parts":{"pesten":"PestenDetails","toepen":"ToepenDetails","manillen":"ManillenDetails","chinees-poepen":"ChineesPoepenDetails","presidenten":"PresidentenDetails","zwartepieten":"ZwartepietenDetails","patience":"PatienceDetails","zenuwen":"ZenuwenDetails","penyok":"PenyokDetails","slabberjan":"SlabberjanDetails"}},
  "Event": {"defaults":{"version":0},"parts":{"moveMade":"MoveMade","cardsMoved":"CardsMoved","cardsShown":"CardsShown","cardsHidden":"CardsHidden","cardsShuffled":"CardsShuffled","factDeclared":"FactDeclared","trickWon":"TrickWon","roundScored":"RoundScored","seatChanged":"SeatChanged","tableChanged":"TableChanged","clockChanged":"ClockChanged"}},
  "Result": {"defaults":{"winners":[],"ranking":[],"reason":"END_REASON_UNSPECIFIED","notes":[]},"parts":{"ranking":"Standing"}},
  "GameOptions": {"defaults":{},"parts":{"pesten":"PestenOptions","toepen":"ToepenOptions","manillen":"ManillenOptions","chinees-poepen":"ChineesPoepenOptions","presidenten":"PresidentenOptions","zwartepieten":"ZwartepietenOptions","patience":"PatienceOptions","zenuwen":"ZenuwenOptions","penyok":"PenyokOptions","slabberjan":"SlabberjanOptions"}},
  "RoundScored": {"defaults":{"round":0,"points":[],"totals":[],"winners":[]},"parts":{}},
  "Secret": {"defaults":{"name":""},"parts":{}},
  "ChatMessage": {"defaults":{"id":"","playerId":"","displayName":""},"parts":{}},
  "Badge": {"defaults":{"text":"","urgent":false},"parts":{}},
  "Action": {"defaults":{},"parts":{"play":"PlayAction","draw":"DrawAction","call":"KindAction","catch":"CatchAction","give":"GiveAction","wash":"KindAction","claim":"KindAction","trump":"TrumpAction","bid":"BidAction","move":"MoveAction","slap":"SlapAction","custom":"CustomAction"}},
  "NumberRange": {"defaults":{"min":0,"max":0,"step":0},"parts":{}},
  "CardChoice": {"defaults":{"cards":[],"count":0},"parts":{}},
  "PestenDetails": {"defaults":{"penalty":0,"suit":"SUIT_UNSPECIFIED","clockwise":false,"drawn":false,"queenDemanded":false,"giving":false,"announced":[]},"parts":{}},
  "ToepenDetails": {"defaults":{"phase":"PHASE_UNSPECIFIED","stake":0,"toAnswer":[],"folds":[],"onPelt":[],"wash":"","claimants":[],"disqualified":[],"foldsCounted":[],"suitLed":"SUIT_UNSPECIFIED","tricks":[]},"parts":{"folds":"ToepenDetails.Fold","lastTrick":"TrickWon","lastRound":"ToepenDetails.RoundEnd"}},
  "ManillenDetails": {"defaults":{"phase":"PHASE_UNSPECIFIED","trump":"SUIT_UNSPECIFIED","multiplier":0,"doubledBy":[],"cardPoints":[],"suitLed":"SUIT_UNSPECIFIED","tricks":[]},"parts":{"lastTrick":"TrickWon","lastRound":"ManillenDetails.RoundEnd"}},
  "ChineesPoepenDetails": {"defaults":{"phase":"PHASE_UNSPECIFIED","rounds":0,"handSize":0,"blind":false,"noTrumpRound":false,"bids":[],"trump":"SUIT_UNSPECIFIED","suitLed":"SUIT_UNSPECIFIED","tricks":[]},"parts":{"bids":"ChineesPoepenDetails.Bid","lastTrick":"TrickWon","lastRound":"ChineesPoepenDetails.RoundEnd"}},
  "PresidentenDetails": {"defaults":{"titles":[],"swaps":[],"passed":[],"finished":[],"lastTrick":[],"lastOrder":[]},"parts":{"swaps":"PresidentenDetails.Swap","toBeat":"PresidentenDetails.Set","lastTrick":"PresidentenDetails.Set"}},
  "ZwartepietenDetails": {"defaults":{"safe":[]},"parts":{}},
  "PatienceDetails": {"defaults":{"passes":0,"movesMade":0,"undos":0,"cardsHome":0},"parts":{}},
  "ZenuwenDetails": {"defaults":{"stage":"STAGE_UNSPECIFIED","ready":[],"slaps":[],"lastSlaps":[],"canWin":[],"cardsLeft":[]},"parts":{"slaps":"ZenuwenDetails.Slap","lastSlaps":"ZenuwenDetails.Slap"}},
  "PenyokDetails": {"defaults":{"trump":"SUIT_UNSPECIFIED","trumpCard":"CARD_UNSPECIFIED","toBeat":"CARD_UNSPECIFIED","penalty":0,"blind":false,"finished":[],"turnsLeft":0},"parts":{"lastEnding":"PenyokDetails.Ending"}},
  "SlabberjanDetails": {"defaults":{"pot":0,"onCredit":[],"debts":[],"swaps":[],"order":[]},"parts":{"debts":"SlabberjanDetails.Debt","swaps":"SlabberjanDetails.Swap","lastEnding":"SlabberjanDetails.Ending"}},
  "MoveMade": {"defaults":{"text":"","byBot":false,"timedOut":false},"parts":{"action":"Action"}},
  "CardsMoved": {"defaults":{"from":"","to":"","count":0,"cards":[],"faceDown":false},"parts":{}},
  "CardsShown": {"defaults":{"zone":"","cards":[],"positions":[],"brief":false},"parts":{}},
  "CardsHidden": {"defaults":{"zone":"","positions":[]},"parts":{}},
  "CardsShuffled": {"defaults":{"zone":""},"parts":{}},
  "FactDeclared": {"defaults":{"name":"","cards":[],"word":"","numbers":{}},"parts":{}},
  "TrickWon": {"defaults":{"cards":[],"playedBy":[]},"parts":{}},
  "SeatChanged": {"defaults":{"state":"SEAT_STATE_UNSPECIFIED","playerId":"","displayName":"","bot":false,"unconfirmed":false,"away":false,"resigned":false},"parts":{}},
  "TableChanged": {"defaults":{"status":"STATUS_UNSPECIFIED","nextTableId":""},"parts":{}},
  "ClockChanged": {"defaults":{},"parts":{}},
  "Standing": {"defaults":{"playerId":"","rank":0,"score":0},"parts":{}},
  "PestenOptions": {"defaults":{},"parts":{}},
  "ToepenOptions": {"defaults":{},"parts":{}},
  "ManillenOptions": {"defaults":{},"parts":{}},
  "ChineesPoepenOptions": {"defaults":{},"parts":{}},
  "PresidentenOptions": {"defaults":{},"parts":{}},
  "ZwartepietenOptions": {"defaults":{},"parts":{}},
  "PatienceOptions": {"defaults":{},"parts":{}},
  "ZenuwenOptions": {"defaults":{},"parts":{}},
  "PenyokOptions": {"defaults":{},"parts":{"penalties":"PenyokOptions.Penalties"}},
  "SlabberjanOptions": {"defaults":{},"parts":{}},
  "PlayAction": {"defaults":{"cards":[],"last":false,"from":"","to":""},"parts":{}},
  "DrawAction": {"defaults":{},"parts":{}},
  "KindAction": {"defaults":{"kind":""},"parts":{}},
  "CatchAction": {"defaults":{},"parts":{}},
  "GiveAction": {"defaults":{"cards":[]},"parts":{}},
  "TrumpAction": {"defaults":{"none":false},"parts":{}},
  "BidAction": {"defaults":{},"parts":{}},
  "MoveAction": {"defaults":{"card":"CARD_UNSPECIFIED","from":"","to":""},"parts":{}},
  "SlapAction": {"defaults":{"zone":""},"parts":{}},
  "CustomAction": {"defaults":{"verb":"","cards":[],"words":[]},"parts":{}},
  "ToepenDetails.Fold": {"defaults":{"cost":0,"blind":false},"parts":{}},
  "ToepenDetails.RoundEnd": {"defaults":{"ending":"ENDING_UNSPECIFIED","stake":0,"claims":[]},"parts":{"claims":"ToepenDetails.ShownHand"}},
  "ManillenDetails.RoundEnd": {"defaults":{"trump":"SUIT_UNSPECIFIED","cardPoints":[],"multiplier":0},"parts":{}},
  "ChineesPoepenDetails.Bid": {"defaults":{"tricks":0},"parts":{}},
  "ChineesPoepenDetails.RoundEnd": {"defaults":{"trump":"SUIT_UNSPECIFIED","bids":[],"tricks":[]},"parts":{"bids":"ChineesPoepenDetails.Bid"}},
  "PresidentenDetails.Swap": {"defaults":{"count":0},"parts":{}},
  "PresidentenDetails.Set": {"defaults":{"cards":[],"rank":""},"parts":{}},
  "ZenuwenDetails.Slap": {"defaults":{"zone":"","count":0},"parts":{}},
  "PenyokDetails.Ending": {"defaults":{"places":[],"cardsLeft":[],"topCard":"CARD_UNSPECIFIED","outOfTurns":false},"parts":{}},
  "SlabberjanDetails.Debt": {"defaults":{"cause":"CAUSE_UNSPECIFIED"},"parts":{}},
  "SlabberjanDetails.Swap": {"defaults":{},"parts":{}},
  "SlabberjanDetails.Ending": {"defaults":{"close":"CLOSE_UNSPECIFIED","pieces":[],"putAside":"CARD_UNSPECIFIED","debts":[],"voided":false,"wentOut":[],"potWon":0},"parts":{"debts":"SlabberjanDetails.Debt"}},
  "PenyokOptions.Penalties": {"defaults":{},"parts":{}},
  "ToepenDetails.ShownHand": {"defaults":{"cards":[]},"parts":{}},
};
