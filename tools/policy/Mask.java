package elekto.tools.policy;

import elekto.tools.catalog.ObjectName;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The masked columns that a value comes from, in the order in which they were met. */
record Mask(Set<Origin> origins) {
  static final Mask NONE = new Mask(Set.of());

  record Origin(ObjectName relation, String column) {
    @Override
    public String toString() {
      return relation + "." + column;
    }
  }

  static Mask of(ObjectName relation, String column) {
    return new Mask(Set.of(new Origin(relation, column)));
  }

  static Mask ofAll(Stream<Mask> masks) {
    var all = new LinkedHashSet<Origin>();
    masks.forEach(mask -> all.addAll(mask.origins));
    return new Mask(all);
  }

  boolean isNone() {
    return origins.isEmpty();
  }

  Mask or(Mask other) {
    if (origins.containsAll(other.origins)) {
      return this;
    }
    return isNone() ? other : ofAll(Stream.of(this, other));
  }

  /** One of its columns, for a message. */
  Origin first() {
    return origins.iterator().next();
  }
}
