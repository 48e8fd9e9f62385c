package elekto.tools.sql;

import java.util.Set;

/**
 * The only way for a caller's SQL to become something that a session runs. Each method throws a
 * {@code refused} failure with line, column, reason and hint. Parameter names come without the @.
 */
public final class Guard {
  private Guard() {}

  /** Accepts a text that only reads. */
  public static GuardedSql read(
      Dialect dialect, String sql, Set<String> parameterNames, FunctionLookup functions) {
    return read(new SqlText(dialect, sql), parameterNames, functions, false);
  }

  /** As {@link #read}, but lets AI_GENERATE_EMBEDDINGS call the database's embedding model. */
  public static GuardedSql readWithEmbeddings(
      Dialect dialect, String sql, Set<String> parameterNames, FunctionLookup functions) {
    return read(new SqlText(dialect, sql), parameterNames, functions, true);
  }

  /** Accepts changes to data and objects, and says which of them need consent. */
  public static WriteSql write(Dialect dialect, String sql, Set<String> parameterNames) {
    var tokens = new Tokens(new SqlText(dialect, sql), parameterNames);
    var findings = new WriteFindings();
    if (tokens.isTsql()) {
      new TsqlWriteScan(tokens, findings).scan();
    } else {
      if (!parameterNames.isEmpty()) {
        Placeholders.refuseNumbered(tokens);
      }
      new PostgresWriteScan(tokens, findings).scan();
    }
    return new WriteSql(tokens, parameterNames, findings);
  }

  private static GuardedSql read(
      SqlText text, Set<String> parameterNames, FunctionLookup functions, boolean embeddings) {
    var tokens = new Tokens(text, parameterNames);
    Statement tree = new Parser(tokens).read();
    if (tokens.isTsql()) {
      tree.find(Expr.Call.class).forEach(call -> checkTsqlCall(text, call, embeddings));
    } else {
      Placeholders.refuseNumbered(tokens);
      var known = new KnownFunctions(functions);
      new PostgresFunctionCheck(text, known).check(tree);
      new StoredCodeCheck(text, functions, known).check(tree);
    }
    return new GuardedSql(tokens, parameterNames, tree);
  }

  /** SQL Server keeps a user's functions from writing, so only built-in ones need a look. */
  private static void checkTsqlCall(SqlText text, Expr.Call call, boolean embeddings) {
    String name = call.name().last();
    if (FunctionLists.readsFiles(name)) {
      throw text.refuse(
          call.at(),
          name + " reads files outside the database.",
          "Query tables and system views instead.");
    }
    if (FunctionLists.isPostgresUnderBabelfish(call.name())) {
      throw text.refuse(
          call.at(),
          name + " is a PostgreSQL function that does more than read.",
          Refusals.ONLY_READS);
    }
    boolean allowed = embeddings && name.equalsIgnoreCase("AI_GENERATE_EMBEDDINGS");
    if (call.name().size() == 1 && FunctionLists.callsModel(name) && !allowed) {
      throw text.refuse(
          call.at(),
          name + " sends data to a service outside the database.",
          "For embeddings, use the vector toolset.");
    }
  }
}
