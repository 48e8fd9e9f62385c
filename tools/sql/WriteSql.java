package elekto.tools.sql;

import java.util.List;
import java.util.Set;

/** Statements that may change data and objects, but nothing that is always forbidden. */
public final class WriteSql extends CheckedSql {
  private final List<String> destructive;
  private final int returningStatements;
  private final boolean setsSequence;

  WriteSql(Tokens tokens, Set<String> parameterNames, WriteFindings findings) {
    super(tokens, parameterNames, findings.tables());
    this.destructive = List.copyOf(findings.destructive());
    this.setsSequence = findings.setsSequence;
    this.returningStatements = ReturningClauses.count(tokens);
  }

  /** How many statements return their changed rows, for which the drivers then give no count. */
  public int returningStatements() {
    return returningStatements;
  }

  /** Whether it calls setval, which no rollback undoes. */
  public boolean setsSequence() {
    return setsSequence;
  }

  /** A plain phrase for each statement that needs consent. */
  public List<String> destructive() {
    return destructive;
  }
}
