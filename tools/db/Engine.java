package elekto.tools.db;

import elekto.tools.access.Gap;
import elekto.tools.access.Need;
import elekto.tools.catalog.ColumnType;
import elekto.tools.config.Target;
import elekto.tools.data.SelectSyntax;
import elekto.tools.rows.RowLimits;
import elekto.tools.sql.CheckedSql;
import elekto.tools.sql.Dialect;
import elekto.tools.support.Code;
import elekto.tools.support.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;

/**
 * All that differs between database engines, but for the named queries, which are .sql files beside
 * the implementing class.
 */
public interface Engine {
  Dialect dialect();

  /** Readies a new connection, so that nothing it does is kept unless it is committed. */
  Link link(Connection connection, Target target, boolean forWriting) throws SQLException;

  /** A type from the columns of the query {@code catalog/columns}. */
  ColumnType type(TypeFacts facts);

  /** The name that statements know an index by, given the one in the catalog and in plans. */
  default String indexName(Session session, String table, String stored) {
    return stored;
  }

  /** What the server said, as a {@code permission}, {@code connection} or {@code sql} failure. */
  Failure failure(SQLException error);

  /** How query_table and get_data_profile write their SQL. */
  default SelectSyntax selects() {
    throw new Failure(Code.UNSUPPORTED, "This engine cannot do that.", "Use run_query.");
  }

  /**
   * What the login cannot see: at least all that bears on these needs, in the order to grant it.
   */
  default List<Gap> gaps(Session session, Set<Need> needs) {
    return List.of();
  }

  /**
   * SQL for how far a vector column's value is from the JSON array in the parameter {@code @name}.
   */
  default String vectorDistance(VectorDistance distance, String name) {
    throw new Failure(Code.UNSUPPORTED, "This engine has no vectors.");
  }

  /** The engine's side of one open connection. */
  interface Link {
    static Failure leftOpen() {
      return new Failure(
          Code.REFUSED,
          "The command left a transaction open, so all of it was rolled back.",
          "Leave BEGIN TRANSACTION out: the whole command runs in one transaction already.");
    }

    /** Sends checked SQL with its values bound. */
    Results send(Session session, CheckedSql sql, Parameters parameters, RowLimits limits)
        throws SQLException;

    /** For {@link Reader#explain}. */
    default PlanText explain(Session session, Reader.Approved read, boolean actual)
        throws SQLException {
      throw new Failure(Code.UNSUPPORTED, "This engine gives no plans.");
    }

    /** Asks the server to stop the running statement. Called from another thread. */
    void cancel(Statement running) throws SQLException;

    /**
     * Checks, on a link for writing, that the transaction is as it began and could be committed.
     *
     * @throws Failure if the statements left one of their own open, or ended ours
     */
    void checkTransaction(Session session) throws SQLException;

    void commit() throws SQLException;

    /** Rolls back, and drops whatever else a call may have left in the session. */
    void reset() throws SQLException;

    /** Closes whatever it has opened besides its connection. */
    default void close() {}
  }
}
