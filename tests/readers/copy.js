// Copies the games on stdin to stdout through the library named by the first argument.
import { readFileSync } from "node:fs";
import { Chess } from "chess.js";
import kokopu from "kokopu";

const games = readFileSync(0, "utf8");
const copiers = {
  // loadPgn accepts only one game.
  "chess.js": () =>
    games.split(/^(?=\[Event )/m).map((game) => {
      const chess = new Chess();
      chess.loadPgn(game);
      return chess.pgn();
    }),
  kokopu: () => Array.from(kokopu.pgnRead(games).games(), (game) => kokopu.pgnWrite(game)),
};
console.log(copiers[process.argv[2]]().join("\n\n"));
