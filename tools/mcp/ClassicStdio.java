package elekto.tools.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * A classic client over lines, from after its handshake. The SDK's session is made only once there
 * is something to tell or ask it, since loading that takes as long as the rest of the start.
 */
final class ClassicStdio {
  private final Methods methods;
  private final JsonNode capabilities;
  private final LineWriter writer;
  private @Nullable StdioSession session;
  private boolean inputEnded;

  /**
   * @param capabilities as the client declared them; missing if it skipped the handshake
   */
  ClassicStdio(Served served, JsonNode capabilities, LineWriter writer) {
    this.methods = new Methods(served);
    this.capabilities = capabilities;
    this.writer = writer;
  }

  /** A cancelled request gets no answer. */
  void request(Message message, RequestScope scope) {
    var client = new ClassicClient(scope, message.params(), () -> session().exchange());
    JsonNode response;
    try {
      response = message.responseWith(methods.answer(message.method(), message.params(), client));
    } catch (RpcError error) {
      response = error.responseTo(message.id());
    }
    if (!scope.deadline().isCancelled()) {
      writer.send(response);
    }
  }

  void response(Message message) {
    session().response(message);
  }

  void toolsChanged() {
    session().toolsChanged();
  }

  synchronized void endOfInput() {
    inputEnded = true;
    if (session != null) {
      session.endOfInput();
    }
  }

  private synchronized StdioSession session() {
    if (session == null) {
      session = new StdioSession(capabilities, writer);
      if (inputEnded) {
        session.endOfInput();
      }
    }
    return session;
  }
}
