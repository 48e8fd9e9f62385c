package elekto.tools.support;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Looks into an answer's list of objects. */
public final class JsonRows {
  private JsonRows() {}

  /** Some fields of each object, with spaces between them. */
  public static List<String> fields(JsonNode list, String... names) {
    return list.valueStream().map(row -> line(row, names)).toList();
  }

  /** The same, but a field that is absent or null is left out. */
  public static List<String> rows(JsonNode list, String... names) {
    return list.valueStream()
        .map(row -> line(row, Arrays.stream(names).filter(row::hasNonNull).toArray(String[]::new)))
        .toList();
  }

  public static String line(JsonNode row, String... names) {
    return Arrays.stream(names)
        .map(name -> row.required(name).asText())
        .collect(Collectors.joining(" "));
  }

  /** The first object whose field has this text. */
  public static JsonNode row(JsonNode list, String name, String value) {
    return list.valueStream()
        .filter(row -> row.path(name).asText().equals(value))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + " " + value + " in " + list));
  }

  public static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
