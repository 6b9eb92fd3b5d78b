// The games in words. A plug-in is not here, and is described in the server's own words.
import type { Game } from "@cardtable/client";
import { suitName, suitOf } from "./cards";
import { humanize, type Phrase, type Phrases, say } from "./language";

export const GAMES: { [game: string]: { name: Phrase; summary: Phrase; howTo: Phrase } } = {
  pesten: {
    name: ["Pesten", "Pesten", "Пестен"],
    summary: [
      "Shed your hand first, and make the others draw.",
      "Raak je kaarten kwijt en laat de anderen pakken.",
      "Сбросьте карты первым, а остальные пусть берут.",
    ],
    howTo: [
      "Match the top card's suit or rank, or draw. A 2 makes the next player draw two and a joker five, unless they pass it on. After a 7 you play again, an 8 skips a player, an ace turns the direction and a jack names a suit. Say “last card” in time, and don't go out on a special card.",
      "Leg dezelfde kleur of waarde op, of pak een kaart. Na een 2 pakt de volgende er twee en na een joker vijf, tenzij die doorpest. Zeven blijft kleven, acht wacht, de aas draait de richting om en met een boer kies je een kleur. Roep op tijd “laatste kaart” en eindig niet met een pestkaart.",
      "Кладите карту той же масти или достоинства либо берите из колоды. После двойки следующий берёт две карты, после джокера пять, если не переведёт штраф. После семёрки ходят ещё раз, восьмёрка отнимает ход, туз меняет направление, валет заказывает масть. Вовремя объявите последнюю карту и не выходите особой.",
    ],
  },
  toepen: {
    name: ["Toepen", "Toepen", "Тупен"],
    summary: [
      "Only the last trick counts. Raise, bluff or fold.",
      "Alleen de laatste slag telt. Toep, bluf of pas.",
      "Важна лишь последняя взятка. Повышайте и блефуйте.",
    ],
    howTo: [
      "From high to low: 10, 9, 8, 7, ace, king, queen, jack. Follow suit. Whoever takes the last trick pays nothing, and the others get the stake in penalty points. Toep at any time to raise the stake; the others stay, or fold for the old stake. At the maximum you are out.",
      "Van hoog naar laag: 10, 9, 8, 7, aas, heer, vrouw, boer. Beken kleur. Wie de laatste slag haalt betaalt niets, de anderen krijgen de inzet als strafpunten. Toep wanneer je wilt om de inzet te verhogen; de anderen gaan mee of passen voor de oude inzet. Bij het maximum ben je af.",
      "По старшинству: 10, 9, 8, 7, туз, король, дама, валет. Ходите в масть. Взявший последнюю взятку не платит, остальные получают ставку штрафными очками. «Туп» повышает ставку в любой момент: соперники принимают её или пасуют за прежнюю. Набравший максимум выбывает.",
    ],
  },
  manillen: {
    name: ["Manillen", "Manillen", "Манилья"],
    summary: [
      "Two against two, with the ten on top.",
      "Twee tegen twee, met de tien als baas.",
      "Двое на двое, и десятка старше всех.",
    ],
    howTo: [
      "Your partner sits opposite, and the dealer names trump. The 10 is highest and counts 5, then ace 4, king 3, queen 2 and jack 1. Follow suit, and when an opponent holds the trick, beat or trump it if you can. The side with more than 30 points scores the surplus.",
      "Je maat zit tegenover je en de deler maakt troef. De 10 is het hoogst en telt 5, dan aas 4, heer 3, vrouw 2 en boer 1. Volg kleur, en ligt de slag aan de tegenpartij, ga er dan over of koop als je kunt. De ploeg met meer dan 30 punten schrijft het verschil met 30.",
      "Партнёр сидит напротив, козырь назначает сдающий. Десятка старшая и стоит 5, затем туз 4, король 3, дама 2 и валет 1. Ходите в масть, а взятку соперника по возможности перебивайте или бейте козырем. Команда записывает всё, что набрала сверх 30.",
    ],
  },
  "chinees-poepen": {
    name: ["Chinees poepen", "Chinees poepen", "Китайский пупен"],
    summary: [
      "Say how many tricks you will take, exactly.",
      "Voorspel precies hoeveel slagen je haalt.",
      "Предскажите точно, сколько взяток возьмёте.",
    ],
    howTo: [
      "Hands grow from one card and shrink again. Each player bids a number of tricks, and the highest bidder names trump. Follow suit if you can. A right bid scores, and a wrong one costs. With one card each, you see every card but your own.",
      "Je begint met één kaart, krijgt er elke ronde meer en daarna weer minder. Iedereen biedt een aantal slagen en de hoogste bieder kiest troef. Beken kleur als je kunt. Goed geraden levert punten op, fout kost punten. Met één kaart zie je alle kaarten behalve je eigen.",
      "Число карт растёт от одной, а потом снова убывает. Каждый заказывает взятки, и заказавший больше всех назначает козырь. По возможности ходите в масть. Точный заказ приносит очки, ошибка отнимает. Когда у всех по одной карте, вы видите все, кроме своей.",
    ],
  },
  presidenten: {
    name: ["Presidenten", "Presidenten", "Президент"],
    summary: [
      "Go out first and rule the next round.",
      "Wie het eerst uit is, is de baas.",
      "Выйдите первым и правьте в следующем раунде.",
    ],
    howTo: [
      "Lead one or more cards of a rank. The next player lays as many of a higher rank, or passes for this trick. The 3 is lowest; the 2 is highest, and also stands in for any card of a set. The first one out is president, and next round gets the best cards of whoever came last.",
      "Kom uit met een of meer kaarten van dezelfde waarde. De volgende legt er evenveel van een hogere waarde, of past voor deze slag. De 3 is het laagst; de 2 is het hoogst en vult ook elk setje aan. Wie het eerst uit is wordt president en krijgt de volgende ronde de beste kaarten van het strontje.",
      "Зайдите одной или несколькими картами одного достоинства. Следующий кладёт столько же карт постарше или пасует до конца взятки. Тройка младшая; двойка старшая и заменяет любую карту в наборе. Вышедший первым становится президентом и получает лучшие карты последнего.",
    ],
  },
  zwartepieten: {
    name: ["Zwartepieten", "Zwartepieten", "Пиковый валет"],
    summary: [
      "Don't be left with the jack of spades.",
      "Blijf niet zitten met de schoppenboer.",
      "Не останьтесь с пиковым валетом.",
    ],
    howTo: [
      "Draw a card from your neighbour without looking. Two cards of one rank and colour are a pair, and leave your hand by themselves. With no cards you are safe. The jack of spades has no partner, and whoever is left with it loses.",
      "Trek blind een kaart bij je buur. Twee kaarten van dezelfde waarde, allebei rood of allebei zwart, zijn een paar en gaan vanzelf op tafel. Zonder kaarten ben je veilig. De schoppenboer heeft geen partner: wie ermee blijft zitten, verliest.",
      "Тяните карту у соседа не глядя. Две карты одного достоинства и цвета образуют пару и сами уходят на стол. Кто остался без карт, тот спасён. У пикового валета пары нет, и оставшийся с ним проигрывает.",
    ],
  },
  patience: {
    name: ["Patience", "Patience", "Косынка"],
    summary: [
      "Seven columns, four aces and you.",
      "Zeven rijen, vier azen en jij.",
      "Семь столбцов, четыре туза и вы.",
    ],
    howTo: [
      "Build each suit from ace to king on the foundations. In the columns, build downward in alternating colours; only a king goes to an empty one. Tap a card to move it, or drag it where you want it. Tap the stock for more cards.",
      "Bouw elke kleur op van aas tot heer. In de rijen leg je aflopend, rood en zwart om en om; op een lege rij mag alleen een heer. Tik op een kaart om hem te verplaatsen, of sleep hem. Tik op de stok voor nieuwe kaarten.",
      "Соберите каждую масть в доме от туза до короля. В столбцах кладите по убыванию, чередуя цвета; в пустой столбец идёт только король. Коснитесь карты или перетащите её. Коснитесь колоды, чтобы открыть новые карты.",
    ],
  },
  zenuwen: {
    name: ["Zenuwen", "Zenuwen", "Нервы"],
    summary: [
      "No turns: the quickest hands win.",
      "Geen beurten: de snelste handen winnen.",
      "Очереди нет: побеждают быстрые руки.",
    ],
    howTo: [
      "Everyone plays at once. Tap one of your top cards to put it on a centre pile that is one higher or lower; the ace joins king and 2. When nobody can play, all say “ready” for new cards. Once someone's five piles are gone, slap the smallest centre pile. Keys 1 to 5 play your piles.",
      "Iedereen speelt tegelijk. Tik op een van je open kaarten om hem op een middenstapel te leggen die één hoger of lager is; de aas past op heer en 2. Kan niemand, dan zegt iedereen “klaar” voor nieuwe kaarten. Is iemand zijn vijf stapels kwijt, sla dan op de kleinste middenstapel. De toetsen 1 tot 5 spelen je stapels.",
      "Все играют одновременно. Коснитесь своей верхней карты, чтобы положить её в центр на карту на единицу старше или младше; туз соседствует с королём и двойкой. Если ходов нет, все говорят «готов» и открывают новые карты. Когда кто-то избавится от пяти стопок, хлопайте по меньшей стопке в центре. Клавиши от 1 до 5 играют из ваших стопок.",
    ],
  },
  penyok: {
    name: ["Penyok", "Penjok", "Пенёк"],
    summary: [
      "Beat the top card, or take what it is worth.",
      "Versla de bovenste kaart of pak wat hij waard is.",
      "Бейте верхнюю карту или берите штраф.",
    ],
    howTo: [
      "Beat the top card with a higher one of its suit or a trump, then lay any card for the next player. The 10 ranks between king and ace. If you can't beat, take as many cards as that card is worth. When the stock and your hand are gone you get your stump. The last one with cards loses.",
      "Versla de bovenste kaart met een hogere van die kleur of met troef, en leg dan een kaart voor de volgende. De 10 zit tussen heer en aas. Kun je niet, pak dan zoveel kaarten als die kaart waard is. Zijn de stok en je hand op, dan krijg je je stronk. Wie als laatste kaarten heeft, verliest.",
      "Побейте верхнюю карту старшей той же масти или козырем, затем положите любую для следующего. Десятка стоит между королём и тузом. Если бить нечем, возьмите столько карт, сколько она стоит. Когда кончатся колода и карты на руках, вы берёте свой пенёк. Последний с картами проигрывает.",
    ],
  },
  slabberjan: {
    name: ["Slabberjan", "Slabberjan", "Слабберьян"],
    summary: [
      "Wooden pieces from Zeeland. The lowest pays.",
      "Zeeuwse houten schijven. De laagste betaalt.",
      "Деревянные фишки из Зеландии. Младшая платит.",
    ],
    howTo: [
      "Keep your piece, or swap with your left neighbour; the dealer may draw from the bag. The lowest piece pays a cent, and Jan Rit always does. The four highest refuse a swap: the inn sends you to the next player, the cat undoes all swaps, the bird leaves you your piece, and Kap-af costs a cent and ends the round.",
      "Houd je schijf of ruil met je linkerbuur; de deler mag uit de zak trekken. De laagste schijf betaalt een cent, en Jan Rit altijd. De vier hoogste ruilen niet: de Herberg stuurt je door, het Poesje draait alle ruilen terug, bij de Vogel houd je je schijf, en Kap-af kost een cent en sluit de ronde.",
      "Оставьте фишку или поменяйтесь с соседом слева; сдающий может тянуть из мешка. Младшая фишка платит цент, а Ян Рит платит всегда. Четыре старшие не меняются: Трактир отсылает к следующему, Кошка отменяет все обмены, Птица оставляет вас при своей, а «Шапку долой» стоит цент и завершает раунд.",
    ],
  },
};

