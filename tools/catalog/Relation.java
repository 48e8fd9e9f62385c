package elekto.tools.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, with all that is declared on it.
 *
 * @param partitionOf the id of the table that this is a partition of, where partitions are tables
 * @param properties extended properties; a PostgreSQL comment is the one named MS_Description
 * @param foreignKeys the keys that this table declares
 * @param incomingKeys the keys that point at this table, its own among them
 */
public record Relation(
    long id,
    ObjectName name,
    RelationKind kind,
    @Nullable Long partitionOf,
    Map<String, String> properties,
    List<Column> columns,
    List<Index> indexes,
    List<ForeignKey> foreignKeys,
    List<ForeignKey> incomingKeys,
    List<Check> checks) {

  public static final String DESCRIPTION = "MS_Description";

  public @Nullable String description() {
    return properties.get(DESCRIPTION);
  }

  /** The primary key's columns in key order; none if there is no such key, or it is disabled. */
  public List<String> primaryKey() {
    return indexes.stream()
        .filter(index -> index.isPrimaryKey() && !index.isDisabled())
        .findFirst()
        .map(Index::keyNames)
        .orElse(List.of());
  }

  /** Whether no two rows can agree on all of these columns. */
  public boolean isUniqueOn(List<String> columnNames) {
    return indexes.stream()
        .anyMatch(index -> index.enforcesUniqueness() && columnNames.containsAll(index.keyNames()));
  }

  /** Whether an index over all the rows begins with these columns, in any order. */
  public boolean hasIndexOn(List<String> columnNames) {
    return indexes.stream().anyMatch(index -> !index.isFiltered() && index.beginsWith(columnNames));
  }

  /** The column that a caller means, or a failure with the nearest ones. */
  public Column column(String typed) {
    return Names.pick(typed, columns, Column::name, "column", " in " + name);
  }
}
