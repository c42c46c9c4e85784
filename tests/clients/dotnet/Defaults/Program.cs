// Plays a game on HttpClient and System.Text.Json with no setting changed. Takes URL and API_KEY.
using System.Net.Http.Json;
using System.Text.Json;
using System.Text.Json.Nodes;

var anyone = Connect(null);
var refusal = await anyone.PostAsJsonAsync("/v1/joins", new Join("AAAAAAAA"));
var error = (await refusal.Content.ReadFromJsonAsync<JsonNode>())["detail"];

var newGame = new NewGame([new(), new(), new("open")], new Rules(deals: 1));
var created = await Post(Connect(args[1]), "/v1/games", newGame);
var joined = await Post(anyone, "/v1/joins", new Join((string)created["invite_code"], "Çağrı"));
var seats = new[] { created, joined }
    .SelectMany(seating => seating["seat_tokens"].AsArray())
    .Select(seat => Connect((string)seat["token"]))
    .ToArray();
var game = joined["game"];
var path = $"/v1/games/{game["id"]}";

var streams = await Task.WhenAll(seats.Select(async seat => new StreamReader(
    await seat.GetStreamAsync($"{path}/stream?with_game=true&after={game["version"]}"))));
var pushed = Task.WhenAll(streams.Select(NextGame));
await Task.Delay(TimeSpan.FromSeconds(11));
await Post(seats[(int)game["turn"]], $"{path}/trump", new Trump("hearts"));

var views = await pushed;
var streamed = views[0]["trump"];
while ((int?)views[0]["turn"] is int turn)
{
    var cards = views[turn]["you"]["legal_cards"].Deserialize<string[]>();
    await ((string)views[turn]["phase"] == "discard"
        ? Post(seats[turn], $"{path}/discards", new Discard(cards[..4]))
        : Post(seats[turn], $"{path}/plays", new Play(cards[0])));
    views = await Task.WhenAll(streams.Select(NextGame));
}
Console.WriteLine(JsonSerializer.Serialize(new { id = game["id"], error, streamed, last = views[2] }));

HttpClient Connect(string token)
{
    var http = new HttpClient { BaseAddress = new Uri(args[0]) };
    http.DefaultRequestHeaders.Add("Accept-Language", "tr-TR");
    if (token != null) http.DefaultRequestHeaders.Authorization = new("Bearer", token);
    return http;
}

// PostAsJsonAsync sends the body in chunks, with no Content-Length.
async Task<JsonNode> Post<T>(HttpClient http, string route, T body)
{
    var response = await http.PostAsJsonAsync(route, body);
    if (response.IsSuccessStatusCode) return await response.Content.ReadFromJsonAsync<JsonNode>();
    throw new HttpRequestException(await response.Content.ReadAsStringAsync());
}

// Follows one seat's stream, which pushes that seat's Game after every move.
async Task<JsonNode> NextGame(StreamReader stream)
{
    while (await stream.ReadLineAsync() is string line)
    {
        if (line.StartsWith("data:") && JsonNode.Parse(line[5..])["game"] is JsonNode view) return view;
    }
    throw new EndOfStreamException();
}

// System.Text.Json writes every field of these, null or not.
record NewSeat(string kind = null, string name = null, string level = null, string player_id = null);
record Rules(string preset = null, int? deals = null, bool? must_trump = null);
record NewGame(NewSeat[] seats, Rules rules, object[] scripted_deals = null, int turn_seconds = 0);
record Join(string invite_code, string name = null, string entropy = null, string player_id = null);
record Trump(string suit, int? expected_version = null);
record Discard(string[] cards, int? expected_version = null);
record Play(string card, int? expected_version = null);
