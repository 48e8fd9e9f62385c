package elekto.tools.db;

import elekto.tools.config.ConnectionSettings;
import elekto.tools.config.Target;
import elekto.tools.sql.FunctionFacts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One database reached through a configured connection, and what is remembered about it. */
public final class Database {
  final Engine engine;
  final QueryFiles queries;
  final Target readTarget;
  final Target writeTarget;
  final SchemaCache cache = new SchemaCache();
  final Map<String, Boolean> features = new ConcurrentHashMap<>();
  final Map<List<CodeLookup.Version>, List<FunctionFacts>> functions = new ConcurrentHashMap<>();
  volatile CodeLookup.Answers answers = new CodeLookup.Answers(null);
  private final String name;
  private final ConnectionSettings settings;

  /** The connection's own database if {@code other} is empty, else that one on its server. */
  Database(ConnectionSettings settings, String other, Engine engine) {
    this.settings = settings;
    this.engine = engine;
    queries = new QueryFiles(engine);
    boolean own = other.isEmpty();
    name = own ? settings.name() : settings.name() + "/" + other;
    readTarget = own ? settings.readTarget() : settings.readTarget().withDatabase(other);
    writeTarget = own ? settings.target() : settings.target().withDatabase(other);
  }

  /** What a caller passes as {@code database} to reach it. */
  public String name() {
    return name;
  }

  public ConnectionSettings settings() {
    return settings;
  }

  public Engine engine() {
    return engine;
  }
}
