package elekto.tools.mcp;

import static elekto.tools.mcp.Wire.CLASSIC;
import static elekto.tools.mcp.Wire.MODERN;
import static elekto.tools.mcp.Wire.textOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Lines, handshakes, concurrency and the end of input. */
@Timeout(90)
final class StdioLinesTest {
  private final Toys toys = new Toys();
  private Conversation talk;

  @BeforeEach
  void start(@TempDir Path cache) throws IOException {
    talk = new Conversation(toys.served(cache, false), "default");
  }

  @AfterEach
  void stop() throws IOException {
    talk.close();
  }

  @ParameterizedTest
  @CsvSource({
    "2024-11-05,2024-11-05",
    "2025-03-26,2025-03-26",
    "2025-06-18,2025-06-18",
    "2025-11-25,2025-11-25",
    "2031-01-01,2025-11-25"
  })
  void agreesOnAVersion(String requested, String agreed) {
    JsonNode result = talk.ask(Wire.initialize(requested, "{}")).path("result");
    assertThat(result.path("protocolVersion").asText()).isEqualTo(agreed);
    assertThat(result.at("/serverInfo/name").asText()).isEqualTo("elekto-mcp-sql");
    assertThat(result.path("instructions").asText()).startsWith("Toys for ");
    assertThat(result.path("capabilities").fieldNames())
        .toIterable()
        .contains("tools", "resources", "prompts");
    assertThat(result.path("capabilities").has("completions"))
        .isEqualTo(!agreed.startsWith("2024"));
  }

  @Test
  void aProbeMayComeBeforeTheHandshake() {
    assertThat(talk.ask(CLASSIC.request(1, "server/discover", "{}")).at("/error/code").asInt())
        .isEqualTo(-32601);
    JsonNode found = talk.ask(MODERN.request(2, "server/discover", "{}")).path("result");
    assertThat(found.at("/supportedVersions/0").asText()).isEqualTo(Wire.MODERN_VERSION);
    assertThat(found.path("instructions").asText()).startsWith("Toys for ");

    talk.opened(CLASSIC);
    assertThat(talk.ask(CLASSIC.call(3, "write", "{}")).path("method").asText())
        .isEqualTo("elicitation/create");
  }

  @Test
  void opensNoSecondConnectionAfterAFirstCall() throws IOException {
    talk.opened(CLASSIC).ask(CLASSIC.call(1, "echo", "{}"));
    talk.ask(CLASSIC.request(2, "tools/list", "{}"));
    assertThat(talk.rest()).isEmpty();
    assertThat(talk.warmUps).hasValue(0);
  }

