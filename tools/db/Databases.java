package elekto.tools.db;

import elekto.tools.call.Call;
import elekto.tools.call.Param;
import elekto.tools.config.Configuration;
import elekto.tools.config.ConnectionSettings;
import elekto.tools.sql.Dialect;
import elekto.tools.support.Code;
import elekto.tools.support.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Lends a call a session on the database that it names, and takes it back clean. */
public final class Databases implements AutoCloseable {
  /** A connection lost this soon was dead in the pool; one lost later was killed on purpose. */
  private static final long DEAD_ON_ARRIVAL_NANOS = Duration.ofSeconds(2).toNanos();

  private static final Duration WAIT_FOR_ROLLBACK = Duration.ofMillis(200);

  private final Configuration configuration;
  private final Function<Dialect, Engine> engines;
  private final Watchdog watchdog = new Watchdog();
  private final Map<String, Pool> pools = new ConcurrentHashMap<>();
  private final Map<DatabaseName, Database> databases = new ConcurrentHashMap<>();

  public Databases(Configuration configuration, Function<Dialect, Engine> engines) {
    this.configuration = configuration;
    this.engines = engines;
  }

  public List<ConnectionSettings> connections() {
    return configuration.connections();
  }

  /** The database of the call's {@code database} argument. Does not connect. */
  public Database find(Call call) {
    return find(call, call.get(Param.DATABASE));
  }

  public Database find(Call call, String typed) {
    DatabaseName name = DatabaseName.resolve(typed, connections());
    ConnectionSettings settings = name.connection();
    Database database = databases.get(name);
    if (database == null) {
      database = new Database(settings, name.other(), engines.apply(settings.target().dialect()));
    }
    call.trail().addConnection(database.name());
    call.limitBytes(settings.limits().maxResultBytes());
    if (!call.deadline().isSet()) {
      call.deadline().allow(settings.limits().defaultTimeoutSeconds());
    }
    return database;
  }

  /**
   * Does work in a transaction that is rolled back. The work is run a second time if its connection
   * proves to have died in the pool, so it must begin afresh.
   */
  public <T> T read(Call call, Function<Session, T> work) {
    return read(call, find(call), work);
  }

  public <T> T read(Call call, Database database, Function<Session, T> work) {
    return lend(call, database, false, work);
  }

  /** Does work, once, on a connection of its own, which is closed afterwards. It must commit. */
  public <T> T write(Call call, Database database, Function<Session, T> work) {
    return lend(call, database, true, work);
  }

  private Pool pool(Database database) {
    ConnectionSettings settings = database.settings();
    return pools.computeIfAbsent(
        settings.name(), name -> new Pool(settings.limits().poolSize(), WAIT_FOR_ROLLBACK));
  }

  private <T> T lend(Call call, Database wanted, boolean writing, Function<Session, T> work) {
    call.tidy();
    Pool pool = pool(wanted);
    Seat seat = pool.borrow(call.deadline());
    Seat.Open open;
    try {
      call.deadline().check();
      var target = writing ? wanted.writeTarget : wanted.readTarget;
      open = seat.connect(wanted.engine, target, writing, call.deadline());
    } catch (RuntimeException | Error e) {
      pool.giveBack(seat);
      throw e;
    }
    // Remembered only once it has answered, so that misspelt names do not pile up.
    Database database = databases.computeIfAbsent(DatabaseName.of(wanted), name -> wanted);

    long started = System.nanoTime();
    var stopper = new Stopper(open, call.deadline());
    var session = new Session(database, open, call, stopper);
    watchdog.watch(stopper);
    boolean tidiesNow = true;
    try {
      T result = work.apply(session);
      tidiesNow = writing;
      return result;
    } catch (Failure failure) {
      boolean wasDead = open.unproven() && System.nanoTime() - started < DEAD_ON_ARRIVAL_NANOS;
      if (failure.code() != Code.CONNECTION || !wasDead) {
        throw failure;
      }
      session.discardConnection();
    } finally {
      pool.expect(seat);
      call.tidyLater(() -> takeBack(pool, seat, session, stopper, writing));
      if (tidiesNow) {
        call.tidy();
      }
    }
    return lend(call, database, writing, work);
  }

  private void takeBack(Pool pool, Seat seat, Session session, Stopper stopper, boolean wrote) {
    boolean clean = false;
    stopper.windUp();
    try {
      clean = session.end();
    } finally {
      watchdog.release(stopper);
      if (!stopper.finishUntouched() || !clean || wrote) {
        seat.disconnect();
      }
      pool.giveBack(seat);
    }
  }

  @Override
  public void close() {
    pools.values().forEach(Pool::close);
  }
}
