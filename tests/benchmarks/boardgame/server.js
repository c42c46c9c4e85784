// node server.js PORT [SETTING ...]: boardgame.io with its in-memory store.
const { Server } = require('boardgame.io/server');
const { gameWith } = require('./game');

const [port, ...settings] = process.argv.slice(2);
const server = Server({ games: [gameWith(settings)], origins: [] });
// It has no option for the host, and would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, listening) => listen(Number(port), '127.0.0.1', listening);
server.run(Number(port));
