package elekto.tools.db;

import static org.assertj.core.api.Assertions.assertThat;

import elekto.tools.call.Deadline;
import elekto.tools.support.Daemons;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

final class PoolTest {
  @Test
  void aCallWaitsForASeatThatIsOnlyRollingBack() throws Exception {
    try (var pool = new Pool(2, Duration.ofMinutes(1))) {
      Seat first = pool.borrow(new Deadline());
      pool.expect(first);
      var next = new FutureTask<>(() -> pool.borrow(new Deadline()));
      Thread caller = Daemons.unstarted("next", next);
      caller.start();
      while (caller.isAlive() && caller.getState() != Thread.State.TIMED_WAITING) {
        Thread.onSpinWait();
      }
      pool.giveBack(first);

      assertThat(next.get()).isSameAs(first);
    }
  }

  @Test
  void aRollbackThatHangsHoldsNobodyUp() {
    try (var pool = new Pool(2, Duration.ofMillis(1))) {
      Seat first = pool.borrow(new Deadline());
      pool.expect(first);

      assertThat(pool.borrow(new Deadline())).isNotSameAs(first);
    }
  }
}
