package elekto.tools.contract;

import static elekto.tools.support.JsonRows.row;
import static elekto.tools.support.JsonRows.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import elekto.tools.support.Reply;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class DefinitionsTest {
  @EachEngine
  void countsLinesJoinsAndReferencesOutsideCommentsAndStrings(Fixture shop) {
    Fixture db = Workshop.on(shop);
    JsonNode listed = db.call("list_procedures", "schema", "app").ok().json();
    assertThat(rows(listed, "procedure_name"))
        .containsExactly("by_text", "peek", "report", "restock");
    JsonNode restock = row(listed, "procedure_name", "restock");
    assertThat(restock.fieldNames())
        .toIterable()
        .containsSubsequence(
            "schema_name",
            "procedure_name",
            "create_date",
            "modify_date",
            "definition_visible",
            "line_count",
            "join_count",
            "referenced_object_count");
    assertThat(restock.get("join_count").asInt()).isEqualTo(1);
    assertThat(restock.get("referenced_object_count").asInt()).isEqualTo(2);
    assertThat(restock.get("line_count").asInt()).isEqualTo(db.pick(5, 8));
  }

  @EachEngine
  void tellsTheTypesOfFunctionApart(Fixture shop) {
    assertThat(
            rows(
                Workshop.on(shop).call("list_functions").ok().json(),
                "function_name",
                "function_type"))
        .contains("price_of scalar", "cheap inline_table", "digits multi_statement_table");
  }

  @EachEngine
  void givesAViewWithItsColumns(Fixture shop) {
    JsonNode view =
        shop.call("get_view_definition", "view", "[sales].[Customer_Totals]").ok().json();
    JsonNode definition = view.get("definition").get(0);
    assertThat(definition.fieldNames())
        .toIterable()
        .containsExactly(
            "schema_name",
            "object_name",
            "object_type",
            "definition",
            "definition_visible",
            "create_date",
            "modify_date");
    assertThat(definition.get("object_type").asText()).isEqualTo("VIEW");
    assertThat(definition.get("definition").asText())
        .contains("CREATE VIEW sales.customer_totals", "GROUP BY");
    assertThat(rows(view.get("columns"), "column_name")).containsExactly("id", "name", "spent");

    Reply missing = shop.call("get_procedure_definition", "procedure", "close_ordr");
    assertThat(missing.code()).isEqualTo("not_found");
    assertThat(missing.text()).contains("sales.close_order");
    assertThat(shop.call("get_function_definition", "function", "close_order").code())
        .isEqualTo("not_found");
  }

  @EachEngine
  void givesEveryOverloadOrTheOneWhoseSignatureIsNamed(Fixture shop) {
    assumeTrue(shop.isPostgres(), "SQL Server has no overloads");
    Fixture db = Workshop.on(shop);
    assertThat(
            rows(
                db.call("get_function_definition", "function", "doubled").ok().json(), "signature"))
        .containsExactly("(integer)", "(text, text)");
    assertThat(db.call("get_function_definition", "function", "app.doubled(integer)").ok().text())
        .contains("n * 2")
        .doesNotContain("glue");
    assertThat(db.call("get_function_definition", "function", "total").ok().text())
        .contains("CREATE AGGREGATE app.total", "int4pl");
    JsonNode both = db.call("get_object", "name", "doubled").ok().json();
    assertThat(both.get("definition").asText()).contains("n * 2", "glue");
    assertThat(rows(both.get("overloads").get(1).get("parameters"), "name", "default_value"))
        .containsExactly("t", "glue '-'::text");
  }

  @EachEngine
  void givesALongTextWholeAndPagesAVeryLongOne(Fixture shop) {
    String medium = comments(20_000);
    String huge = comments(300_000);
    Fixture db =
        shop.scratch(
            "CREATE TABLE t (a int)",
            procedure(shop, "medium", medium),
            procedure(shop, "huge", huge));
    Reply whole = db.call("get_procedure_definition", "procedure", "medium").ok();
    assertThat(whole.json().get(0).get("definition").asText()).contains(medium);
    assertThat(whole.note()).isEmpty();
    assertThat(db.call("get_object", "name", "medium").ok().json().get("definition").asText())
        .contains(medium);

    for (String[] tool :
        new String[][] {{"get_procedure_definition", "procedure"}, {"get_object", "name"}}) {
      var joined = new StringBuilder();
      JsonNode part;
      do {
        Reply reply = db.call(tool[0], tool[1], "huge", "offset", joined.length()).ok();
        part = reply.json().isArray() ? reply.json().get(0) : reply.json();
        joined.append(part.get("definition").asText());
        assertThat(reply.text().length()).isLessThanOrEqualTo(30_000);
        assertThat(reply.note().contains("offset=" + joined.length()))
            .isEqualTo(part.has("next_offset"));
      } while (part.has("next_offset"));
      assertThat(joined.indexOf(huge)).isPositive();
      assertThat(joined.length()).isEqualTo(part.get("definition_length").asInt());
    }
    assertThat(db.call("get_procedure_definition", "procedure", "huge", "offset", 900_000).code())
        .isEqualTo("bad_argument");
    assertThat(
            rows(
                db.call("get_table_usage", "table", "t", "column", "a")
                    .ok()
                    .json()
                    .get("sql_module_usage"),
                "referencing_object"))
        .containsExactly("huge", "medium");

    db.db().execute("DROP PROCEDURE medium", procedure(shop, "medium", "-- changed"));
    assertThat(db.call("get_procedure_definition", "procedure", "medium").ok().text())
        .contains("-- changed");
  }

  @EachEngine
  void saysThatAnEncryptedTextIsHidden(Fixture shop) {
    assumeFalse(shop.isPostgres(), "PostgreSQL has no encrypted modules");
    shop.skipOnBabelfish("encrypted modules");
    Fixture db = shop.scratch("CREATE PROCEDURE dbo.sealed WITH ENCRYPTION AS SELECT 1");
    JsonNode definition =
        db.call("get_procedure_definition", "procedure", "sealed").ok().json().get(0);
    assertThat(definition.get("definition_visible").asBoolean()).isFalse();
    assertThat(definition.get("definition_hint").asText()).contains("ENCRYPTION");
    assertThat(db.call("list_procedures").ok().json().get(0).get("line_count").isNull()).isTrue();
  }

  private static String procedure(Fixture shop, String name, String comments) {
    return shop.pick(
            "CREATE PROCEDURE %s AS\n%s\nSELECT a FROM t",
            "CREATE PROCEDURE %s() LANGUAGE sql AS $$\n%s\nSELECT a FROM t $$")
        .formatted(name, comments);
  }

  private static String comments(int characters) {
    return IntStream.range(0, characters / 50)
        .mapToObj(n -> "--\t\"%05d\" é 😀 \\ ".formatted(n) + "x".repeat(31))
        .collect(Collectors.joining("\n"));
  }
}
