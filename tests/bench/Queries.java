package elekto.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;

/** Warm queries of one row and of 5,000, and the memory that they leave in use. */
final class Queries {
  private static final String BARE = "bare JDBC";
  private static final String ONE_ROW = "SELECT * FROM events WHERE id = ";
  private static final String MANY_ROWS = "SELECT * FROM events WHERE id <= 5000";

  private Queries() {}

  static void run(Workbench bench) throws Exception {
    Report report = bench.report();
    for (Database database : bench.databases(Sample.ROWS_200000)) {
      try (var field = new Field(bench, database, "query");
          Connection bare = database.connect()) {
        Race one = field.enter(bench.race(1_000, 2_000), contender -> oneRow(contender).millis());
        one.enter(BARE, () -> read(bare, ONE_ROW + anyId()));
        report.compare("One row, ms", database, one.run(), Goal.times(0.5, "dbhub", "sqlagent"));

        Race sum = field.enter(bench.race(200, 500), contender -> aggregate(contender).millis());
        report.compare("One row through a function, ms", database, sum.run(), Goal.NONE);

        Race many = field.enter(bench.race(20, 60), contender -> manyRows(contender).millis());
        Goal goal = Goal.times(0.5);
        if (!database.server().isPostgres()) {
          many.enter(BARE, () -> read(bare, MANY_ROWS));
          goal = Goal.times(1.15, BARE);
        }
        report.compare("5,000 rows, ms", database, many.run(), goal);

        var memory = field.once(Running::residentMegabytes);
        report.compare("Resident memory after that, MB", database, memory, Goal.atMost(110));
      }
    }
  }

  /** The text differs each time, as an agent's does, so that no cache of statements helps. */
  static Reply oneRow(Running contender) throws IOException {
    int id = anyId();
    return contender.query(ONE_ROW + id).holding("event " + id);
  }

  /** On PostgreSQL the guard must also know what the function is. */
  private static Reply aggregate(Running contender) throws IOException {
    int id = anyId();
    String sql = "SELECT max(label) AS label FROM events WHERE id = " + id;
    return contender.query(sql).holding("event " + id);
  }

  static Reply manyRows(Running contender) throws IOException {
    return contender.query(MANY_ROWS).holding("event 5000");
  }

  private static int anyId() {
    return ThreadLocalRandom.current().nextInt(100_000, 200_000);
  }

  private static double read(Connection connection, String sql) throws SQLException {
    long start = System.nanoTime();
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          rows.getObject(column);
        }
      }
    }
    return Race.millisSince(start);
  }
}
