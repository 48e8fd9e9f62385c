package elekto.tools.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import elekto.tools.support.JsonTrees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes a message a line, in UTF-8, from any thread. */
final class LineWriter {
  private final OutputStream out;
  private final Runnable onClientGone;

  LineWriter(OutputStream out, Runnable onClientGone) {
    this.out = out;
    this.onClientGone = onClientGone;
  }

  void send(JsonNode message) {
    ByteArrayOutputStream line = lineOf(message);
    try {
      synchronized (this) {
        line.writeTo(out);
        out.flush();
      }
    } catch (IOException closed) {
      onClientGone.run();
    }
  }

  private static ByteArrayOutputStream lineOf(JsonNode message) {
    var line = new ByteArrayOutputStream();
    try (JsonGenerator json = JsonTrees.FACTORY.createGenerator(line)) {
      JsonTrees.write(message, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line;
  }
}