export const ZONES: Phrases = {
  aside: ["put aside", "opzij gelegd", "отложено"],
  bag: ["bag", "zak", "мешок"],
  centre: ["centre pile", "middenstapel", "стопка в центре"],
  column: ["column", "rij", "столбец"],
  discard: ["discard pile", "aflegstapel", "сброс"],
  foundation: ["foundation", "basis", "дом"],
  gift: ["card to pass on", "door te geven kaart", "карта для передачи"],
  hand: ["hand", "hand", "рука"],
  pairs: ["pairs", "paren", "пары"],
  pile: ["pile", "stapel", "стопка"],
  played: ["played cards", "gespeelde kaarten", "сыгранные карты"],
  stock: ["stock", "stok", "колода"],
  stump: ["stump", "stronk", "пенёк"],
  taken: ["tricks taken", "behaalde slagen", "взятки"],
  trick: ["trick", "slag", "взятка"],
  waste: ["waste", "open stapel", "сброс"],
};

export function gameName(game: Game): string {
  return GAMES[game.id] ? say(GAMES[game.id]!.name) : game.name;
}

export function gameSummary(game: Game): string {
  return GAMES[game.id] ? say(GAMES[game.id]!.summary) : game.summary;
}

export function howToPlay(game: Game): string {
  return GAMES[game.id] ? say(GAMES[game.id]!.howTo) : game.summary;
}

/** `column-0` is "column 1", since people count from one, and `foundation-hearts` is "foundation, hearts". */
export function zoneName(name: string): string {
  const [kind = "", which] = name.split("-");
  if (!ZONES[kind]) return humanize(name).toLowerCase();
  if (which === undefined) return say(ZONES[kind]);
  return `${say(ZONES[kind])} ${/^\d+$/.test(which) ? Number(which) + 1 : suitName(suitOf(which))}`;
}
