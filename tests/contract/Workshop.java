package elekto.tools.contract;

import java.nio.file.Path;

/** The database of tests/fixtures/objects, which no test may change. */
final class Workshop {
  private Workshop() {}

  static Fixture on(Fixture shop) {
    Path script = Path.of("tests/fixtures/objects", shop.pick("sqlserver.sql", "postgres.sql"));
    return shop.shared("objects", made -> made.run(script));
  }
}
