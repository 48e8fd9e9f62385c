package elekto.tools.contract;

import static org.assertj.core.api.Assertions.assertThat;

import elekto.tools.support.Reply;
import elekto.tools.support.TokenCount;
import java.util.List;
import org.junit.jupiter.api.Test;

class GetSchemaTest {
  @EachEngine
  void givesTypesKeysReferencesAndComments(Fixture shop) {
    String text =
        shop.call("get_schema").ok().text().replace("integer", "int").replace("numeric", "decimal");
    assertThat(text)
        .contains(
            ": id int PK, customer_id int →customers(id), total decimal(12,2) /* Gross, in euros */,"
                + " status varchar(20), ordered_at "
                + shop.pick("datetime2(3)?", "timestamp(3)?"),
            "/* People who buy */",
            "email varchar(200) unique",
            "manager_id int? →employees(id)",
            "PK(order_id,line_no)",
            "(order_id,line_no) →order_lines",
            "sales.customer_totals (view)",
            shop.pick("sales.[order details]", "sales.\"order details\""));
  }

  @EachEngine
  void countsRows(Fixture shop) {
    assertThat(shop.call("get_schema", "tables", "numbers").text()).contains("(~1000 rows)");
  }

  @Test
  void countsTheRowsOfHeirsAsAQueryWould() {
    Fixture db =
        Fixture.shop(TestServer.POSTGRES)
            .scratch(
                "CREATE TABLE base (n int)",
                "CREATE TABLE a () INHERITS (base); CREATE TABLE b () INHERITS (base)",
                "CREATE TABLE both_ways () INHERITS (a, b)",
                "INSERT INTO base VALUES (0); INSERT INTO both_ways SELECT generate_series(1, 6)",
                "ANALYZE base, a, b, both_ways");
    assertThat(db.call("get_schema", "tables", "base").text()).contains("(~7 rows)");
    assertThat(db.call("list_tables", "name_pattern", "base").text())
        .contains("\"row_count_approx\":1,");
  }

  @EachEngine
  void takesNamesAsPeopleTypeThem(Fixture shop) {
    for (String name :
        List.of(
            "ORDERS",
            "[sales].[order details]",
            "\"sales\" . \"order details\"",
            "sales.order details",
            "REGIÃO",
            "dot.ted",
            "sales.dot.ted",
            "sales.[dot.ted]",
            "[odd]]name]",
            "hr.person")) {
      assertThat(shop.call("get_schema", "tables", List.of(name)).ok().text().lines())
          .as(name)
          .hasSize(2);
    }
    assertThat(shop.call("get_schema", "tables", "person", "schema", "HR").text())
        .contains("badge")
        .doesNotContain("discount");
  }

  @EachEngine
  void neverGuessesAName(Fixture shop) {
    Reply twice = shop.call("get_schema", "tables", "person");
    assertThat(twice.code()).isEqualTo("ambiguous");
    assertThat(twice.text()).contains("hr.person", "sales.person");
    Reply misspelt = shop.call("get_schema", "tables", "orders, custmers");
    assertThat(misspelt.code()).isEqualTo("not_found");
    assertThat(misspelt.json().get("hint").asText()).contains("sales.customers");
    assertThat(shop.call("get_schema", "schema", "sale").json().get("hint").asText())
        .contains("sales");
  }

  @EachEngine
  void showsEachChangeAtTheNextCall(Fixture shop) {
    Fixture db = shop.scratch("CREATE TABLE t (a int NOT NULL)");
    record Change(String sql, String shows) {}
    for (Change change :
        List.of(
            new Change("ALTER TABLE t ADD b varchar(5)", "b varchar(5)?"),
            new Change(
                shop.pick(
                    "ALTER TABLE t ALTER COLUMN b varchar(9)",
                    "ALTER TABLE t ALTER b TYPE varchar(9)"),
                "b varchar(9)?"),
            new Change(
                shop.pick("EXEC sp_rename 't.b', 'c', 'COLUMN'", "ALTER TABLE t RENAME b TO c"),
                "c varchar"),
            new Change("ALTER TABLE t ADD PRIMARY KEY (a)", " PK"),
            new Change("CREATE UNIQUE INDEX u ON t (c)", "unique"),
            new Change(
                shop.pick(
                    "EXEC sp_addextendedproperty 'MS_Description', 'one', 'SCHEMA', 'dbo', 'TABLE', 't'",
                    "COMMENT ON TABLE t IS 'one'"),
                "/* one */"),
            new Change(
                shop.pick(
                    "EXEC sp_updateextendedproperty 'MS_Description', 'two', 'SCHEMA', 'dbo', 'TABLE', 't'",
                    "COMMENT ON TABLE t IS 'two'"),
                "/* two */"))) {
      assertThat(db.call("get_schema", "tables", "t").ok().text()).doesNotContain(change.shows);
      db.db().execute(change.sql);
      assertThat(db.call("get_schema", "tables", "t").text()).contains(change.shows);
      assertThat(db.call("get_schema").text()).contains(change.shows);
    }
    db.db().execute("DROP TABLE t");
    assertThat(db.call("get_schema", "tables", "t").code()).isEqualTo("not_found");
  }

  @EachEngine
  void allOfChinookTakesAtMost900Tokens(Fixture shop) {
    Reply reply = shop.chinook().call("get_schema").ok();
    assertThat(reply.text().lines()).hasSize(12);
    assertThat(reply.text().chars().filter(c -> c == '→').count()).isEqualTo(12);
    assertThat(TokenCount.in(reply)).isLessThanOrEqualTo(900);
  }
}
