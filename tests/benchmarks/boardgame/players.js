// node players.js PORT TABLES: three websocket clients at each table.
// For each number on stdin it makes that many moves at every table, then prints "done".
// It speaks the protocol itself: boardgame.io's own client is too slow to keep its server busy.
const { once } = require('events');
const readline = require('readline');
const { LobbyClient } = require('boardgame.io/client');
const { applyPatch } = require('rfc6902');
const { io } = require('socket.io-client');
const { NAME, legalCards } = require('./game');

const [port, tableCount] = process.argv.slice(2);
const server = `http://127.0.0.1:${port}`;
const lobby = new LobbyClient({ server });

async function sitDown(matchID, playerID, onUpdate) {
  const joined = await lobby.joinMatch(NAME, matchID, { playerID, playerName: playerID });
  const credentials = joined.playerCredentials;
  const socket = io(`${server}/${NAME}`, { transports: ['websocket'], forceNew: true });
  socket.emit('sync', matchID, playerID, credentials, 3);
  const [, { state }] = await once(socket, 'sync');
  const seat = {
    state,
    play() {
      const { hands, trick } = seat.state.G;
      const args = legalCards(hands[playerID], trick).slice(0, 1);
      const action = { type: 'MAKE_MOVE', payload: { type: 'play', args, playerID, credentials } };
      socket.emit('update', action, seat.state._stateID, matchID, playerID);
    },
  };
  socket.on('update', (_, next) => {
    seat.state = next;
    onUpdate();
  });
  socket.on('patch', (_, _from, _to, patch) => {
    applyPatch(seat.state, patch);
    onUpdate();
  });
  return seat;
}

async function openTable() {
  const { matchID } = await lobby.createMatch(NAME, { numPlayers: 3 });
  const seats = [];
  let [made, seenByAll] = [0, null];
  const onUpdate = () => seats.every((seat) => seat.state._stateID === made) && seenByAll();
  for (const playerID of ['0', '1', '2']) seats.push(await sitDown(matchID, playerID, onUpdate));

  return async function playMoves(count) {
    for (const end = made + count; made < end; ) {
      made += 1;
      seats[seats[0].state.ctx.currentPlayer].play();
      await new Promise((resolve) => (seenByAll = resolve));
    }
  };
}

async function main() {
  const stuck = setTimeout(() => process.exit(1), 300_000);
  const tables = await Promise.all(Array.from({ length: Number(tableCount) }, openTable));
  for await (const line of readline.createInterface({ input: process.stdin })) {
    stuck.refresh();
    await Promise.all(tables.map((playMoves) => playMoves(Number(line))));
    console.log('done');
  }
  process.exit();
}

main();
