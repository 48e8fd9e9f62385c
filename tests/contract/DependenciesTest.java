package elekto.tools.contract;

import static elekto.tools.support.JsonRows.row;
import static elekto.tools.support.JsonRows.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import elekto.tools.support.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  @EachEngine
  void listsKeysAndReferencesFromUserToUsed(Fixture shop) {
    JsonNode edges = shop.call("get_dependency_graph", "schema", "sales").ok().json();
    assertThat(rows(edges, "dependency_kind", "from_object", "from_type", "to_object", "to_type"))
        .containsExactlyInAnyOrder(
            "FOREIGN_KEY orders TABLE customers TABLE",
            "FOREIGN_KEY order_lines TABLE orders TABLE",
            "FOREIGN_KEY shipments TABLE order_lines TABLE",
            "SQL_EXPRESSION customer_totals VIEW customers USER_TABLE",
            "SQL_EXPRESSION customer_totals VIEW orders USER_TABLE",
            "SQL_EXPRESSION big_spenders VIEW customer_totals VIEW",
            "SQL_EXPRESSION close_order SQL_STORED_PROCEDURE orders USER_TABLE");
    boolean isRecorded = !shop.isPostgres() && !shop.db().isBabelfish();
    assertThat(row(edges, "from_object", "close_order").path("inferred").asText())
        .isEqualTo(isRecorded ? "" : "text");
  }

  @EachEngine
  void narrowsToWhatIsNearAnObject(Fixture shop) {
    assertThat(
            rows(shop.call("get_dependency_graph", "object", "shipments").ok().json(), "to_object"))
        .containsExactly("order_lines");
    assertThat(
            rows(
                shop.call("get_dependency_graph", "object", "shipments", "depth", 2).ok().json(),
                "to_object"))
        .containsExactly("order_lines", "orders");
    assertThat(shop.call("get_dependency_graph", "depth", 2).code()).isEqualTo("bad_argument");
    assertThat(
            rows(
                Workshop.on(shop).call("get_dependency_graph", "object", "doubled").ok().json(),
                "from_object"))
        .containsExactly("moves");
  }

  @EachEngine
  void findsAllThatAColumnHoldsUp(Fixture shop) {
    Fixture db = Workshop.on(shop);
    Reply direct = db.call("get_table_usage", "table", "parts", "column", "PRICE").ok();
    assertThat(rows(direct.json().get("sql_module_usage"), "referencing_object"))
        .filteredOn(name -> !name.equals("copy_price"))
        .containsExactlyInAnyOrder("priced", "price_of", "cheap", "by_text", "on_price");
    assertThat(rows(direct.json().get("sql_module_usage"), "referencing_object", "inferred"))
        .contains("cheap all_columns", "by_text dynamic_sql", "price_of text");
    assertThat(rows(direct.json().get("structure_usage"), "usage_type"))
        .containsExactlyInAnyOrder("DEFAULT", "CHECK", "COMPUTED_COLUMN", "INDEX", "INDEX");
    assertThat(direct.json().get("foreign_key_usage")).isEmpty();
    assertThat(direct.note()).contains("3 more", "depth=2");

    JsonNode deep =
        db.call("get_table_usage", "table", "parts", "column", "price", "depth", 5).ok().json();
    assertThat(rows(deep.get("sql_module_usage"), "referencing_object", "depth", "via"))
        .contains("priced_ids 2 app.priced", "report 2 app.price_of", "grossed 2 app.parts.gross");
  }

  @EachEngine
  void followsKeys(Fixture shop) {
    Fixture db = Workshop.on(shop);
    JsonNode usage = db.call("get_table_usage", "table", "app.parts", "depth", 2).ok().json();
    assertThat(usage.get("table")).hasToString("{\"schema\":\"app\",\"name\":\"parts\"}");
    assertThat(rows(usage.get("foreign_key_usage"), "usage_type", "referencing_object", "depth"))
        .containsExactlyInAnyOrder(
            "FOREIGN_KEY stock", "FOREIGN_KEY secrets", "FOREIGN_KEY moves 2");
    assertThat(
            row(usage.get("sql_module_usage"), "referencing_object", "named")
                .get("details")
                .isNull())
        .isTrue();
    assertThat(
            rows(
                db.call("get_table_usage", "table", "stock", "column", "part_id")
                    .ok()
                    .json()
                    .get("foreign_key_usage"),
                "details"))
        .singleElement()
        .asString()
        .startsWith("fk_stock_part");
    assertThat(db.call("get_table_usage", "table", "moves").ok().json().get("sql_module_usage"))
        .isEmpty();
    assertThat(
            rows(
                db.call("get_table_usage", "table", "years", "column", "day")
                    .ok()
                    .json()
                    .get("structure_usage"),
                "usage_type"))
        .containsExactly("PARTITION_KEY");
    assertThat(db.call("get_table_usage", "table", "parts", "column", "prize").text())
        .contains("not_found", "price");
  }

  @EachEngine
  void readsTsqlWithoutSemicolons(Fixture shop) {
    assumeFalse(shop.isPostgres(), "This is T-SQL");
    check(
        shop,
        "CREATE PROCEDURE %s AS %s",
        List.of(
            "UPDATE x SET c = 1 FROM t AS x",
            "UPDATE TOP (5) t SET c = 1",
            "DELETE t OUTPUT deleted.c",
            "INSERT t VALUES (1, 2)",
            "DELETE u OUTPUT deleted.id, 1 INTO t",
            "CREATE INDEX i ON t (c)",
            "INSERT INTO t (c) SELECT id FROM u",
            // Microsoft's server is tested under a collation that heeds case.
            "SELECT x.[%s] FROM u, [dbo].[t] x WITH (NOLOCK)"
                .formatted(shop.db().isBabelfish() ? "C" : "c"),
            "SELECT id FROM u WHERE EXISTS (SELECT 1 FROM t WHERE c = 1)",
            "SELECT d.c FROM (SELECT * FROM t) AS d",
            "WITH t AS (SELECT 1 AS c) SELECT c FROM t SELECT c FROM t",
            "SELECT 1 FROM u CROSS APPLY (SELECT t.c FROM t) AS a",
            "SELECT 1 FROM (u JOIN t ON u.id = t.c)",
            "DECLARE k CURSOR FOR SELECT c FROM t OPEN k",
            "DECLARE @s nvarchar(99) = N'SELECT c FROM ' + N't WHERE id = ''' + '1' + '''' EXEC sp_executesql @s"),
        List.of(
            "SELECT id FROM t SELECT c FROM u",
            "SELECT id FROM t WHERE id IN (SELECT c FROM u)",
            "SELECT u.c, t.id AS c2 FROM t JOIN u ON u.id = t.id",
            "SELECT id AS c, COUNT(*) FROM t GROUP BY id",
            "IF EXISTS (SELECT * FROM t) PRINT 'SELECT c FROM t'",
            "INSERT t (id) SELECT c FROM u",
            "WITH t AS (SELECT c FROM u) SELECT c FROM t",
            "DECLARE @c int SELECT @c = id FROM t -- c"));
  }

  @EachEngine
  void readsPlpgsql(Fixture shop) {
    assumeTrue(shop.isPostgres(), "This is PL/pgSQL");
    check(
        shop,
        "CREATE PROCEDURE %s() LANGUAGE plpgsql AS $body$ %s END $body$",
        List.of(
            "DECLARE v t.c%TYPE; BEGIN",
            "DECLARE r t%ROWTYPE; BEGIN r.c := 1;",
            "DECLARE r record; BEGIN FOR r IN SELECT * FROM t LOOP NULL; END LOOP;",
            "BEGIN INSERT INTO t (id) SELECT id FROM u ON CONFLICT (id) DO UPDATE SET c = 1;",
            "DECLARE v int; BEGIN INSERT INTO t (id) SELECT id FROM u RETURNING c INTO v;",
            "BEGIN DELETE FROM u USING t AS x WHERE x.c = u.id;",
            "BEGIN PERFORM 1 FROM u JOIN t USING (c);",
            "BEGIN PERFORM 1 FROM u NATURAL JOIN t;",
            "BEGIN PERFORM to_jsonb(x) FROM ONLY t x;",
            "BEGIN PERFORM 1 FROM t WHERE id IS DISTINCT FROM c AND ARRAY[1] <@ARRAY[1] FOR UPDATE;",
            "BEGIN PERFORM substring('a' FROM c) FROM public.\"t\";",
            "BEGIN WITH t AS (SELECT c FROM t) UPDATE u SET id = 1;",
            "BEGIN EXECUTE format($q$SELECT c FROM t WHERE id = %L$q$, 1);"),
        List.of(
            "BEGIN PERFORM id FROM t; PERFORM c FROM u;",
            "BEGIN PERFORM \"C\" FROM t;",
            "BEGIN UPDATE u SET c = (SELECT max(id) FROM t);",
            "BEGIN RAISE NOTICE 'SELECT c FROM t'; PERFORM count(*) FROM t;",
            "DECLARE v t.id%TYPE; BEGIN"));
  }

  @EachEngine
  void knowsPostgresTriggersPoliciesAndPartitions(Fixture shop) {
    assumeTrue(shop.isPostgres(), "These objects are PostgreSQL's");
    Fixture db =
        shop.scratch(
            """
            CREATE TABLE t (id int, c text, words tsvector) PARTITION BY LIST (id);
            CREATE TABLE t1 PARTITION OF t DEFAULT;
            CREATE VIEW of_partition AS SELECT c FROM t1;
            CREATE TABLE u (id int);
            CREATE POLICY guard ON u USING (EXISTS (SELECT 1 FROM t WHERE c = 'x'));
            CREATE STATISTICS both_columns ON id, c FROM t;
            CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
            CREATE FUNCTION batch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM c FROM added; RETURN NULL; END';
            CREATE TRIGGER by_column AFTER UPDATE OF c ON t FOR EACH ROW EXECUTE FUNCTION nothing();
            CREATE TRIGGER by_batch AFTER INSERT ON t REFERENCING NEW TABLE added EXECUTE FUNCTION batch();
            CREATE TRIGGER by_argument BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.simple', c);
            CREATE TRIGGER unrelated AFTER DELETE ON t EXECUTE FUNCTION nothing();
            CREATE TRIGGER unrelated AFTER DELETE ON u EXECUTE FUNCTION nothing();
            """);
    JsonNode usage = db.call("get_table_usage", "table", "t", "column", "c").ok().json();
    assertThat(rows(usage.get("sql_module_usage"), "referencing_object"))
        .containsExactlyInAnyOrder(
            "of_partition", "guard", "by_column", "by_batch", "batch", "by_argument");
    assertThat(rows(usage.get("structure_usage"), "details")).containsExactly("both_columns");
    assertThat(db.call("get_object", "name", "unrelated").text())
        .contains("ambiguous", "public.unrelated on u");
    assertThat(
            db.call("get_object", "name", "public.unrelated on u")
                .ok()
                .json()
                .get("table_name")
                .asText())
        .isEqualTo("u");
  }

  @Test
  void followsATableToItsHeirsAndToColumnsOfItsType() {
    Fixture db =
        Fixture.shop(TestServer.POSTGRES)
            .scratch(
                """
                CREATE TABLE t (a int, b int);
                CREATE TABLE heir () INHERITS (t);
                CREATE TABLE last_heir () INHERITS (heir);
                CREATE TABLE own (a int) INHERITS (t);
                CREATE VIEW of_a AS SELECT a FROM last_heir;
                CREATE VIEW of_b AS SELECT b FROM heir;
                CREATE TABLE log (old t[]);
                CREATE VIEW of_log AS SELECT old IS NULL AS x FROM log
                """);
    JsonNode column =
        db.call("get_table_usage", "table", "t", "column", "a", "depth", 9).ok().json();
    assertThat(rows(column.get("structure_usage"), "usage_type", "referencing_object", "via"))
        .containsExactly("CHILD_TABLE heir", "CHILD_TABLE last_heir public.heir.a");
    assertThat(rows(column.get("sql_module_usage"), "referencing_object")).containsExactly("of_a");
    JsonNode table = db.call("get_table_usage", "table", "t", "depth", 9).ok().json();
    assertThat(rows(table.get("structure_usage"), "usage_type", "referencing_object", "details"))
        .containsExactlyInAnyOrder(
            "CHILD_TABLE heir t",
            "CHILD_TABLE own t",
            "CHILD_TABLE last_heir heir",
            "ROW_TYPE log old");
    assertThat(rows(table.get("sql_module_usage"), "referencing_object"))
        .containsExactlyInAnyOrder("of_a", "of_b", "of_log");
  }

  /** Of procedures with these bodies, exactly the first list's use the column t.c. */
  private static void check(
      Fixture shop, String procedure, List<String> using, List<String> notUsing) {
    Fixture db =
        shop.scratch(
            "CREATE TABLE t (id int PRIMARY KEY, c int)", "CREATE TABLE u (id int, c int)");
    List<String> bodies = Stream.concat(using.stream(), notUsing.stream()).toList();
    db.db()
        .execute(
            bodies.stream()
                .map(body -> procedure.formatted("p" + bodies.indexOf(body), body))
                .toArray(String[]::new));
    JsonNode found =
        db.call("get_table_usage", "table", "t", "column", "c").ok().json().get("sql_module_usage");
    assertThat(rows(found, "referencing_object"))
        .map(name -> bodies.get(Integer.parseInt(name.substring(1))))
        .containsExactlyInAnyOrderElementsOf(using);
  }
}
