// What the rules declare, by game and fact.
import type { Phrase } from "./language";

/** `told` goes in the log, and is absent where the move has said it all. `cry` shows by the fact's seat. */
type Fact = { told?: Phrase; cry?: Phrase };

const SAID_BY_THE_MOVE: Fact = {};
const OUT: Fact = { told: ["{name} is out of the game.", "{name} ligt uit het spel.", "{name} выбывает."] };
const WENT_OUT: Fact = {
  told: [
    "{name} goes out in place {number}.",
    "{name} is uit, als nummer {number}.",
    "{name} выходит, место: {number}.",
  ],
  cry: ["Out!", "Uit!", "Всё!"],
};

export const FACTS: { [game: string]: { [fact: string]: Fact } } = {
  pesten: {
    "last-card": {
      told: ["{name} has one card left.", "{name} heeft nog één kaart.", "{name}: последняя карта."],
      cry: ["Last card!", "Laatste kaart!", "Последняя!"],
    },
    caught: {
      told: [
        "{name} forgot “last card” and draws {number}.",
        "{name} vergat “laatste kaart” en pakt er {number}.",
        "{name} забывает о последней карте и берёт {number}.",
      ],
      cry: ["Caught!", "Betrapt!", "Поймали!"],
    },
    "false-call": {
      told: [
        "{name} called too soon and draws {number}.",
        "{name} riep te vroeg en pakt er {number}.",
        "{name} объявляет слишком рано и берёт {number}.",
      ],
    },
    "out-on-special": {
      told: [
        "{name} went out on a special card and draws {number}.",
        "{name} eindigde met een pestkaart en pakt er {number}.",
        "{name} выходит особой картой и берёт {number}.",
      ],
    },
    skipped: {
      told: ["{name} is skipped.", "{name} slaat een beurt over.", "{name} пропускает ход."],
      cry: ["Skipped", "Wacht", "Пропуск"],
    },
    reversed: { told: ["The direction turns.", "De richting draait om.", "Направление меняется."] },
  },
  toepen: {
    raised: { told: ["The stake is {number}.", "De inzet is {number}.", "Ставка: {number}."] },
    folded: { told: ["That costs {number}.", "Dat kost {number}.", "Это стоит {number}."] },
    pelt: {
      told: [
        "{name} is on pelt, so the stake is {number}.",
        "{name} staat op pelt, dus de inzet is {number}.",
        "{name} в шаге от вылета, поэтому ставка {number}.",
      ],
    },
    "true-wash": {
      told: [
        "The wash is true: {other} gets {number}.",
        "De was klopt: {other} krijgt er {number} bij.",
        "Стирка честная: {other} получает {number}.",
      ],
    },
    "false-wash": {
      told: [
        "The wash is false: {name} gets {number}.",
        "De was klopt niet: {name} krijgt er {number} bij.",
        "Стирка ложная: {name} получает {number}.",
      ],
    },
    "four-of-a-kind": {
      told: [
        "{name} has four of a kind: {cards}.",
        "{name} heeft vier gelijke: {cards}.",
        "{name} собирает каре: {cards}.",
      ],
    },
    "false-chance": {
      told: ["{name} made a false claim.", "{name} heeft vals gemeld.", "{name}: заявка оказалась ложной."],
    },
    out: OUT,
  },
  manillen: {
    trump: SAID_BY_THE_MOVE,
    doubled: {
      told: ["The round counts {number} times.", "De ronde telt {number} keer.", "Очки раунда умножаются на {number}."],
    },
  },
  "chinees-poepen": { trump: SAID_BY_THE_MOVE },
  presidenten: {
    "most-threes": {
      told: [
        "{name} has the most 3s, and leads.",
        "{name} heeft de meeste drieën en komt uit.",
        "{name} заходит: больше всех троек.",
      ],
    },
    "went-out": WENT_OUT,
  },
  zwartepieten: {
    safe: {
      told: ["{name} is safe.", "{name} is veilig.", "{name} вне опасности."],
      cry: ["Safe!", "Veilig!", "Ура!"],
    },
    zwartepiet: {
      told: ["{name} is left with {cards}.", "{name} blijft zitten met {cards}.", "{name} остаётся с {cards}."],
    },
  },
  zenuwen: {
    cleared: {
      told: ["{name} has cleared the piles.", "{name} is de stapels kwijt.", "{name} избавляется от всех стопок."],
    },
    blocked: {
      told: [
        "Nobody can play: all take back their pile.",
        "Niemand kan: ieder neemt de eigen stapel terug.",
        "Ходов нет: каждый забирает свою стопку.",
      ],
    },
    "centre-shared": {
      told: [
        "The centre is shared out again.",
        "Het midden wordt opnieuw verdeeld.",
        "Карты из центра раздаются заново.",
      ],
    },
    "takes-pile": {
      told: [
        "{name} gets {number} {number:card|cards}.",
        "{name} krijgt {number} {number:kaart|kaarten}.",
        "{name} получает {number} {number:карту|карты|карт}.",
      ],
    },
  },
  penyok: {
    trump: { told: ["{cards} shows trump.", "{cards} wijst de troef aan.", "Козырь: {cards}."] },
    "fails-to-beat": { told: ["{cards} does not beat it.", "{cards} is niet genoeg.", "{cards} не бьёт."] },
    "went-out": WENT_OUT,
    pen: { told: ["{name} is the pen.", "{name} is de penjok.", "{name} остаётся пнём."] },
  },
  slabberjan: {
    "deals-first": {
      told: [
        "{name} drew highest, and has the bag.",
        "{name} trok het hoogst en krijgt de zak.",
        "{name} вытягивает старшую фишку и получает мешок.",
      ],
    },
    herberg: {
      told: [
        "{name} has the inn: {other} moves on.",
        "{name} heeft de Herberg: {other} gaat door.",
        "{name} показывает Трактир: {other} идёт дальше.",
      ],
      cry: ["Move on!", "Voorbij!", "Мимо!"],
    },
    poesje: {
      told: [
        "{name} has the cat: all swaps are undone.",
        "{name} heeft het Poesje: alle ruilen gaan terug.",
        "{name} показывает Кошку: все обмены отменяются.",
      ],
      cry: ["Miaow!", "Miauw!", "Мяу!"],
    },
    vogel: {
      told: [
        "{name} has the bird: {other} keeps the piece.",
        "{name} heeft de Vogel: {other} houdt de schijf.",
        "{name} показывает Птицу: {other} остаётся при своей.",
      ],
      cry: ["Cuckoo!", "Koekoek!", "Ку-ку!"],
    },
    "kap-af": {
      told: [
        "{name} has Kap-af: {other} pays.",
        "{name} heeft Kap-af: {other} betaalt.",
        "{name} показывает «Шапку долой»: {other} платит.",
      ],
      cry: ["Kap af!", "Kap af!", "Шапку долой!"],
    },
    "rit-over-rit": { told: ["Jan Rit for Jan Rit!", "Rit over Rit!", "Ян Рит на Ян Рита!"] },
    void: { told: ["The round is void.", "De ronde telt niet.", "Раунд не считается."] },
    pays: {
      told: [
        "{name} pays {number} {number:cent|cents}.",
        "{name} betaalt {number} cent.",
        "{name} платит {number} {number:цент|цента|центов}.",
      ],
    },
    "out-of-cents": OUT,
    "on-credit": { told: ["{name} plays on credit.", "{name} speelt op krediet.", "{name} играет в долг."] },
    "wins-pot": {
      told: ["{name} wins the pot of {number}.", "{name} wint de pot van {number}.", "{name} забирает банк: {number}."],
    },
  },
};
