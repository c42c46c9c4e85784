// Plays a deal with the generated C# client, naming only the fields it must. Takes URL and API_KEY.
using System;
using System.Linq;
using Three58.Api;
using Three58.Client;
using Three58.Model;

var games = new GamesApi(As(args[1]));
var plain = await games.CreateGameAsync(newGame: new NewGame());
var newGame = new NewGame([new(), new(), new(SeatKind.Open)], new RuleChoices(deals: 1));
var created = await games.CreateGameAsync(newGame: newGame);
var joined = await new SeatsApi(As(null)).JoinGameAsync(new Join(created.InviteCode, "Çağrı"));
var seats = created.SeatTokens.Concat(joined.SeatTokens).Select(seat => As(seat.Token)).ToArray();

var game = joined.Game;
while (game.Phase != "finished")
{
    var moves = new MovesApi(seats[game.Turn]);
    var cards = (await new GamesApi(seats[game.Turn]).GetGameAsync(game.Id)).You.LegalCards;
    game = await (game.Phase switch
    {
        "trump" => moves.NameTrumpAsync(game.Id, new TrumpMove(Suit.Hearts)),
        "discard" => moves.DiscardCardsAsync(game.Id, new DiscardMove(cards[..4])),
        _ => moves.PlayCardAsync(game.Id, new PlayMove(cards[0])),
    });
}
Console.WriteLine($"{plain.Game.Id} {game.Id}");

Configuration As(string token) => new() { BasePath = args[0], AccessToken = token };
