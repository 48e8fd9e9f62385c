package elekto.tools.db;

import elekto.tools.call.Deadline;
import elekto.tools.support.Code;
import elekto.tools.support.Failure;
import java.time.Duration;
import java.util.HashSet;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;

/** The seats of one configured connection, which also limit its concurrent calls. */
final class Pool implements AutoCloseable {
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);

  private final GenericObjectPool<Seat> seats;
  private final Duration waitForRollback;
  private final Set<Seat> rollingBack = new HashSet<>();

  private static final class Seats extends BasePooledObjectFactory<Seat> {
    @Override
    public Seat create() {
      return new Seat();
    }

    @Override
    public PooledObject<Seat> wrap(Seat seat) {
      return new DefaultPooledObject<>(seat);
    }

    @Override
    public void destroyObject(PooledObject<Seat> seat) {
      seat.getObject().disconnect();
    }
  }

  Pool(int size, Duration waitForRollback) {
    this.waitForRollback = waitForRollback;
    var config = new GenericObjectPoolConfig<Seat>();
    config.setMaxTotal(size);
    config.setMaxIdle(size);
    config.setFairness(true);
    config.setJmxEnabled(false);
    config.setMinEvictableIdleDuration(LONGEST_IDLE);
    config.setTimeBetweenEvictionRuns(Duration.ofMinutes(1));
    seats = new GenericObjectPool<>(new Seats(), config);
  }

  /** Says that the seat's call is over but for its rollback. */
  synchronized void expect(Seat seat) {
    rollingBack.add(seat);
  }

  synchronized void giveBack(Seat seat) {
    rollingBack.remove(seat);
    notifyAll();
    seat.markUsed();
    seats.returnObject(seat);
  }

  Seat borrow(Deadline deadline) {
    try {
      if (seats.getNumActive() < seats.getMaxTotal()) {
        awaitRollback();
      }
      return seats.borrowObject(deadline.remaining());
    } catch (NoSuchElementException e) {
      throw new Failure(
          Code.TIMEOUT,
          "All " + seats.getMaxTotal() + " connections stayed busy for the whole time allowed.",
          "Try again once the running calls end, or raise pool_size.");
    } catch (Exception e) {
      throw new Failure(Code.CONNECTION, "The server is shutting down.");
    }
  }

  /** An answer leaves before its rollback, which the next call waits for rather than sign in. */
  private synchronized void awaitRollback() throws InterruptedException {
    long end = System.nanoTime() + waitForRollback.toNanos();
    while (!rollingBack.isEmpty() && seats.getNumIdle() == 0 && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  @Override
  public void close() {
    seats.close();
  }
}
