package elekto.tools.contract;

import static elekto.tools.support.JsonRows.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import elekto.tools.support.McpProcess;
import org.junit.jupiter.api.Test;

/** What PostgreSQL 17 and 18 added to the catalog. */
class NewestPostgresTest {
  private static Fixture newest() {
    Fixture shop = Fixture.shop(TestServer.POSTGRES);
    assumeFalse(shop.db().isPostgresBefore(18), "The PostgreSQL server is older than 18");
    return shop.shared(
        "newest",
        db ->
            db.execute(
                """
                CREATE TABLE t (id int NOT NULL, late int, secret text, hint text GENERATED ALWAYS AS (left(secret, 3)) VIRTUAL);
                INSERT INTO t VALUES (1, NULL, 'marker');
                ALTER TABLE t ADD NOT NULL late NOT VALID;
                CREATE TABLE rates (id int4range, valid daterange, PRIMARY KEY (id, valid WITHOUT OVERLAPS));
                CREATE TABLE stays (rate int4range, nights daterange, FOREIGN KEY (rate, PERIOD nights) REFERENCES rates);
                INSERT INTO rates VALUES ('[1,2)', '[2025-01-01,2025-02-01)'), ('[1,2)', '[2025-02-01,2025-03-01)');
                INSERT INTO stays VALUES ('[1,2)', '[2025-01-30,2025-02-03)')
                """));
  }

  @Test
  void unvalidatedNotNullIsNullableAndAVirtualColumnIsNotPersisted() {
    JsonNode table = newest().call("get_table_schema", "table", "t").ok().json();
    assertThat(rows(table.get("columns"), "is_nullable", "is_computed", "is_persisted"))
        .containsExactly(
            "false false false", "true false false", "true false false", "true true false");
    assertThat(table.get("checks")).isEmpty();
    assertThat(newest().call("get_schema").ok().text()).contains("id integer, late integer?");
  }

  @Test
  void constraintThatIsNotEnforcedIsDisabled() {
    Fixture db =
        newest()
            .scratch(
                """
                CREATE TABLE loose (id int PRIMARY KEY, up int REFERENCES loose NOT ENFORCED,
                                    CHECK (id > 0) NOT ENFORCED)
                """);
    JsonNode table = db.call("get_table_schema", "table", "loose").ok().json();
    assertThat(rows(table.get("checks"), "state")).containsExactly("disabled");
    assertThat(rows(table.get("foreign_keys"), "state")).containsExactly("disabled");
  }

  @Test
  void virtualColumnOfAMaskedOneIsMasked() {
    try (McpProcess mcp = newest().launch("{\"masked_columns\": \"t.secret\"}").connect()) {
      assertThat(mcp.call("run_query", "sql", "SELECT hint FROM t").ok().text())
          .contains("[[\"[MASKED]\"]]");
    }
  }

  @Test
  void keyWithAPeriodJoinsWhereItOverlaps() {
    JsonNode path = newest().call("find_join_path", "tables", "stays,rates").ok().json();
    assertThat(newest().rows("SELECT count(*) " + path.get("from").asText())).hasToString("[[2]]");
    assertThat(path.toString()).contains("many-to-many", "multiplies rows");
  }

  @Test
  void maintainIsNotReadOnly() {
    TestDatabase.Login login = newest().db().newLogin();
    try (McpProcess mcp = newest().launch(login).connect()) {
      String readOnly = "/write_access/read_only";
      assertThat(mcp.call("check_permissions").json().at(readOnly)).hasToString("true");
      newest().db().execute("GRANT MAINTAIN ON t TO " + login.name());
      assertThat(mcp.call("check_permissions").json().at(readOnly)).hasToString("false");
    }
  }
}
