package elekto.tools.db;

import elekto.tools.support.Daemons;
import elekto.tools.support.Ticker;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Looks at every running session ten times a second and stops those that are overdue. */
final class Watchdog {
  private final Set<Stopper> watched = ConcurrentHashMap.newKeySet();
  private final Executor threads =
      Executors.newCachedThreadPool(work -> Daemons.unstarted("watchdog", work));
  private final Ticker ticker =
      new Ticker(
          Duration.ofMillis(100),
          threads,
          () -> !watched.isEmpty(),
          () -> watched.forEach(stopper -> stopper.tick(threads)));

  void watch(Stopper stopper) {
    watched.add(stopper);
    ticker.start();
  }

  void release(Stopper stopper) {
    watched.remove(stopper);
  }
}
