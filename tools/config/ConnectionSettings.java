package elekto.tools.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One configured connection.
 *
 * @param readTarget the login for everything but writes; {@code target} unless a weaker one is set
 * @param source the file or variable that it came from, in words for a person
 */
public record ConnectionSettings(
    String name,
    Target target,
    Target readTarget,
    @Nullable String description,
    Limits limits,
    PolicyRules policy,
    boolean allowDatabaseSwitch,
    boolean allowWrite,
    Path dictionaryFile,
    String source) {

  /** These settings, under the given policy if they have none of their own. */
  public ConnectionSettings orUnder(PolicyRules rules) {
    return rules.isEmpty() || !policy.isEmpty()
        ? this
        : new ConnectionSettings(
            name,
            target,
            readTarget,
            description,
            limits,
            rules,
            false,
            false,
            dictionaryFile,
            source);
  }
}
