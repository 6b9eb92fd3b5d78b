// Prints what the page has words for, so that tests/web/test_translations.py can hold it against the games.
import { FACTS } from "../src/i18n/facts";
import { GAMES, ZONES } from "../src/i18n/games";
import { MOVES } from "../src/i18n/moves";
import { OPTIONS } from "../src/i18n/options";

console.log(JSON.stringify({ games: GAMES, options: OPTIONS, facts: FACTS, zones: ZONES, moves: MOVES }));
