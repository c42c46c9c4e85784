// Plays a game on OkHttp, Jackson and Gson with no setting changed: java Defaults.java URL API_KEY
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.Gson;
import java.io.IOException;
import java.util.*;
import java.util.concurrent.FutureTask;
import okhttp3.*;

public class Defaults {
  // Jackson writes every field of these, null or not.
  record NewSeat(String kind, String name, String level, String player_id) {}
  record Rules(String preset, Integer deals, Boolean must_trump) {}
  record NewGame(List<NewSeat> seats, Rules rules, List<Object> scripted_deals, Integer turn_seconds) {}
  record Join(String invite_code, String name, String entropy, String player_id) {}
  record Discard(List<JsonNode> cards, Integer expected_version) {}
  record Play(JsonNode card, Integer expected_version) {}

  static final OkHttpClient http = new OkHttpClient();
  static final ObjectMapper jackson = new ObjectMapper();
  static final Map<String, Object> report = new TreeMap<>();
  static String url;

  static Response send(String path, String token, String json) throws IOException {
    var request = new Request.Builder().url(url + path).header("Accept-Language", "tr-TR");
    if (token != null) request.header("Authorization", "Bearer " + token);
    if (json != null) request.post(RequestBody.create(MediaType.get("application/json"), json));
    return http.newCall(request.build()).execute();
  }

  static JsonNode read(Response response) throws IOException {
    var text = response.body().string();
    if (!response.isSuccessful()) throw new IOException(text);
    return jackson.readTree(text);
  }

  static JsonNode post(String path, String token, Object body) throws IOException {
    return read(send(path, token, jackson.writeValueAsString(body)));
  }

  /** Follows one seat's stream, which pushes that seat's Game after every move. */
  static JsonNode nextGame(Response stream) throws IOException {
    while (true) {
      var line = stream.body().source().readUtf8LineStrict();
      if (!line.startsWith("data:")) continue;
      var event = jackson.readTree(line.substring(5));
      if (event.has("game")) return event.get("game");
    }
  }

  /** Gson reads every number into a Map as a double, and writes it back with a point. */
  static JsonNode nameTrumpWithGson(String path, String token, JsonNode game) throws IOException {
    var gson = new Gson();
    var version = gson.fromJson(game.toString(), Map.class).get("version");
    var body = gson.toJson(Map.of("suit", "hearts", "expected_version", version));
    report.put("gson_sent", body);
    return read(send(path + "/trump", token, body));
  }

  static <T> FutureTask<T> start(java.util.concurrent.Callable<T> work) {
    var task = new FutureTask<>(work);
    Thread.ofVirtual().start(task);
    return task;
  }

  public static void main(String[] arguments) throws Exception {
    url = arguments[0];
    var wrong = jackson.writeValueAsString(new Join("AAAAAAAA", null, null, null));
    var problem = jackson.readTree(send("/v1/joins", null, wrong).body().string());
    report.put("error", problem.get("detail"));

    var human = new NewSeat(null, null, null, null);
    var seats = List.of(human, human, new NewSeat("open", null, null, null));
    var created = post("/v1/games", arguments[1], new NewGame(seats, new Rules(null, 1, null), null, null));
    var joined = post("/v1/joins", null, new Join(created.get("invite_code").asText(), "Çağrı", null, null));
    var tokens = new ArrayList<>(created.findValuesAsText("token"));
    tokens.addAll(joined.findValuesAsText("token"));
    var game = joined.get("game");
    var path = "/v1/games/" + game.get("id").asText();
    report.put("id", game.get("id"));

    // Nobody moves for longer than OkHttp waits for a byte.
    var since = "?with_game=true&after=" + game.get("version");
    var streams = new ArrayList<Response>();
    for (var token : tokens) streams.add(send(path + "/stream" + since, token, null));
    var pushed = streams.stream().map(stream -> start(() -> nextGame(stream))).toList();
    var poll = start(() -> read(send(path + "/events" + since + "&wait=30", tokens.get(0), null)));
    Thread.sleep(http.readTimeoutMillis() + 1000);
    report.put("read_timeout", http.readTimeoutMillis());
    nameTrumpWithGson(path, tokens.get(game.get("turn").asInt()), game);
    report.put("polled", poll.get().at("/events/0/type"));

    var views = new ArrayList<JsonNode>();
    for (var first : pushed) views.add(first.get());
    report.put("streamed", views.get(0).get("trump"));
    while (views.get(0).has("turn")) {
      int turn = views.get(0).get("turn").asInt();
      var cards = new ArrayList<JsonNode>();
      views.get(turn).at("/you/legal_cards").forEach(cards::add);
      if (views.get(turn).get("phase").asText().equals("discard")) {
        post(path + "/discards", tokens.get(turn), new Discard(cards.subList(0, 4), null));
      } else {
        post(path + "/plays", tokens.get(turn), new Play(cards.get(0), null));
      }
      for (int seat = 0; seat < 3; seat++) views.set(seat, nextGame(streams.get(seat)));
    }
    report.put("last", views.get(2));
    System.out.write(jackson.writeValueAsBytes(report));
    System.out.flush();
    System.exit(0); // OkHttp's threads would linger for a minute
  }
}