  @Test
  void connectsOnlyOnceTheHandshakeIsOver() throws IOException {
    talk.opened(CLASSIC);
    assertThat(talk.warmUps).hasValue(0);
    talk.ask(CLASSIC.request(1, "tools/list", "{}"));
    talk.ask(CLASSIC.request(2, "ping", "{}"));
    assertThat(talk.rest()).isEmpty();
    assertThat(talk.warmUps).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                     | -32700 | none
          not json                                               | -32700 | none
          {'jsonrpc':'2.0','id':7,'method':'ping'                | -32700 | 7
          {'jsonrpc':'2.0','id':7,'method':'ping'} {}            | -32700 | 7
          42                                                     | -32600 | none
          [{'jsonrpc':'2.0','id':7,'method':'ping'}]             | -32600 | none
          {'id':7,'method':'ping'}                               | -32600 | 7
          {'jsonrpc':'2.0','id':7}                               | -32600 | 7
          {'jsonrpc':'2.0','id':null,'method':'ping'}            | -32600 | none
          {'jsonrpc':'2.0','id':7,'method':'ping','params':3}    | -32600 | 7
          {'jsonrpc':'2.0','id':7,'method':'nothing'}            | -32601 | 7
          {'jsonrpc':'2.0','id':7,'method':'tools/call'}         | -32602 | 7
          {'jsonrpc':'2.0','id':7,'method':'initialize'}         | -32602 | 7
          """)
  void aBadLineGetsAnErrorAndTheServerGoesOn(String line, int code, String id) {
    JsonNode error = talk.ask(line.replace('\'', '"'));
    assertThat(error.at("/error/code").asInt()).isEqualTo(code);
    assertThat(error.path("id").asText("none")).isEqualTo(id);
    assertThat(error.path("id").isNull()).isFalse();
    assertThat(textOf(talk.ask(CLASSIC.call(1, "echo", "{'text':'on'}")))).isEqualTo("on");
  }

  @Test
  void anOversizedLineIsRefusedByItsIdEvenIfThatComesLast() {
    String text = "x".repeat(Message.LARGEST);
    JsonNode error = talk.ask("{\"params\":{\"text\":\"" + text + "\"},\"id\":\"big\"}");
    assertThat(error.path("id").asText()).isEqualTo("big");
    assertThat(error.at("/error/message").asText()).contains("4 MiB");
    assertThat(talk.ask("[".repeat(100_000)).at("/error/code").asInt()).isEqualTo(-32700);
    assertThat(textOf(talk.ask(CLASSIC.call(1, "echo", "{'text':'on'}")))).isEqualTo("on");
  }

  @Test
  void takesAByteOrderMarkOtherLineEndsAndALastLineWithoutOne() throws IOException {
    talk.write(
        ("\uFEFF" + CLASSIC.call(1, "echo", "{'text':'Größe 日本 😀'}") + "\r\n").getBytes(UTF_8));
    assertThat(textOf(talk.next())).isEqualTo("Größe 日本 😀");
    talk.write(CLASSIC.call(2, "echo", "{'text':'last'}").toString().getBytes(UTF_8));
    assertThat(talk.rest()).map(Wire::textOf).containsExactly("last");
  }

  @ParameterizedTest
  @EnumSource
  void fiveHundredCallsRunAtOnceAndAreAllAnsweredAfterTheInputEnds(Wire wire) throws Exception {
    talk.opened(wire);
    IntStream.range(0, 500).forEach(id -> talk.send(wire.call(id, "wait", "{}")));
    toys.started.acquire(500);
    assertThat(textOf(talk.ask(wire.call(500, "echo", "{'text':'quick'}")))).isEqualTo("quick");
    talk.endInput();
    toys.released.release(500);
    assertThat(talk.rest())
        .map(answer -> answer.path("id").asInt())
        .hasSize(500)
        .doesNotHaveDuplicates();
  }

  @Test
  void aBurstBeyondTheThreadsLosesAndCrossesNothing() throws Exception {
    int waiting = Workers.MOST_RUNNING;
    IntStream.range(0, waiting).forEach(id -> talk.send(CLASSIC.call(-1 - id, "wait", "{}")));
    toys.started.acquire(waiting);
    IntStream.range(0, 1000)
        .forEach(id -> talk.send(CLASSIC.call(id, "echo", "{'text':" + id + "}")));
    toys.released.release(waiting);
    List<JsonNode> echoes =
        talk.rest().stream().filter(each -> each.path("id").asInt() >= 0).toList();
    assertThat(echoes)
        .hasSize(1000)
        .allMatch(each -> textOf(each).equals(each.path("id").asText()));
  }

  @Test
  void beyondTheQueueARequestIsRefusedAtOnce() throws Exception {
    int admitted = Workers.MOST_RUNNING + Workers.MOST_WAITING;
    IntStream.rangeClosed(0, admitted).forEach(id -> talk.send(CLASSIC.call(id, "wait", "{}")));
    JsonNode refusal = talk.next();
    assertThat(refusal.path("id").asInt()).isEqualTo(admitted);
    assertThat(refusal.at("/error/message").asText()).contains("Too many");
    toys.released.release(admitted);
    assertThat(talk.rest()).hasSize(admitted);
  }

  @ParameterizedTest
  @EnumSource
  void aCancelledCallStopsAndGetsNoAnswer(Wire wire) throws Exception {
    talk.opened(wire).send(wire.call(1, "wait", "{}"));
    talk.send(wire.call(2, "wait", "{}"));
    toys.started.acquire(2);
    talk.send(Wire.cancel(99));
    talk.send(Wire.cancel(1));
    toys.cancelled.acquire();
    toys.released.release();
    assertThat(talk.rest()).map(answer -> answer.path("id").asInt()).containsExactly(2);
  }
}
