package elekto.tools.catalog;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Whether the rows can be relied on to obey a constraint. */
public enum ConstraintState {
  IN_FORCE,
  /** New rows are checked, but those that were there before may break it. */
  UNTRUSTED,
  DISABLED;

  /** The word for it in answers, which say nothing of a constraint that is in force. */
  public @Nullable String label() {
    return this == IN_FORCE ? null : name().toLowerCase(Locale.ROOT);
  }
}
