package elekto.tools.contract;

import static elekto.tools.support.JsonRows.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import elekto.tools.support.McpProcess;
import elekto.tools.support.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

class IndexHealthTest {
  private static Fixture indexed(Fixture shop) {
    return shop.shared(
        "indexed",
        db ->
            db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, a int, b int, c int, code int UNIQUE)",
                "CREATE TABLE child (id int PRIMARY KEY, t_id int REFERENCES t (id), code int REFERENCES t (code))",
                "CREATE TABLE vault (a int)",
                "CREATE INDEX vault_1 ON vault (a); CREATE INDEX vault_2 ON vault (a); CREATE INDEX child_code ON child (code)",
                "CREATE INDEX ab_1 ON t (a, b); CREATE INDEX ab_2 ON t (a, b); CREATE INDEX ba ON t (b, a)",
                "CREATE INDEX ab_desc ON t (a, b DESC); CREATE UNIQUE INDEX ab_unique ON t (a, b)",
                "CREATE INDEX ab_c ON t (a, b) INCLUDE (c)",
                "CREATE INDEX ab_some ON t (a, b) WHERE c > 1; CREATE INDEX ab_others ON t (a, b) WHERE c > 2",
                db.isPostgres() ? "CREATE INDEX ab_brin ON t USING brin (a, b)" : ""));
  }

  @EachEngine
  void aDuplicateIsTheSameInAllButName(Fixture shop) {
    JsonNode duplicates =
        indexed(shop).call("get_index_health").ok().json().get("duplicate_indexes");
    assertThat(fields(duplicates, "index_a", "index_b", "key_cols"))
        .containsExactly("ab_1 ab_2 a,b", "vault_1 vault_2 a");
  }

  @EachEngine
  void neverCallsAKeyUnusedNorTakesUnknownForNone(Fixture shop) {
    JsonNode health = indexed(shop).call("get_index_health").ok().json();
    if (indexed(shop).db().isBabelfish()) {
      assertThat(health.get("unused_indexes").isNull()).isTrue();
      assertThat(health.at("/visibility/unavailable").findValuesAsText("section"))
          .containsExactly("unused_indexes", "missing_index_suggestions");
      return;
    }
    assertThat(health.get("unused_indexes").findValuesAsText("index_name"))
        .contains("ab_1", "ba", "child_code")
        .allMatch(name -> name.matches("ab_(?!unique).*|ba|vault_.|child_code"));
    assertThat(health.get("unused_indexes").findValuesAsText("serves_foreign_key")).hasSize(1);
    assertThat(health.get("counters_since").asText()).isNotBlank();
  }

  @EachEngine
  void namesTheForeignKeysThatLackAnIndex(Fixture shop) {
    JsonNode report =
        indexed(shop).call("get_performance", "report", "missing_indexes").ok().json();
    assertThat(report.get("unindexed_foreign_keys").findValuesAsText("create"))
        .containsExactly(
            shop.pick(
                "CREATE INDEX IX_child_t_id ON dbo.child (t_id)",
                "CREATE INDEX ON public.child (t_id)"));
  }

  @EachEngine
  void pagesAndSaysSo(Fixture shop) {
    assertThat(indexed(shop).call("get_index_health", "limit", 1).ok().note())
        .contains("duplicate_indexes: showing 1 to 1 of 2", "offset=1");
    assertThat(
            indexed(shop)
                .call("get_index_health", "offset", 1)
                .json()
                .at("/duplicate_indexes/0/table_name")
                .asText())
        .isEqualTo("vault");
    assertThat(indexed(shop).call("get_index_health", "schema", "nowhere").code())
        .isEqualTo("not_found");
  }

  @Test
  void aHiddenTableIsInNoReport() {
    Fixture indexed = indexed(Fixture.shop(TestServer.POSTGRES));
    try (McpProcess mcp = indexed.launch("{\"blocked_tables\": \"vault,child\"}").connect()) {
      for (Reply reply :
          List.of(
              mcp.call("get_index_health"),
              mcp.call("get_performance", "report", "index_usage", "limit", 99),
              mcp.call("get_performance", "report", "missing_indexes"))) {
        assertThat(reply.ok().text()).doesNotContain("vault", "child");
      }
    }
  }

  @Test
  void addsUpAPartitionedIndexAndDoesNotWaitForALockedOne() throws Exception {
    Fixture made =
        Fixture.shop(TestServer.POSTGRES)
            .scratch(
                "CREATE TABLE p (k int, v int) PARTITION BY LIST (k)",
                "CREATE TABLE p1 PARTITION OF p FOR VALUES IN (1); CREATE TABLE p2 PARTITION OF p DEFAULT",
                "CREATE INDEX p_a ON p (v); CREATE INDEX p_b ON p (v)");
    assertThat(
            made.call("get_index_health")
                .ok()
                .json()
                .get("duplicate_indexes")
                .findValuesAsText("table_name"))
        .containsExactly("p");
    try (var locker = made.db().connect();
        var statement = locker.createStatement()) {
      locker.setAutoCommit(false);
      statement.execute("REINDEX TABLE p1");
      assertThat(
              made.call("get_performance", "report", "index_usage")
                  .ok()
                  .json()
                  .get("indexes")
                  .findValuesAsText("index"))
          .containsExactly("p_a", "p_b");
    }
  }
}
