// The page's own words about the player: who they are, their results and their data.
import type { Phrases } from "./language";

export const PLAYER = {
  abandoned: ["Called off", "Afgebroken", "Прервана"],
  aboutYou: ["Your page", "Jouw pagina", "Ваша страница"],
  addPlayer: ["Play as a new player", "Speel als nieuwe speler", "Играть как новый игрок"],
  erased: [
    "Your data is erased. You are a new guest now.",
    "Je gegevens zijn gewist. Je bent nu een nieuwe gast.",
    "Ваши данные удалены. Теперь вы новый гость.",
  ],
  eraseData: ["Erase my data", "Wis mijn gegevens", "Удалить мои данные"],
  eraseWarning: [
    "Your name, results, ratings and messages are erased, and bots take your seats. This can't be undone.",
    "Je naam, uitslagen, ratings en berichten worden gewist, en bots nemen je plaatsen. Dit is niet terug te draaien.",
    "Ваше имя, результаты, рейтинги и сообщения будут удалены, а ваши места займут боты. Отменить это нельзя.",
  ],
  exportData: ["Save a copy", "Kopie opslaan", "Сохранить копию"],
  game: ["Game", "Spel", "Игра"],
  iAm: ["I am {name}", "Ik ben {name}", "Я — {name}"],
  keptHere: [
    "Only this browser knows that these games are yours. Safari forgets that after a week without a visit, so keep your own link.",
    "Alleen deze browser weet dat deze spellen van jou zijn. Safari vergeet dat na een week zonder bezoek, dus bewaar je eigen link.",
    "Только этот браузер знает, что эти игры ваши. Сафари забывает это за неделю без посещений, поэтому сохраните личную ссылку.",
  ],
  leaderboard: ["Leaderboard", "Ranglijst", "Рейтинг игроков"],
  linkOf: [
    "This link belongs to {name}. Go on only if that is you.",
    "Deze link is van {name}. Ga alleen verder als jij dat bent.",
    "Это личная ссылка игрока {name}. Продолжайте, только если это вы.",
  ],
  lost: [
    "The server no longer knows {name}",
    "De server kent {name} niet meer",
    "Сервер больше не узнаёт игрока {name}",
  ],
  lostNote: [
    "You were away too long or were signed out, or the server's key has changed. As a new player you can watch your old games, but not play them, and you start without results.",
    "Je was te lang weg of bent afgemeld, of de sleutel van de server is veranderd. Als nieuwe speler kun je je oude spellen bekijken maar niet spelen, en begin je zonder uitslagen.",
    "Вас долго не было, ваш сеанс завершили, или на сервере сменился ключ. Новый игрок сможет смотреть ваши прежние игры, но не играть в них, и начнёт без результатов.",
  ],
  newPlayersName: ["New player's name", "Naam van de nieuwe speler", "Имя нового игрока"],
  nobodyRated: [
    "Nobody has a rating in this game yet.",
    "Nog niemand heeft een rating in dit spel.",
    "В этой игре ещё ни у кого нет рейтинга.",
  ],
  noResults: [
    "You have not finished a game yet.",
    "Je hebt nog geen spel uitgespeeld.",
    "У вас пока нет законченных игр.",
  ],
  noStorage: [
    "This browser saves nothing, so you lose your games when you close or reload the page.",
    "Deze browser bewaart niets, dus je raakt je spellen kwijt als je de pagina sluit of herlaadt.",
    "Этот браузер ничего не сохраняет: закрыв или обновив страницу, вы потеряете свои игры.",
  ],
  notWon: ["Not won", "Niet gewonnen", "Без победы"],
  ownLink: [
    "My own link, for another device",
    "Mijn eigen link, voor een ander apparaat",
    "Личная ссылка для другого устройства",
  ],
  ownLinkNote: [
    "Whoever opens this link plays as you and sees your cards, so give it to nobody. It runs out {when}.",
    "Wie deze link opent, speelt als jou en ziet je kaarten, dus geef hem aan niemand. Hij verloopt {when}.",
    "Кто откроет эту ссылку, будет играть за вас и увидит ваши карты, поэтому никому её не давайте. Она перестанет действовать {when}.",
  ],
  placeOf: ["Place {rank} of {seats}", "Plaats {rank} van {seats}", "Место {rank} из {seats}"],
  playingAs: ["{name}: your page", "{name}: jouw pagina", "{name}: ваша страница"],
  rating: ["Rating {value}", "Rating {value}", "Рейтинг {value}"],
  ratingsNote: [
    "For a rating, play with “Anyone” and tick “For my rating”. A question mark means that it rests on few games.",
    "Speel voor een rating met ‘Wie wil’ en vink ‘Voor mijn rating’ aan. Een vraagteken betekent dat ze op weinig spellen berust.",
    "Чтобы получить рейтинг, выберите соперников «Любые» и отметьте «На рейтинг». Знак вопроса значит, что игр пока мало.",
  ],
  showMore: ["Show more", "Toon meer", "Показать ещё"],
  someoneElse: ["Somebody else on this device", "Iemand anders op dit apparaat", "Другой игрок на этом устройстве"],
  startAfresh: ["Go on as a new player", "Verder als nieuwe speler", "Продолжить как новый игрок"],
  whoAreYou: ["Who are you?", "Wie ben jij?", "Кто вы?"],
  won: ["Won", "Gewonnen", "Победа"],
  wonOf: ["{won} won of {played}", "{won} van de {played} gewonnen", "Побед: {won} из {played}"],
  yourData: ["Your data", "Jouw gegevens", "Ваши данные"],
  yourPlace: ["Your place", "Jouw plaats", "Ваше место"],
  yourResults: ["Your results", "Jouw uitslagen", "Ваши результаты"],
} as const satisfies Phrases;
