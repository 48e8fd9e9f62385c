package elekto.tools.mcp;

import elekto.tools.support.Daemons;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a stdio server. The one that has read a request answers it and leaves the reading
 * to another, so no call waits for a thread to wake. There are enough for hundreds of calls each to
 * wait for a connection under its own deadline; more than that wait their turn.
 */
final class Workers {
  static final int MOST_RUNNING = 512;
  static final int MOST_WAITING = 8192;

  private final Executor threads =
      Executors.newCachedThreadPool(work -> Daemons.unstarted("mcp-worker", work));
  private final Relay relay = new Relay(threads);
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int running;

  /** Has another thread read, at once or when {@link #readNow} or the relay says so. */
  void leave(Runnable reading, boolean atOnce) {
    if (atOnce) {
      threads.execute(reading);
    } else {
      relay.hold(reading);
    }
  }

  void readNow() {
    relay.passOn();
  }

  /** Whether the work may run now, through {@link #run}; if not, it has been queued. */
  synchronized boolean admit(Runnable work) {
    if (running < MOST_RUNNING) {
      running++;
      return true;
    }
    if (waiting.size() >= MOST_WAITING) {
      throw new RpcError(
          RpcError.INTERNAL_ERROR, "Too many requests are unanswered: wait for some to finish.");
    }
    waiting.add(work);
    return false;
  }

  /** Runs admitted work on this thread, and then whatever waits. */
  void run(Runnable work) {
    for (Runnable next = work; next != null; next = takeOrLeave()) {
      next.run();
    }
  }

  private synchronized @Nullable Runnable takeOrLeave() {
    if (waiting.isEmpty()) {
      running--;
    }
    return waiting.poll();
  }
}
