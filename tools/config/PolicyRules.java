package elekto.tools.config;

import java.util.List;

/** The policy's entries as they were written, wildcards included. */
public record PolicyRules(
    List<String> allowedSchemas, List<String> blockedTables, List<String> maskedColumns) {
  public static final PolicyRules NONE = new PolicyRules(List.of(), List.of(), List.of());

  public boolean isEmpty() {
    return allowedSchemas.isEmpty() && blockedTables.isEmpty() && maskedColumns.isEmpty();
  }
}
